"""Sort the sampled processes into those that wait for their peers, are stuck, or work. Other rules then count them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from postmortem.model.attempt import Attempt
from postmortem.model.observation import Observation
from postmortem.model.trends import had_stopped
from postmortem.normalise.times import seconds_between
from postmortem.parse.holds import FROZEN, WAITS, Hold
from postmortem.rules.doubts import Doubt, Reason

_PACES = 2
"""A job that stood still for fewer steps' time than this may be in an ordinary step."""


@dataclass
class Standstill:
    waiting: list[Observation] = field(default_factory=list)
    held: list[Observation] = field(default_factory=list)
    """Processes that are stuck on their own host, and wait for no peer."""
    working: list[Observation] = field(default_factory=list)
    unclear: list[Observation] = field(default_factory=list)
    """Processes whose stacks do not show what they wait for."""
    unseen: frozenset[int] = frozenset()
    """The ranks of which neither a stack nor a wait is known."""


def standstill(attempt: Attempt) -> Standstill:
    """The sampled processes by kind. Empty if the job was not hanging, or has timeouts and only one sample."""
    seen_at_all, found = attempt.observations, Standstill()
    if attempt.live.advancing or (attempt.timeouts and all(seen.moved is None for seen in seen_at_all)):
        return found
    if any(seen.interrupted for seen in seen_at_all) and stalled_before_stop(attempt) is False:
        return found
    ahead, behind = attempt.live.ras.ahead, {peer.rank for peer in attempt.live.ras.behind} - {None}
    for seen in seen_at_all:
        rank = attempt.rank(-1 if seen.rank is None else seen.rank)
        is_pending = bool(rank.waits or rank.gave_up or seen.rank in ahead)
        _list_for(seen, found, is_pending=is_pending, is_idle=bool(rank.lag or seen.rank in behind)).append(seen)
    if not found.waiting:  # at a job's end, ranks leave before the one that saves
        found.held = [seen for seen in found.held if seen.hold is not Hold.GONE]
    if all(seen.rank is not None for seen in seen_at_all) or len(seen_at_all) < len(attempt.world):
        found.unseen = frozenset(attempt.world) - {seen.rank for seen in seen_at_all} - attempt.waiters
    return found


def _list_for(seen: Observation, found: Standstill, *, is_pending: bool, is_idle: bool) -> list[Observation]:
    """The list of `found` to which this process belongs.

    Flight Recorder and RAS count for more than a stack, but they miss some sends, and waits in the store.
    """
    if seen.moved or seen.hold is Hold.COMPUTING:
        return found.working
    if seen.hold in FROZEN:
        return found.waiting if is_pending and seen.hold is Hold.GONE else found.held
    if is_pending or (seen.hold in WAITS and (not is_idle or seen.hold is Hold.COLLECTIVE)):
        return found.waiting
    if is_idle and (seen.hold in WAITS or (seen.hold is None and seen.active)):
        return found.working  # a kernel that never ends looks just like one long call after another
    return found.held if seen.hold or is_idle else found.unclear


def crowds(observations: Iterable[Observation]) -> list[list[Observation]]:
    """The processes, grouped by where they are and what they wait for. The largest group is first."""
    by_place = defaultdict(list)
    for seen in observations:
        by_place[seen.place, seen.hold].append(seen)
    return sorted(by_place.values(), key=len, reverse=True)


def ranks_of(observations: Iterable[Observation]) -> tuple[int, ...]:
    return tuple(sorted(seen.rank for seen in observations if seen.rank is not None))


def stalled_before_stop(attempt: Attempt) -> bool | None:
    """Whether the steps had stopped well before the job was stopped. None if either has no time stamp."""
    last = attempt.curve.last
    if not (last and last.at.time and attempt.stops and (stopped := attempt.stops[0].time)):
        return None
    return had_stopped(attempt.curve, seconds_between(last.at.time, stopped))


def _without_progress(attempt: Attempt) -> float:
    """For how many seconds before the snapshot the job had made no progress.

    It takes the longest of three measures, because a log may keep growing while its job hangs.
    """
    live, last = attempt.live, attempt.curve.last
    stamp = last.at.time if last else None
    since_step = seconds_between(stamp, datetime.fromtimestamp(live.taken)) if stamp and live.taken else 0
    return max(live.last_call_age or 0, live.quiet_for or 0, since_step)


def doubts_of_sampling(attempt: Attempt, observations: list[Observation]) -> tuple[Doubt, ...]:
    """The doubts about whether these processes were really stuck, or only sampled in the middle of a step."""
    if any(seen.interrupted for seen in observations) and not stalled_before_stop(attempt):
        return (Doubt(Reason.MAY_NOT_HAVE_HUNG, "low"),)
    doubts = (Doubt(Reason.RANKS_BY_START),) if any(seen.rank_guessed for seen in observations) else ()
    counts_stood_still = attempt.live.ras.reports > 1 and attempt.live.ras.disputes
    if any(seen.moved is None for seen in observations) and not counts_stood_still:
        return (*doubts, Doubt(Reason.ONE_SAMPLE))
    stood = _without_progress(attempt) + max((seen.seconds or 0 for seen in observations), default=0)
    is_brief = attempt.live.taken and not attempt.timeouts and stood < _PACES * (attempt.curve.pace or 0)
    return (*doubts, Doubt(Reason.WITHIN_A_STEP, "low")) if is_brief else doubts
