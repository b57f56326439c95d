"""Members of one group that made different calls at one SeqNum."""

from collections import Counter
from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.model.calls import Call
from postmortem.rules.doubts import Reason, doubts_if
from postmortem.rules.findings import Divergence
from postmortem.rules.sides import compare, differing_aspect
from postmortem.rules.waitgraph import awaited


def mismatch(attempt: Attempt) -> Iterator[Divergence]:
    """A mismatch, from the best source that shows one: PyTorch's own comparison, the dumps, or the watchdogs."""
    if aspect := differing_aspect(attempt.fingerprints):
        yield compare(attempt.fingerprints, aspect, ())
        return
    if attempt.live.taken and not attempt.waits:
        return  # whatever its dumps hold, a running job has got past it
    for source in ("dump", "watchdog"):
        for calls in attempt.calls.disputes(source):
            if (aspect := differing_aspect(calls)) and not _may_be_two_groups(calls, attempt):
                group = calls[0].group
                is_guessed = group.name is None and not group.is_complete and not _looks_like_one_group(attempt)
                doubts = doubts_if({Reason.NO_SEQNUM: calls[0].seq is None, Reason.GROUP_GUESSED: is_guessed})
                yield compare(calls, aspect, doubts, lambda call: _is_odd(call, attempt))
                return


def _looks_like_one_group(attempt: Attempt) -> bool:
    is_global = all(wait.group_rank == wait.rank and not wait.rank_guessed for wait in attempt.waits)
    return is_global and len(attempt.waits) == len(attempt.waiters)


def _may_be_two_groups(calls: list[Call], attempt: Attempt) -> bool:
    """Whether calls with the same SeqNum may belong to two groups that have no names in the logs.

    That is the better explanation if a silent rank then accounts for all the waits.
    """
    group = calls[0].group
    if group.name is not None or group.is_complete or not (silent := awaited(attempt) & attempt.ranks.keys()):
        return False
    if not all(wait.is_aligned for wait in attempt.waits) or len(attempt.waits) > len(attempt.waiters):
        return True
    # The first subgroup numbers its ranks as the world does. It can hold only the lowest ranks.
    counts = Counter((call.op, call.size) for call in calls)
    fewest = {call.rank for call in calls if counts[call.op, call.size] == min(counts.values())}
    return set(range(max(fewest))) <= fewest | silent and len(counts) == 2 and len(fewest) < len(calls)


def _is_odd(call: Call, attempt: Attempt) -> bool:
    """Whether its rank skipped a subgroup's call to make this one, or made one that no sibling group made."""
    missed_elsewhere = {rank for group in attempt.stalled if group is not call.group for rank in group.absent}
    if call.group.is_default:
        return call.rank in missed_elsewhere and all(attempt.rank(n).showed_all_waits for n in call.group.waiters)
    return not attempt.calls.repeats_elsewhere(call)
