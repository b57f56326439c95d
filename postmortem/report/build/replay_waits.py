"""A hang's waits as calls that can be written out: who makes each, and who keeps it from ending."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from postmortem.model.attempt import Attempt
from postmortem.model.group import Group
from postmortem.model.wait import Wait
from postmortem.parse.functions import Dtype, Function, read_dtype, read_function, read_numel, read_peer
from postmortem.rules.findings import Deadlock, Divergence, Straggler

Explained = Straggler | Divergence | Deadlock
_RING = 3
"""Ranks that stand for a one-way ring of transfers whose peers the logs do not name."""


class Meeting(NamedTuple):
    """A group's oldest pending collective, or one transfer in it."""

    group: Group
    ends: tuple[int, int] | None = None
    """The sender and the receiver."""


class Part(NamedTuple):
    """One rank's call in a meeting."""

    op: Function
    numel: int | None
    dtype: Dtype | None
    seq: int | None
    peer_assumed: bool = False

    def differs_from(self, other: "Part") -> bool:
        """In what both are known to be, and in what the members of a collective must agree on."""
        sized = self.op not in (Function.ALL_TO_ALL_SINGLE, Function.BARRIER)
        pairs = [(self.numel, other.numel), (self.dtype, other.dtype)] if sized else []
        return self.op is not other.op or any(ours and theirs and ours != theirs for ours, theirs in pairs)


class Waits:
    """Works out only what it is asked for, since a replay needs a few ranks of thousands."""

    def __init__(self, attempt: Attempt, finding: Explained) -> None:
        self.attempt, self.finding = attempt, finding
        self.odd = frozenset(finding.ranks or _one_side(attempt, finding))
        self.away = self.odd if isinstance(finding, Straggler) else frozenset()
        self.parts = cache(self._parts)
        self.members = cache(self._members)
        self.stuck_in = cache(self._stuck_in)
        self._oldest = cache(self._oldest_seq)
        self._row = cache(self._likely_members)

    def first(self, rank: int) -> Meeting | None:
        """The one in which it is stuck."""
        return next(iter(self.parts(rank)), None)

    def needed_by(self, meeting: Meeting) -> frozenset[int]:
        return frozenset(meeting.ends) if meeting.ends else self.members(meeting.group)

    def blockers(self, rank: int, among: Iterable[int]) -> Iterator[int]:
        """Those that keep its first call from ending: they are away, stuck in another, or at odds with it."""
        if (meeting := self.first(rank)) is None:
            return
        for other in filter(self.needed_by(meeting).__contains__, among):
            if (theirs := self.first(other)) != meeting:
                yield from [other] if theirs or other in self.away else []
            elif not meeting.ends and self.parts(rank)[meeting].differs_from(self.parts(other)[meeting]):
                yield other

    def _members(self, group: Group) -> frozenset[int]:
        """Those that the logs put into it, and the odd ranks that it seems to lack."""
        return (
            group.waiters | group.absent | (self.odd if self._alone_misses(group) else self.odd & group.likely_absent)
        )

    def _likely_members(self, group: Group) -> list[int]:
        return sorted(group.likely_absent | self.members(group))

    def _stuck_in(self, group: Group) -> list[int]:
        return sorted(wait.rank for wait in group.waits if self.attempt.is_earliest(wait))

    def _alone_misses(self, group: Group) -> bool:
        """Whether no other subgroup can be the one that waits for a lone straggler."""
        if not (isinstance(self.finding, Straggler) and self.finding.missed == (group,) and len(self.odd) == 1):
            return False
        return not any(self.odd <= other.likely_absent for other in self.attempt.stalled if not other.is_default)

    def _parts(self, rank: int) -> dict[Meeting, Part]:
        """In the order issued. Empty if its first call cannot be written out, or it has got past its peers."""
        waits = [] if rank in self.away else self.attempt.rank(rank).waits
        found = [self._read(wait) for wait in waits]
        is_ahead = any(not w.is_transfer and (w.seq or 0) > self._oldest(self.attempt.group_of[w]) for w in waits)
        return dict(filter(None, found)) if found and found[0] and not is_ahead else {}

    def _oldest_seq(self, group: Group) -> int:
        return min((w.seq or 0 for w in group.waits if not w.is_transfer and w.rank not in self.away), default=0)

    def _read(self, wait: Wait) -> tuple[Meeting, Part] | None:
        group, entry = self.attempt.group_of[wait], wait.entry
        name = entry.op if entry else wait.op.name if wait.op else ""
        op = read_function(name)
        is_guess = group.is_guess or not group.comparable or (wait.rank_guessed and len(self.attempt.stalled) > 1)
        if op is None or is_guess or wait.source not in ("watchdog", "dump"):
            return None
        numel = wait.numel_in or (read_numel(entry.sizes) if entry else None)
        part = Part(op, numel, read_dtype(entry.dtypes) if entry else None, wait.seq)
        if op not in (Function.SEND, Function.RECV):
            return Meeting(group), part
        stated = _stated_peer(wait.rank, read_peer(name), group)
        peer = self._likely_peer(wait.rank, group) if stated is None else stated
        if peer is None or peer == wait.rank or peer not in self.members(group):
            return None
        ends = (wait.rank, peer) if op is Function.SEND else (peer, wait.rank)
        return Meeting(group, ends), part._replace(peer_assumed=stated is None)

    def _likely_peer(self, rank: int, group: Group) -> int | None:
        """The only other member, a neighbour that is away, or the one before it in a ring."""
        row = self._row(group)
        place = row.index(rank)
        if len(row) == 2:
            return row[1 - place]
        if isinstance(self.finding, Deadlock) and self.finding.direction:
            return row[:_RING][place - 1] if place < _RING else None
        return next((other for other in row[max(0, place - 1) : place + 2] if other in self.away), None)


def _stated_peer(rank: int, place: int | None, group: Group) -> int | None:
    if not group.is_complete:
        return None
    if place is None and len(group.members) == 2:
        return sum(group.members) - rank
    return group.members[place] if place is not None and place < len(group.members) else None


def _one_side(attempt: Attempt, finding: Explained) -> Iterable[int]:
    """Where nobody is blamed, some ranks must still give way for the hang to end."""
    if isinstance(finding, Divergence):
        return (rank for side in finding.sides[:-1] for rank in side.ranks)
    if isinstance(finding, Deadlock) and finding.groups:
        return (wait.rank for wait in finding.groups[0].waits if attempt.is_earliest(wait))
    return sorted(attempt.waiters)[:1]
