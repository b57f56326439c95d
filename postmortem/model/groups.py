"""Put the waits into their process groups, and work out who else belongs to each."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from postmortem.model.identity import Roster
from postmortem.model.logfile import Events
from postmortem.model.sources.watchdog import DEFAULT_GROUP, Wait
from postmortem.parse.events import Communicator, Recording
from postmortem.util import limits


@dataclass(frozen=True, eq=False)
class Group:
    name: str | None
    description: str | None
    members: tuple[int, ...]
    """Global ranks, in the group's own order."""
    certain: bool
    """Whether the logs state the members. Otherwise they are a guess from the ranks that wait."""
    waits: tuple[Wait, ...]

    @cached_property
    def absent(self) -> frozenset[int]:
        return frozenset(self.members) - {wait.rank for wait in self.waits}

    @property
    def title(self) -> str:
        """Empty for the default group, and for one without a name."""
        if self.name in (None, DEFAULT_GROUP):
            return ""
        return self.description or f"group {self.name}"


def find_groups(waits: list[Wait], events: Events, roster: Roster) -> list[Group]:
    """The groups in which some rank waits."""
    world = tuple(range(roster.world_size or max([*roster.processes, *(wait.rank for wait in waits)], default=-1) + 1))
    stated = {name: members for dump in events.of(Recording) for name, (_, members) in dump.groups.items()}
    communicators = _Communicators(events.of(Communicator), roster, waits)

    by_key: dict[tuple[str | None, str | None], list[Wait]] = defaultdict(list)
    for wait in _adopt_names(waits):
        is_stated = wait.group == DEFAULT_GROUP or wait.group in stated
        by_key[wait.group, None if is_stated else communicators.of(wait)].append(wait)

    groups = []
    for (name, communicator), together in by_key.items():
        description, members = together[0].description, communicators.members.get(communicator or "")
        if name in stated or members:
            groups.append(Group(name, description, members or stated[name or ""], True, tuple(together)))
        elif name == DEFAULT_GROUP:
            groups.append(Group(name, description, world, roster.world_size is not None, tuple(together)))
        else:
            groups += (_guess(name, siblings, world, roster) for siblings in _siblings(together))
    return groups


def _adopt_names(waits: list[Wait]) -> Iterator[Wait]:
    """A rank that was killed before its echo names no group. It is in the world-wide one that has its SeqNum."""
    named = {wait.seq: wait for wait in waits if wait.group is not None and wait.group_rank == wait.rank}
    for wait in waits:
        peer = named.get(wait.seq) if wait.group is None and wait.group_rank == wait.rank else None
        yield wait._replace(group=peer.group, description=peer.description) if peer else wait


class _Communicators:
    """NCCL's init lines state the members of each communicator, but not which process group it serves."""

    def __init__(self, lines: list[Communicator], roster: Roster, waits: list[Wait]) -> None:
        seats: dict[str, dict[int, int]] = defaultdict(dict)
        sizes = {}
        for line in lines:
            if line.comm_id and (rank := roster.rank_of(line)) is not None:
                seats[line.comm_id][line.group_rank] = rank
                sizes[line.comm_id] = line.size
        whole = {key: ranks for key, ranks in seats.items() if len(ranks) == sizes[key]}
        ids: dict[tuple[int, ...], str] = {}
        for key, ranks in whole.items():
            ids.setdefault(tuple(ranks[n] for n in sorted(ranks)), key)
        self.members = {key: members for members, key in ids.items()}
        """By id. Of several communicators with the same members, the first stands for all."""
        self._by_seat: dict[tuple[int, int | None], list[str]] = defaultdict(list)
        for key, members in self.members.items():
            for group_rank, rank in enumerate(members):
                self._by_seat[rank, group_rank].append(key)
        self._votes = Counter((key, wait.group, wait.seq) for wait in waits for key in self._fitting(wait))

    def of(self, wait: Wait) -> str | None:
        """The fitting communicator in which most ranks wait alike; the largest, if several."""

        def fit(key: str) -> tuple[int, int]:
            return self._votes[key, wait.group, wait.seq], len(self.members[key])

        return max(self._fitting(wait), key=fit, default=None)

    def _fitting(self, wait: Wait) -> list[str]:
        keys = self._by_seat.get((wait.rank, wait.group_rank), [])
        return [key for key in keys if wait.group_size in (None, len(self.members[key]))]


def _siblings(waits: list[Wait]) -> Iterator[list[Wait]]:
    """Two ranks with the same rank in a group prove two groups, though they may share a name or have none."""
    seats = [wait.group_rank for wait in waits if wait.group_rank is not None]
    if len(set(seats)) == len(seats):
        yield waits
        return
    alike: dict[int | None, list[Wait]] = defaultdict(list)
    for wait in waits:
        alike[wait.seq].append(wait)
    for same in alike.values():
        # Groups are evenly spaced runs of ranks, so with the right stride all members agree on the first.
        strides = {1, len({wait.rank for wait in same if wait.group_rank == same[0].group_rank}), 2, 4, 8, 16}
        stride = min(sorted(strides), key=lambda s: len({w.rank - s * (w.group_rank or 0) for w in same}))
        by_first: dict[int, list[Wait]] = defaultdict(list)
        for wait in same:
            by_first[wait.rank - stride * (wait.group_rank or 0)].append(wait)
        yield from by_first.values()


def _guess(name: str | None, waits: list[Wait], world: tuple[int, ...], roster: Roster) -> Group:
    """Where nothing says otherwise there is one group. Else its ranks are evenly spaced, as in a device mesh."""
    seated = sorted((wait.group_rank, wait.rank) for wait in waits if wait.group_rank is not None)
    size = next((min(wait.group_size, limits.RANKS) for wait in waits if wait.group_size), None)
    members = tuple(sorted(wait.rank for wait in waits))
    certain = False
    if len(seated) < len(waits) or all(group_rank == rank for group_rank, rank in seated):
        members = tuple(range(size)) if size and size > members[-1] else world
        certain = name is None and len(members) == roster.world_size
    elif len(seated) > 1:
        (low_seat, low), (high_seat, high) = seated[0], seated[-1]
        stride = (high - low) // max(1, high_seat - low_seat)
        first = low - stride * low_seat
        if stride > 0 and first >= 0 and all(rank == first + stride * seat for seat, rank in seated):
            members = tuple(range(first, first + stride * max(size or 0, high_seat + 1), stride)[: limits.RANKS])
    return Group(name, waits[0].description, members, certain, tuple(waits))
