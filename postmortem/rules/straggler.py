"""A rank that others wait for, and that waits for nobody."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.model.group import Group
from postmortem.model.rank import Rank
from postmortem.parse.frames import Frame, own_frame
from postmortem.parse.holds import WAITS
from postmortem.rules import waitgraph
from postmortem.rules.findings import Doing, Straggler
from postmortem.rules.silence import silent
from postmortem.rules.suspects import Suspects, drawing_a_bar, last_bar, proven, root_at_work, unheard

_WAYS_TO_NAME = (proven, drawing_a_bar, silent, unheard, root_at_work)
"""The strongest first."""


def straggler(attempt: Attempt) -> Iterator[Straggler]:
    awaited = waitgraph.awaited(attempt)
    ways = (way(attempt, awaited) for way in _WAYS_TO_NAME if attempt.stalled)
    if suspects := next(filter(None, ways), None):
        yield _finding(attempt, suspects)


def _finding(attempt: Attempt, suspects: Suspects) -> Straggler:
    missed, waiters = _missed_by(suspects.ranks, attempt)
    rank = attempt.rank(min(suspects.ranks))
    bar = last_bar(attempt) if suspects.ranks == {0} else rank.step
    activity = bar.activity if bar and bar.bar else None
    own_stack = own_frame(rank.stack)
    stack = own_stack or (_nameless_stack(attempt) if len(suspects.ranks) == 1 else None)

    own_lines = [rank.finished, bar.at if bar and activity else None, rank.last_words, rank.stopped, rank.signal]
    others = {group.dimension: group for group in reversed(attempt.stalled) if group.dimension != missed[0].dimension}
    further = [waitgraph.first_lines([group])[0] for group in reversed(others.values())]
    evidence = [*waitgraph.first_lines(missed), *suspects.evidence, stack.at if stack else None, *own_lines, *further]
    return Straggler(
        evidence=tuple(filter(None, [*waitgraph.library_lines(attempt), *evidence])),
        ranks=tuple(sorted(suspects.ranks)),
        doubts=suspects.doubts,
        site=own_stack or waitgraph.first_site(missed),
        missed=missed,
        waiters=waiters,
        doing=_doing([attempt.rank(number) for number in sorted(suspects.ranks)], activity),
        activity=activity,
        whole_host=attempt.host_filled_by(suspects.ranks) is not None,
        also_silent=suspects.also_silent,
        stack=stack,
        stack_is_nameless=stack is not own_stack,
    )


def _missed_by(suspects: set[int], attempt: Attempt) -> tuple[tuple[Group, ...], frozenset[int]]:
    """The groups that wait in the first call that the suspects missed, and the ranks that wait there.

    If the lines give only ranks within several groups, they do not show who waited where. All are then returned.
    """
    if attempt.waits[0].rank_guessed and len(attempt.stalled) > 1:
        return tuple(attempt.stalled), frozenset(rank.number for rank in attempt.ranks.values() if rank.seems_to_wait)
    missed = waitgraph.first_missed(attempt, suspects)
    return missed, waitgraph.waiters_of(missed) - suspects


def _doing(ranks: list[Rank], activity: str | None) -> Doing:
    if ranks[0].finished:
        return "finished"
    if activity:
        return "busy"
    if all(rank.came_late for rank in ranks):
        return "late"
    return "behind" if all(rank.lag and rank.lag.overtaken for rank in ranks) else "unknown"


def _nameless_stack(attempt: Attempt) -> Frame | None:
    """The only line outside any collective, among the stacks that name no rank.

    faulthandler writes its stacks without the rank's prefix.
    """
    outside = (seen for seen in attempt.observations if seen.rank is None and seen.hold not in WAITS)
    sites = {str(site): site for seen in outside if (site := seen.site)}
    return sites.popitem()[1] if len(sites) == 1 else None
