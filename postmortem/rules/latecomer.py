"""A rank that arrives after the others have timed out. It then fails too, and looks like one of them."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.model.wait import Wait
from postmortem.rules.doubts import Doubt, Reason
from postmortem.rules.findings import Straggler
from postmortem.rules.waitgraph import awaited, first_missed, waiters_of


def latecomer(attempt: Attempt) -> Iterator[Straggler]:
    # In a transfer each rank waits for a peer of its own, from a time of its own.
    if awaited(attempt) or all(wait.is_transfer for wait in attempt.waits):
        return
    late = [rank.waits[0] for rank in attempt.ranks.values() if rank.came_late]
    if len(late) == 1:
        yield _finding(attempt, late[0], Doubt(Reason.BY_ELIMINATION))
    elif not late and (wait := _alone_cut_off(attempt)):
        yield _finding(attempt, wait, Doubt(Reason.ONLY_CUT_OFF, "low"))


def _alone_cut_off(attempt: Attempt) -> Wait | None:
    """The wait of the only rank that lost its connection, in the Gloo call in which all others timed out."""
    waits = attempt.waits
    cut_off = [wait for wait in waits if wait.source == "traceback" and not wait.timed_out]
    is_one_call = len(attempt.stalled) == 1 and len({wait.call for wait in waits}) == 1
    return cut_off[0] if is_one_call and len(cut_off) == 1 and len(waits) > 2 else None


def _finding(attempt: Attempt, late: Wait, doubt: Doubt) -> Straggler:
    own = attempt.group_of[late]
    # Its peers' kernels still wait after their timeout. So it may get through their calls, and stall in a later one.
    is_their_call = any(wait.seq == late.seq for wait in own.waits if wait is not late)
    missed = (own,) if is_their_call else first_missed(attempt, [late.rank])
    punctual = next(wait for group in (*missed, *attempt.stalled) for wait in group.waits if wait.rank != late.rank)
    return Straggler(
        evidence=(punctual.at, late.at),
        ranks=(late.rank,),
        doubts=(doubt,),
        site=late.site if is_their_call else punctual.site,
        missed=missed,
        waiters=(waiters_of(missed) - {late.rank}) or attempt.waiters - {late.rank},
        doing="late",
    )
