"""Stacks in which no single process holds up the others: they made different calls, or all wait, or all are stuck."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.model.calls import Call
from postmortem.model.group import Group
from postmortem.model.known import Known
from postmortem.model.observation import Observation
from postmortem.parse.holds import Hold
from postmortem.parse.vocabulary import read_op
from postmortem.rules.doubts import Doubt, Reason, doubts_if
from postmortem.rules.findings import Divergence, StandingStill
from postmortem.rules.sides import compare, differing_aspect
from postmortem.rules.standstill import crowds, doubts_of_sampling, ranks_of, standstill


def mismatch_in_stacks(attempt: Attempt) -> Iterator[Divergence]:
    """A mismatch, if all ranks stay in calls of torch.distributed, and not all in the same one.

    That is sure only with one process group. With several, the ranks may rightly wait in different groups.
    """
    still = standstill(attempt)
    waiting, ranks = still.waiting, ranks_of(still.waiting)
    if attempt.stalled or still.unseen or not len(ranks) == len(attempt.observations) > 1:
        return
    if not all(
        seen.call and seen.site and not (seen.interrupted or read_op(seen.call).is_transfer) for seen in waiting
    ):
        return
    group = Group(None, ranks, size=Known(len(ranks), "derived"))
    calls = [_call(seen, group) for seen in waiting]
    if aspect := differing_aspect(calls, ("op", "site")):
        has_one_group = all(seen.groups == 1 for seen in waiting)
        doubts = doubts_if({Reason.MAY_BE_OTHER_GROUPS: not has_one_group})
        yield compare(calls, aspect, (*doubts_of_sampling(attempt, waiting), *doubts))


def _call(seen: Observation, group: Group) -> Call:
    place = seen.at, seen.site
    return Call("traceback", group, None, seen.call or "", None, None, seen.rank or 0, "pending", lambda: place)


def standing_still(attempt: Attempt) -> Iterator[StandingStill]:
    """A finding if no process moves, and none can be singled out."""
    still = standstill(attempt)
    standing = [*still.waiting, *still.held, *still.unclear]
    has_suspect = attempt.timeouts or any(attempt.rank(number).lag for number in still.unseen)
    if has_suspect or still.working or not standing or any(seen.interrupted for seen in standing):
        return
    if all(seen.moved is None for seen in standing) and not (
        len(standing) > 1 and _look_stuck(standing, still.waiting)
    ):
        return
    if all(map(_only_sleeps, standing)):
        return
    largest = crowds(standing)
    is_shown = bool(still.waiting or still.held)
    doubts = (Doubt(Reason.EQUAL_STACKS, "medium" if is_shown else "low"), *doubts_of_sampling(attempt, standing))
    cited = [*(crowd[0] for crowd in largest[:3]), largest[0][0].worker]
    yield StandingStill(
        evidence=tuple(seen.at for seen in cited if seen),
        doubts=(*doubts, Doubt(Reason.NO_STACK, ranks=still.unseen)) if still.unseen else doubts,
        site=largest[0][0].site,
        standing=tuple(standing),
        on_host=bool(still.held) and not still.waiting,
    )


def _look_stuck(standing: list[Observation], waiting: list[Observation]) -> bool:
    """Whether a single sample looks like a hang.

    In a healthy job it finds the ranks at different lines, and mostly in the backward pass.
    """
    return len(crowds(standing)) == 1 or (waiting == standing and any(s.hold is not Hold.BACKWARD for s in waiting))


def _only_sleeps(seen: Observation) -> bool:
    """Whether the process may continue by itself: it sleeps, or it shows no stack at all."""
    return Hold.SLEEP in (seen.hold, seen.worker and seen.worker.hold) or not (seen.frames or seen.hold)
