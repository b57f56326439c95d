"""Who waits for whom, across groups."""

from collections.abc import Collection, Iterable
from itertools import takewhile

from postmortem.model.attempt import Attempt
from postmortem.model.group import Group
from postmortem.model.wait import Wait
from postmortem.normalise.line import Line
from postmortem.normalise.times import seconds_between
from postmortem.parse.frames import Frame

_LATE = 30
"""Seconds between two ranks' entries into one collective that are worth a mention."""


def awaited(attempt: Attempt) -> set[int]:
    """The ranks that some group may wait for, and that wait for nobody."""
    waiting = {rank.number for rank in attempt.ranks.values() if rank.seems_to_wait}
    found = {rank for group in attempt.stalled for rank in group.likely_absent} - waiting
    idle = set(attempt.world) - waiting
    if 2 * len(idle) <= len(attempt.world):  # else the job was ended before most groups could time out
        open_ = [group for group in attempt.stalled if group.size is None]
        found |= {rank for group in open_ if len(group.members) > 1 for rank in _beyond(group, idle)}
        lone = [group for group in attempt.stalled if len(group.members) == 1]
        found |= {rank for rank in idle - found if any(group.may_hold(rank) for group in lone)}
    return found


def _beyond(group: Group, idle: set[int]) -> Iterable[int]:
    """The idle ranks with which its shape may go on."""
    if group.shape is None or not (shape := group.shape.value):
        return filter(group.may_hold, idle)
    return takewhile(
        idle.__contains__, range(shape[-1] + shape.step, shape[-1] + shape.step * (len(idle) + 1), shape.step)
    )


def earliest_groups(attempt: Attempt) -> list[Group]:
    """The group that stalled first, and its siblings."""
    return [group for group in attempt.stalled if group.dimension == attempt.stalled[0].dimension]


def first_missed(attempt: Attempt, suspects: Collection[int]) -> tuple[Group, ...]:
    """A suspect is missed in all its groups. These wait in the first call that it missed."""
    suspects = set(suspects)
    some = sorted(suspects)[:64]

    def may_miss(group: Group) -> bool:
        if not suspects.isdisjoint(group.likely_absent):
            return True
        return group.shape is None and any(map(group.may_hold, some))

    missing = list(filter(may_miss, attempt.stalled))
    missing = missing or [group for group in attempt.stalled if any(map(group.may_hold, some))] or attempt.stalled
    return tuple(group for group in missing if group.dimension == missing[0].dimension)


def blockers(group: Group, attempt: Attempt) -> frozenset[int]:
    """The known members that have not got to a group's call: absent, or still in an earlier one."""
    return group.absent | {wait.rank for wait in group.waits if not attempt.is_earliest(wait)}


def first_lines(groups: Iterable[Group]) -> tuple[Line, ...]:
    """The first timeout, and another that says something else: a later entry, or another operation."""
    waits = [wait for group in groups for wait in group.waits]
    waits.sort(key=lambda wait: (wait.op is None, wait.source == "dump", wait.rank))
    other = next((wait for wait in waits if (wait.op, wait.seq) != (waits[0].op, waits[0].seq)), None)
    return tuple(dict.fromkeys(wait.at for wait in (first_and_last(waits) or (waits[0], other)) if wait))


def first_and_last(waits: list[Wait]) -> tuple[Wait, Wait] | None:
    """The first and the last to enter the first wait's call, if they lie far apart."""
    timed = [(wait.since, wait) for wait in waits if wait.since and (wait.op, wait.seq) == (waits[0].op, waits[0].seq)]
    offsets = sorted(((seconds_between(timed[0][0], since), wait) for since, wait in timed), key=lambda pair: pair[0])
    return (offsets[0][1], offsets[-1][1]) if offsets and offsets[-1][0] - offsets[0][0] > _LATE else None


def first_site(groups: Iterable[Group]) -> Frame | None:
    return next((wait.site for group in groups for wait in group.waits if wait.site), None)


def waiters_of(groups: Iterable[Group]) -> frozenset[int]:
    return frozenset(wait.rank for group in groups for wait in group.waits)
