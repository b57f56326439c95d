"""Put each wait into its process group. A group gets only the members that the logs put there."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import TypeVar

from postmortem.model.group import Group
from postmortem.model.known import Known
from postmortem.model.shapes import even_spacing, group_ranks_of, guess_shapes, mesh_strides
from postmortem.model.wait import Wait
from postmortem.parse.vocabulary import DEFAULT_GROUP
from postmortem.util import limits

Key = TypeVar("Key", bound=Hashable)
Members = tuple[int, ...]


def form_groups(
    waits: list[Wait], stated: list[Group], communicators: list[Members], world: range, world_size: Known[int] | None
) -> list[Group]:
    """`stated` are the groups of the dumps, which get their waits, and `communicators` those of NCCL's init lines."""
    _adopt_names(waits)
    _adopt_dimensions(waits)
    by_member = {(group.name, rank): group for group in stated for rank in group.members}
    loose: list[Wait] = []
    for wait in waits:
        group = by_member.get((wait.group, wait.rank))
        (group.waits if group else loose).append(wait)

    fitting = _Communicators(communicators, loose)
    groups, seen = list(stated), list[Group]()
    for (name, index), together in _by(lambda wait: (wait.group, fitting.index_for(wait)), loose).items():
        if name == DEFAULT_GROUP:
            groups.append(Group(name, tuple(world), together, world_size, description=together[0].description))
        elif index is not None:
            members = communicators[index]
            size, is_one = Known(len(members), "derived"), _are_of_one_group(together)
            groups.append(Group(name, members, together, size, None, together[0].description, comparable=is_one))
        elif name is None:
            seen += _nameless_groups(together, others_named=any(wait.group for wait in waits))
        else:
            seen += (_seen(name, siblings) for siblings in _siblings(together))
    _settle(seen, waits)
    groups += seen
    guess_shapes([group for group in groups if group.waits], world, world_size)
    return groups


def _by(key: Callable[[Wait], Key], waits: Iterable[Wait]) -> Mapping[Key, list[Wait]]:
    parts = defaultdict(list)
    for wait in waits:
        parts[key(wait)].append(wait)
    return parts


def _adopt_names(waits: list[Wait]) -> None:
    """A rank that was killed after its timeout's first line names no group. It may fit one that spans the world."""
    named = _by(lambda wait: wait.group, (wait for wait in waits if wait.group is not None))
    wide = [each for name, each in named.items() if name == DEFAULT_GROUP or len(named) == 1]
    if not wide or not all(wait.is_aligned for wait in wide[0]):
        return
    peer, present = wide[0][0], {wait.rank for wait in wide[0]}
    calls, seqs = {wait.call for wait in wide[0]}, {wait.seq for wait in wide[0]}
    in_subgroups = {wait.call for each in named.values() if each is not wide[0] for wait in each}
    for wait in waits:
        if wait.group is None and wait.local_id is None and wait.rank not in present and wait.call not in in_subgroups:
            only_group = len(named) == 1 and wait.is_aligned and wait.seq in seqs
            if only_group or (wait.call in calls and peer.group == DEFAULT_GROUP):
                wait.group, wait.description, wait.group_rank = peer.group, peer.description, wait.rank
                present.add(wait.rank)


def _adopt_dimensions(waits: list[Wait]) -> None:
    """Else its group is unknown, but is a sibling of those that wait in the same call."""
    named = {wait.call: wait for wait in waits if wait.group is not None and wait.op}
    for wait in waits:
        if wait.group is None and wait.local_id is None and (peer := named.get(wait.call)):
            wait.local_id, wait.description = peer.local_id, peer.description


