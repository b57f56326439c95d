"""Guess the members that no line names. Groups are mostly the rows and columns of a device mesh."""

import math
from collections.abc import Hashable, Iterator
from itertools import accumulate

from postmortem.model.group import Group
from postmortem.model.known import Known, fact
from postmortem.model.wait import Wait
from postmortem.util import limits

_FARTHEST = 16
"""Places between two members of a group of which only one is seen."""


def group_ranks_of(waits: list[Wait]) -> dict[int, int]:
    """The global rank at each group rank."""
    return {wait.group_rank: wait.rank for wait in waits if wait.group_rank is not None}


def even_spacing(places: dict[int, int]) -> range | None:
    """The evenly spaced ranks, up to the highest group rank given, that have these at their places.

    >>> even_spacing({0: 1, 1: 3, 3: 7}), even_spacing({0: 0, 2: 5})
    (range(1, 9, 2), None)
    """
    low, high = min(places), max(places)
    stride = (places[high] - places[low]) // max(1, high - low)
    first = places[low] - stride * low
    fits = stride > 0 and first >= 0 and all(rank == first + stride * place for place, rank in places.items())
    return range(first, first + stride * (high + 1), stride) if fits else None


def mesh_strides(waits: list[Wait]) -> Iterator[int]:
    """The strides of a mesh's dimension that fit these waits: in one, a group rank is `rank // stride % size`."""
    highest = max((wait.group_rank or 0 for wait in waits), default=0)
    longest = min((wait.rank // wait.group_rank for wait in waits if wait.group_rank), default=1)
    for stride in range(1, longest + 1):
        sizes = accumulate((wait.rank // stride - (wait.group_rank or 0) for wait in waits), math.gcd)
        if all(size == 0 or size > highest for size in sizes):
            yield stride


def may_be_neighbours(wait: Wait, rank: int) -> bool:
    """Whether some dimension of a mesh puts this rank into the group of a wait."""
    place, distance = wait.group_rank or 0, rank - wait.rank
    for steps in (steps for steps in range(1, _FARTHEST) if distance and not distance % steps):
        other = place + (steps if distance > 0 else -steps)
        size = wait.rank // (abs(distance) // steps) - place
        if other >= 0 and (size == 0 or size > max(place, other)):
            return True
    return False


def guess_shapes(stalled: list[Group], world: range, world_size: Known[int] | None) -> None:
    """Give a shape to each group whose members are not all known."""
    open_ = [group for group in stalled if not (group.is_complete or group.is_default)]
    names = {group.name for group in stalled} - {None}
    if len(names) < 2 and all(wait.is_aligned for group in stalled for wait in group.waits):
        for group in open_:
            _span_the_world(group, world, world_size)
        return

    own = {group: even_spacing(places) for group in stalled if len(places := _places(group)) > 1}
    patterns: dict[Hashable, range] = {}
    for group, spacing in own.items():
        if spacing and not group.is_default and len(spacing) > len(patterns.get(group.dimension, ())):
            patterns[group.dimension] = spacing
    # If no dimension is seen to join neighbours, the one without a pattern is likely to.
    stride = min((pattern.step for pattern in patterns.values()), default=1)
    innermost = range(stride) if stride > 1 else None
    for group in open_:
        pattern = patterns.get(group.dimension)
        if group not in own:
            _follow(group, pattern or innermost, world_size)
        elif spacing := own[group]:
            _follow(group, pattern if pattern and pattern.step == spacing.step else spacing, world_size)


def _places(group: Group) -> dict[int, int]:
    return dict(enumerate(group.members)) if group.is_complete else group_ranks_of(group.waits)


def _span_the_world(group: Group, world: range, world_size: Known[int] | None) -> None:
    """Where nothing says otherwise, a job has one group."""
    size = fact(group.size)
    group.shape = Known(range(size) if size and size > group.members[-1] else world, "guessed")
    if group.size is None and group.name is None and world_size:
        group.size = Known(len(world), "guessed")


def _follow(group: Group, pattern: range | None, world_size: Known[int] | None) -> None:
    """Give a group the stride and the length of a pattern."""
    places = group_ranks_of(group.waits)
    if pattern is None or not places:
        return
    highest = max(places)
    first = places[highest] - pattern.step * highest
    end = first + pattern.step * max(fact(group.size) or len(pattern), highest + 1)
    if first >= 0:
        group.shape = Known(range(first, min(end, fact(world_size) or limits.RANKS), pattern.step), "guessed")
