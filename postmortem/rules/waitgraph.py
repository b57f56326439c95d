"""Who waits for whom, across groups."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import takewhile

from postmortem.model.attempt import Attempt
from postmortem.model.group import Group
from postmortem.model.shapes import may_be_neighbours
from postmortem.model.wait import Wait
from postmortem.normalise.line import Line
from postmortem.normalise.times import seconds_between
from postmortem.parse.frames import Frame

_MOST_TRACED = 16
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
    """The idle ranks that may be further members of the group, going by the spacing of the known ones."""
    if group.shape is None or not (shape := group.shape.value):
        return filter(group.may_hold, idle)
    return takewhile(
        idle.__contains__, range(shape[-1] + shape.step, shape[-1] + shape.step * (len(idle) + 1), shape.step)
    )


def earliest_groups(attempt: Attempt) -> list[Group]:
    """The group that stalled first, and its siblings."""
    return [group for group in attempt.stalled if group.dimension == attempt.stalled[0].dimension]


def first_missed(attempt: Attempt, suspects: Collection[int]) -> tuple[Group, ...]:
    """The groups that wait in the first call that each suspect missed. A suspect is missing in all its groups."""
    siblings = Counter(group.dimension for group in attempt.stalled)
    found: list[Group] = []
    for rank in sorted(suspects)[:_MOST_TRACED]:
        missing = [g for g in attempt.stalled if _seems_to_miss(g, rank, attempt, alone=siblings[g.dimension] == 1)]
        missing = missing or [group for group in attempt.stalled if group.may_hold(rank)] or attempt.stalled
        found += (group for group in missing if group.dimension == missing[0].dimension)
    dimensions, rest = {group.dimension for group in found}, set(sorted(suspects)[_MOST_TRACED:])
    found += (g for g in attempt.stalled if rest and g.dimension in dimensions and not rest.isdisjoint(g.likely_absent))
    return tuple(dict.fromkeys(found))


def _seems_to_miss(group: Group, rank: int, attempt: Attempt, *, alone: bool) -> bool:
    """Whether the group probably waits for this rank.

    `alone` means that no sibling shows the group's size, so the rank may be its last member.
    """
    if rank in group.likely_absent or not group.may_hold(rank):
        return rank in group.likely_absent
    if group.shape is None:
        return may_be_neighbours(group.waits[0], rank)
    shape = group.shape.value
    size = len(shape) + 1
    fills_a_mesh = not (len(attempt.world) % (shape.step * size) or shape.start // shape.step % size)
    return alone and rank == shape[-1] + shape.step and fills_a_mesh


def blockers(group: Group, attempt: Attempt) -> frozenset[int]:
    """The known members that have not got to a group's call: absent, or still in an earlier one."""
    return group.absent | {wait.rank for wait in group.waits if not attempt.is_earliest(wait)}


def first_lines(groups: Iterable[Group]) -> tuple[Line, ...]:
    """The first timeout, and another one that adds something: a much later entry, or a different call."""
    waits = [wait for group in groups for wait in group.waits]
    waits.sort(key=lambda wait: (wait.op is None, wait.source == "dump", wait.rank))
    other = next((wait for wait in waits if (wait.op, wait.seq) != (waits[0].op, waits[0].seq)), None)
    return tuple(dict.fromkeys(wait.at for wait in (first_and_last(waits) or (waits[0], other)) if wait))


def library_lines(attempt: Attempt) -> list[Line]:
    """The first timeout, if it comes from a library whose lines name no rank. The waits then cite other lines."""
    return attempt.timeouts[:1] if attempt.library else []


def first_and_last(waits: list[Wait]) -> tuple[Wait, Wait] | None:
    """The first and the last to enter the first wait's call, if they lie far apart."""
    timed = [(wait.since, wait) for wait in waits if wait.since and (wait.op, wait.seq) == (waits[0].op, waits[0].seq)]
    offsets = sorted(((seconds_between(timed[0][0], since), wait) for since, wait in timed), key=lambda pair: pair[0])
    return (offsets[0][1], offsets[-1][1]) if offsets and offsets[-1][0] - offsets[0][0] > _LATE else None


def first_site(groups: Iterable[Group]) -> Frame | None:
    return next((wait.site for group in groups for wait in group.waits if wait.site), None)


def waiters_of(groups: Iterable[Group]) -> frozenset[int]:
    return frozenset(wait.rank for group in groups for wait in group.waits)