class _Communicators:
    """NCCL's init lines state the members of each communicator, but not which process group it serves."""

    def __init__(self, communicators: list[Members], waits: list[Wait]) -> None:
        self._members = communicators
        self._sets = cache(lambda index: frozenset(communicators[index]))
        self._by_place: dict[tuple[int, int | None], list[int]] = defaultdict(list)
        for index, members in enumerate(communicators):
            for group_rank, rank in enumerate(members):
                self._by_place[rank, group_rank].append(index)
        self._votes = Counter((index, self._group(wait)) for wait in waits for index in self._fitting(wait))

    def index_for(self, wait: Wait) -> int | None:
        """Of the fitting communicator in which most ranks wait alike.

        Several may fit as well. A wait without a name is taken for the largest's; a named group gets no members that
        the smallest does not have.
        """
        fitting = [] if wait.group == DEFAULT_GROUP else self._fitting(wait)
        if len(fitting) < 2:
            return next(iter(fitting), None)
        votes = {index: self._votes[index, self._group(wait)] for index in fitting}
        most = max(votes.values())
        smallest, *larger = sorted((i for i in fitting if votes[i] == most), key=lambda i: len(self._members[i]))
        if wait.group is None:
            return [smallest, *larger][-1]
        return smallest if all(self._sets(smallest) <= self._sets(index) for index in larger) else None

    @staticmethod
    def _group(wait: Wait) -> tuple[str | None, int | None]:
        return wait.group, None if wait.group else wait.seq

    def _fitting(self, wait: Wait) -> list[int]:
        indices = self._by_place.get((wait.rank, wait.group_rank), [])
        size = wait.group_size
        return indices if size is None else [index for index in indices if len(self._members[index]) == size]


def _nameless_groups(waits: list[Wait], *, others_named: bool) -> Iterator[Group]:
    """Waits are taken for one group's if they share a SeqNum and their group ranks allow it.

    Where other waits of the job name their groups, one that has not even a group's number merely lost its name.
    """
    for same_seq in _by(lambda wait: (wait.seq, wait.local_id), waits).values():
        stray = others_named and same_seq[0].local_id is None
        if not stray and _are_of_one_group(same_seq):
            yield _seen(None, same_seq)
            continue
        alike = list(_by(lambda wait: wait.call, same_seq).values())
        # Rank 0 is the first of all its groups, so its group rank says nothing of which one this is.
        wide = [each for each in alike if all(w.is_aligned for w in each) and any(w.rank for w in each)]
        if not stray and wide and _are_of_one_group(merged := [wait for each in wide for wait in each]):
            yield _seen(None, merged)
            alike = [each for each in alike if each not in wide]
        yield from (_seen(None, siblings, comparable=False) for each in alike for siblings in _siblings(each))


def _are_of_one_group(waits: list[Wait]) -> bool:
    if len({wait.rank for wait in waits}) < len(waits):
        return False
    placed = [wait for wait in waits if wait.group_rank is not None]
    places = group_ranks_of(placed)
    return len(places) == len(placed) and (len(places) < 2 or even_spacing(places) is not None)


def _siblings(waits: list[Wait]) -> list[list[Wait]]:
    """Two ranks with the same rank in a group prove two groups, though they may share a name or have none."""
    placed = [wait for wait in waits if wait.group_rank is not None]
    if len(group_ranks_of(placed)) == len(placed) and (waits[0].group is not None or _are_of_one_group(waits)):
        return [waits]
    splits = (_by(_first_member(stride), placed).values() for stride in mesh_strides(placed))
    unplaced = [wait for wait in waits if wait.group_rank is None]
    return [*min(splits, key=len, default=[[wait] for wait in placed]), *([unplaced] if unplaced else [])]


def _first_member(stride: int) -> Callable[[Wait], int]:
    return lambda wait: wait.rank - stride * (wait.group_rank or 0)


def _seen(name: str | None, waits: list[Wait], *, comparable: bool = True) -> Group:
    sizes = (Known(size, "derived", wait.at) for wait in waits if (size := wait.group_size) and size < limits.RANKS)
    description = next((wait.description for wait in waits if wait.description), None)
    members = tuple(sorted({wait.rank for wait in waits}))
    return Group(name, members, waits, next(sizes, None), None, description, comparable)


def _settle(groups: list[Group], waits: list[Wait]) -> None:
    """Which waits belong together is a guess if groups share names, or if there are several and none has a name."""
    names = [group.name for group in groups if group.name is not None]
    share_names = len(set(names)) < len(names)
    are_several = not all(wait.is_aligned for wait in waits) or len({wait.rank for wait in waits}) < len(waits)
    for group in groups:
        group.is_guess = are_several if group.name is None else share_names
        if not group.is_guess:
            group.members = _with_those_between(group)


def _with_those_between(group: Group) -> Members:
    """Members are numbered in rising order, so where two lie as far apart as their group ranks, all between belong."""
    members = set(group.members)
    for (low_place, low), (high_place, high) in pairwise([(-1, -1), *sorted(group_ranks_of(group.waits).items())]):
        if high - low == high_place - low_place:
            members.update(range(low + 1, high))
    return tuple(sorted(members))
