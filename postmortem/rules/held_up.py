"""A process that is stuck on its own host, or still working, while its peers wait."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.model.observation import Observation
from postmortem.parse.holds import FROZEN, WAITS, Hold
from postmortem.rules import waitgraph
from postmortem.rules.doubts import Doubt, Reason, doubts_if
from postmortem.rules.findings import HeldUp
from postmortem.rules.standstill import Standstill, crowds, doubts_of_sampling, ranks_of, standstill

Choice = tuple[list[Observation], tuple[Doubt, ...]]


def held_up(attempt: Attempt) -> Iterator[HeldUp]:
    still = standstill(attempt)
    yield from _finding(_held(still) or _working(still), still, attempt)


def odd_stack(attempt: Attempt) -> Iterator[HeldUp]:
    """A suspect from weaker signs in the stacks. This runs after mismatch and deadlock, which explain them better."""
    still = standstill(attempt)
    yield from _finding(_odd_one_out(still) or _held_with_a_call_pending(still), still, attempt)


def _finding(choice: Choice | None, still: Standstill, attempt: Attempt) -> Iterator[HeldUp]:
    suspects, doubts = choice or ([], ())
    ranks = ranks_of(suspects)
    chosen = set(suspects)
    waiters = [seen for seen in still.waiting + still.unclear if seen not in chosen]
    waiting = frozenset(ranks_of(waiters)) | attempt.waiters - set(ranks)
    if not suspects or not (waiters or waiting):
        return
    is_proven = all(seen.hold in FROZEN - {Hold.GONE} for seen in suspects) or all(
        attempt.rank(n).lag for n in ranks or [-1]
    )
    doubts += doubts_of_sampling(attempt, suspects)
    doubts += doubts_if(
        {
            Reason.WAITERS_PRESUMED: not (still.waiting or attempt.waiters),
            Reason.ONE_WAITER: max(len(waiters), len(waiting)) == 1 < len(suspects) and not is_proven,
            Reason.SEVERAL_HELD: len(crowds(suspects)) > 1 and not is_proven,
        }
    )
    if still.unseen and not is_proven:
        doubts += (Doubt(Reason.NO_STACK, ranks=still.unseen),)
    missed = waitgraph.first_missed(attempt, ranks) if attempt.stalled and ranks else ()
    first = suspects[0]
    lines = [first.at, first.worker.at if first.worker else None, *(crowd[0].at for crowd in crowds(waiters)[:2])]
    yield HeldUp(
        evidence=(*filter(None, lines), *(waitgraph.first_lines(missed) if missed else ())),
        ranks=ranks,
        doubts=doubts,
        site=first.site,
        suspects=tuple(suspects),
        waiters=tuple(waiters),
        waiting=waiting,
        missed=missed,
        working=first in still.working,
    )


def _held(still: Standstill) -> Choice | None:
    """The ranks that are stuck on their host, and frozen ones before all others.

    A rank may sleep or wait for a lock because another is still working. Then the working rank is the suspect.
    """
    frozen = [seen for seen in still.held if seen.hold in FROZEN]
    if frozen or not still.held:
        return (frozen, ()) if frozen else None
    if still.working:
        return (still.working, (Doubt(Reason.MAY_BE_SLOW),)) if still.waiting else None
    return still.held, ()


def _working(still: Standstill) -> Choice | None:
    """The working ranks, if they are no more than the waiting ones.

    If many ranks move, those that seem to wait were probably sampled in an ordinary collective.
    """
    if not 0 < len(still.working) <= len(still.waiting):
        return None
    may_end = any(seen.moved or seen.hold is not Hold.COMPUTING for seen in still.working)
    return still.working, doubts_if({Reason.MAY_BE_SLOW: may_end})


def _odd_one_out(still: Standstill) -> Choice | None:
    """The smallest set of ranks whose stack differs from the others'.

    Idle ranks come first, because one that spins may only be waiting for its GPU.
    """

    def oddness(crowd: list[Observation]) -> tuple[bool, int]:
        return any(seen.active for seen in crowd), len(crowd)

    if still.working or not (unclear := crowds(seen for seen in still.unclear if seen.frames)):
        return None
    oddest = min(map(oddness, unclear))
    suspects = [seen for crowd in unclear if oddness(crowd) == oddest for seen in crowd]
    others = len(still.waiting) + len(still.unclear) - len(suspects)
    if len(suspects) > (others if still.waiting else others - 1):
        return None
    is_weak = oddest[0] or len(crowds(suspects)) > 1
    return suspects, (Doubt(Reason.STACK_UNCLEAR, "low" if is_weak else "medium"),)


def _held_with_a_call_pending(still: Standstill) -> Choice | None:
    """The ranks that have a call pending, but whose stacks show them stuck somewhere else.

    An asynchronous call, such as a pipeline stage's early receive, stays pending in that case.
    """
    held = [seen for seen in still.waiting if seen.hold not in (None, Hold.GONE, *WAITS)]
    return (held, (Doubt(Reason.HAS_A_CALL_PENDING),)) if held and not still.working else None
