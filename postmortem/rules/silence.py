"""Ranks that appear in the logs, but printed no timeout. That counts only if a timeout would have been visible."""

from postmortem.model.attempt import Attempt
from postmortem.model.known import fact
from postmortem.model.rank import Rank
from postmortem.rules.doubts import Doubt, Reason, doubts_if
from postmortem.rules.suspects import Suspects
from postmortem.rules.waitgraph import earliest_groups

_MOST_AT_ONCE = 2
"""How many ranks may plausibly get stuck at once. If more are silent, they were probably ended too early to print."""
_MANY_WAITERS, _MANY_MEMBERS = 15, 7
"""When so many got to print their timeouts, it is unlikely that one other was a moment too slow.

Fewer suffice if it is known to belong to a group that waits.
"""


def silent(attempt: Attempt, awaited: set[int]) -> Suspects | None:
    heard = awaited & attempt.ranks.keys()
    is_hidden = attempt.gaps.hidden and not any(attempt.ranks[rank].printed for rank in heard)
    if not heard or is_hidden or attempt.gaps.overwritten:
        return None
    if len(awaited - heard) > len(attempt.waiters):
        return None  # an excerpt, in which it is chance whose lines appear
    needed = _needed_first(attempt, awaited)
    if not (ranks := _set_apart(attempt, needed & heard) or needed):
        return None
    if len(attempt.waiters) == 1 and len(ranks) > 1 and not attempt.host_filled_by(ranks):
        return _against_one_waiter(attempt, ranks)
    return Suspects(ranks, _doubts(attempt, ranks, awaited), also_silent=frozenset(heard - ranks))


def _needed_first(attempt: Attempt, awaited: set[int]) -> set[int]:
    """The awaited ranks, without those that were probably ended just before they could print a timeout.

    The first timeout makes the launcher end all ranks. A rank that was ended so is dropped if it cannot belong to the
    groups that stalled first. But if nearly all ranks had time to print, it is kept: the line of its own first group
    may be the one that was lost.
    """
    hurried = {rank for rank in awaited if attempt.rank(rank).ended_at_once}
    first = earliest_groups(attempt)
    if not hurried or len(first) == len(attempt.stalled) or first[0].name is None:
        return awaited
    likely = awaited & {rank for group in first for rank in group.likely_absent}
    open_ = [
        group for group in first if group.likely_absent.isdisjoint(likely) and (not likely or group.lacks_a_member)
    ]
    needed = (awaited - hurried) | likely | {rank for rank in hurried if any(group.may_hold(rank) for group in open_)}
    most_printed = len(attempt.waiters) >= 2 * len(awaited)
    return awaited if most_printed and len(awaited) <= (2 if needed else 1) else needed


def _set_apart(attempt: Attempt, numbers: set[int]) -> set[int]:
    """Of several silent ranks, those that finished, show a stack, or stopped at an earlier step."""
    ranks = [attempt.ranks[number] for number in numbers]
    finished = {rank.number for rank in ranks if rank.finished}
    with_stack = {rank.number for rank in ranks if rank.stack}
    steps = {rank.number: rank.step.number for rank in ranks if rank.step and rank.step.number is not None}
    lowest = min(steps.values(), default=0)
    behind = {number for number, step in steps.items() if step == lowest} if len(steps) == len(ranks) else None
    return (finished if len(finished) < len(ranks) else None) or with_stack or behind or numbers


def _against_one_waiter(attempt: Attempt, numbers: set[int]) -> Suspects | None:
    """Several silent ranks as suspects, although only one rank waits. None if they may have been waiting too.

    The waiter may itself be the rank that made a wrong call, and timed out a moment before the rest.
    """
    ranks = [attempt.rank(number) for number in numbers]
    if all(rank.showed_all_waits for rank in ranks):
        return Suspects(numbers, (Doubt(Reason.ONE_WAITER),))
    if all(rank.step and not rank.ended_at_once for rank in ranks):
        return Suspects(numbers, (Doubt(Reason.ONE_WAITER, "low"),))
    return None


def _doubts(attempt: Attempt, numbers: set[int], awaited: set[int]) -> tuple[Doubt, ...]:
    ranks = [attempt.rank(number) for number in numbers]
    unheard = (awaited - attempt.ranks.keys()) | {rank.number for rank in ranks if not (rank.printed or rank.stopped)}
    is_member = numbers <= {rank for group in attempt.stalled if group.is_complete for rank in group.absent}
    all_others_wait = len(attempt.waiters) + len(awaited) == fact(attempt.world_size)
    had_time = all(rank.showed_all_waits for rank in ranks) or not attempt.first_timeouts
    would_have_printed = had_time or _many_got_to_print(attempt, ranks, is_member=is_member)
    doubts = doubts_if(
        {
            Reason.SEVERAL_SILENT: len(awaited - unheard) > 1,
            Reason.ONE_WAITER: len(attempt.waiters) == 1,
            Reason.HIDDEN: attempt.gaps.hidden,
            Reason.NO_TEARDOWN: not attempt.exits,
            Reason.ENDED_AT_ONCE: attempt.exits and not would_have_printed,
            Reason.RANKS_GUESSED: any(wait.rank_guessed for wait in attempt.waits),
            Reason.MEMBERS_GUESSED: attempt.library or not (is_member or all_others_wait),
            Reason.GROUP_GUESSED: not attempt.calls.all_agree,
            Reason.ONLY_TRANSFERS: all(wait.is_transfer for wait in attempt.waits),
        }
    )
    if not had_time and len(numbers) > _MOST_AT_ONCE and not attempt.host_filled_by(numbers):
        doubts = tuple(d._replace(ceiling="low") if d.reason == Reason.SEVERAL_SILENT else d for d in doubts)
    return (Doubt(Reason.NO_LINE, ranks=frozenset(unheard)), *doubts) if unheard else doubts


def _many_got_to_print(attempt: Attempt, suspects: list[Rank], *, is_member: bool) -> bool:
    """Whether so many ranks printed a timeout that the suspects would have had time to print one too.

    Groups time out at different moments. So with several groups, this says nothing of a rank that its launcher ended.
    """
    if len(attempt.stalled) > 1 and any(rank.stopped for rank in suspects):
        return False
    return len(attempt.waiters) >= (_MANY_MEMBERS if is_member else _MANY_WAITERS)
