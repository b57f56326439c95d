"""When all ranks wait: the single rank that behaved differently, by making an extra call or by skipping one."""

from collections import Counter
from typing import NamedTuple

from postmortem.model.attempt import Attempt
from postmortem.model.group import Group
from postmortem.model.wait import Wait
from postmortem.rules.doubts import Doubt, Reason, doubts_if
from postmortem.rules.waitgraph import earliest_groups

_MOST_COMPARED = 64


class OddOne(NamedTuple):
    rank: int
    call: Wait
    """The call that only this rank made, or that only this rank skipped."""
    doubts: tuple[Doubt, ...] = ()


def off_path(attempt: Attempt, idle: set[int], ring: list[Group]) -> OddOne | None:
    """The single rank that behaved differently, if there is one.

    `idle` are the ranks that show no wait, and `ring` the groups that are known to wait for one another.
    """
    if any(group.name is None and not group.is_complete for group in attempt.stalled if group.comparable):
        return None  # without names, a line that is alone in its kind may be one of many that were lost
    if idle <= attempt.ranks.keys() and (odd := _alone_in_a_barrier(attempt)):
        return odd
    is_whole_job = attempt.waiters == set(attempt.world) and bool(attempt.world_size or attempt.exits)
    if not is_whole_job or len(attempt.waiters) < 3:
        return None
    if odd := _alone_in_a_call(attempt) or _alone_absent(attempt):
        return odd
    return (_alone_in_its_order(attempt) or _ahead_of_its_siblings(ring, attempt)) if ring else None


def _alone_in_a_barrier(attempt: Attempt) -> OddOne | None:
    """The rank that went on to the barrier after the loop, while the others are in the middle of a step."""
    waits = [wait for group in attempt.stalled if group.is_default for wait in group.waits]
    if len(waits) != 1 or not waits[0].may_be_barrier or len(attempt.ranks[waits[0].rank].waits) > 1:
        return None
    mid_step = [wait for wait in attempt.waits if wait is not waits[0] and not wait.may_be_barrier]
    is_missed = any(group.may_hold(waits[0].rank) for group in attempt.stalled)
    return OddOne(waits[0].rank, waits[0], (Doubt(Reason.ORDER_GUESSED),)) if mid_step and is_missed else None


def _short_of_members(attempt: Attempt) -> list[Group]:
    """The groups that lack a member. Groups in sends and receives are left out: those never need all members."""
    return [group for group in attempt.stalled if group.lacks_a_member and not group.in_transfers]


def _alone_in_a_call(attempt: Attempt) -> OddOne | None:
    """The culprit, if one rank waits alone in a group and every other group lacks at most that rank."""
    short = _short_of_members(attempt)
    lone = [group for group in short if len(group.waits) == 1 and group.comparable]
    if len(lone) != 1 or _may_be_lost_lines(attempt):
        return None
    (group,) = lone
    (wait,) = group.waits
    if any(other.likely_absent - {wait.rank} for other in short if other is not group):
        return None
    siblings_did = _siblings_made_it(group, attempt)
    if siblings_did and len(group.absent) == 1:
        return OddOne(min(group.absent), wait)
    is_sure = group.is_complete and (siblings_did is False or len(group.absent) > 1) and _all_told(group, attempt)
    return OddOne(wait.rank, wait, doubts_if({Reason.PEER_MAY_HAVE_SKIPPED: not is_sure}))


def _alone_absent(attempt: Attempt) -> OddOne | None:
    """The rank that all incomplete subgroups lack, if it skipped their call and went on to the next one."""
    short = [group for group in _short_of_members(attempt) if not group.is_default]
    absent = {group.likely_absent for group in short}
    if len(absent) != 1 or len(missing := absent.pop()) != 1 or (len(short) == 1 and len(short[0].waits) == 1):
        return None
    rank = attempt.rank(min(missing))
    if not all(attempt.group_of[wait].is_default for wait in rank.waits):
        return None  # it may merely be held up in an earlier call
    if not rank.showed_all_waits and (len(short) == 1 or not rank.signal or _may_be_lost_lines(attempt)):
        return None  # its timeouts in these groups may be lost, unless it lived to report a dump signal
    is_member = any(group.absent for group in short)
    doubts = doubts_if({Reason.MEMBERS_GUESSED: not is_member, Reason.ENDED_AT_ONCE: not rank.showed_all_waits})
    return OddOne(rank.number, short[0].waits[0], doubts)


def _alone_in_its_order(attempt: Attempt) -> OddOne | None:
    """The only rank that entered its groups in a different order from all others."""
    firsts = [rank.waits[0] for rank in attempt.ranks.values() if rank.waits]
    counts = Counter(attempt.group_of[wait] for wait in firsts)
    alone = [wait for wait in firsts if counts[attempt.group_of[wait]] == 1]
    return OddOne(alone[0].rank, alone[0]) if len(counts) == 2 and len(alone) == 1 else None


def _ahead_of_its_siblings(ring: list[Group], attempt: Attempt) -> OddOne | None:
    """Among ranks that wait alone, the one that is in a call which no sibling group made."""
    lone = [group for group in _short_of_members(attempt) if len(group.waits) == 1]
    extra = [group for group in lone[:_MOST_COMPARED] if _siblings_made_it(group, attempt) is False]
    if len(extra) != 1 or extra[0] not in ring:
        return None
    return OddOne(extra[0].waits[0].rank, extra[0].waits[0], (Doubt(Reason.PEER_MAY_HAVE_SKIPPED),))


def _all_told(group: Group, attempt: Attempt) -> bool:
    """Whether the group's missing ranks had time to print all their waits."""
    return all(attempt.rank(number).showed_all_waits for number in group.likely_absent)


def _may_be_lost_lines(attempt: Attempt) -> bool:
    """Whether the odd rank may only look odd because ranks were ended before they printed all their waits.

    A subgroup that hangs with all its members in the call would then explain the logs equally well.
    """
    if all(rank.showed_all_waits for rank in attempt.ranks.values()):
        return False
    earliest = earliest_groups(attempt)
    has_full_subgroup = any(not (group.lacks_a_member or group.is_default) for group in earliest)
    return has_full_subgroup or not all(group.comparable for group in attempt.stalled)


def _siblings_made_it(group: Group, attempt: Attempt) -> bool | None:
    """Whether the groups of the same shape issued its SeqNum, as their dumps show. None if they do not all agree."""

    def shape(members: tuple[int, ...]) -> list[int]:
        return [member - members[0] for member in members]

    own, seq = shape(group.members), group.waits[0].seq or 0
    siblings = (
        other for other in attempt.groups if other.members[0] != group.members[0] and shape(other.members) == own
    )
    made_it = {other.issued >= seq for other in siblings if other.issued is not None and group.is_complete}
    return made_it.pop() if len(made_it) == 1 else None
