"""Groups, waits and calls from Flight Recorder's dumps."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, partial

from postmortem.model.calls import Call
from postmortem.model.group import Group
from postmortem.model.identity import Roster
from postmortem.model.known import Known
from postmortem.model.rank import Lag
from postmortem.model.wait import Entry, Source, Wait
from postmortem.normalise.line import Line
from postmortem.parse.dumps import describe_entry, frames_of, quote_entry, quote_idleness
from postmortem.parse.events import FlightRecorderDump, Operation
from postmortem.parse.frames import Frame, own_frame
from postmortem.parse.vocabulary import DEFAULT_GROUP, read_op
from postmortem.util import limits

_STALE_NS = 3 * 3600 * 10**9
"""Dumps are named by rank alone, so an earlier run's may lie among them. It ends this long before the newest."""
_CALLS_BEFORE, _CALLS_AFTER = 6, 4


class Dumps:
    def __init__(self, dumps: list[FlightRecorderDump]) -> None:
        newest = max((dump.operations[-1].created_ns for dump in dumps if dump.operations), default=0)
        by_rank = {dump.at.writer.rank or 0: dump for dump in dumps}
        self.stale = [
            rank
            for rank, dump in by_rank.items()
            if dump.operations and 0 < dump.operations[-1].created_ns < newest - _STALE_NS
        ]
        self._by_rank = {rank: dump for rank, dump in by_rank.items() if rank not in self.stale}
        self.groups: list[Group] = []
        """Those whose members a dump states. In PyTorch 2.5 to 2.9 the groups of one split share a name."""
        self._groups_of: dict[int, dict[str, Group]] = {rank: {} for rank in self._by_rank}
        self._find_groups()

    def _find_groups(self) -> None:
        garbled = self._garbled_names()
        found: dict[tuple[str, int | None], Group] = {}
        for rank, dump in self._by_rank.items():
            issued = {op.group: op.seq for op in dump.operations if not op.p2p}
            for name in {**dump.groups, **issued}:
                description, members = dump.groups.get(name) or ("", self._members_around.get((name, rank), ()))
                # Without members, siblings of one name cannot be told apart. Each rank then stands alone.
                first, members = (rank, ()) if name in garbled else (members[0] if members else None, members)
                if (name, first) not in found:
                    size = Known(len(members), "stated", dump.at) if members else None
                    found[name, first] = Group(name, members, size=size, description=description or None)
                group = self._groups_of[rank][name] = found[name, first]
                group.issued = max(group.issued or 0, issued[name]) if name in issued else group.issued
        self.groups = [group for group in found.values() if group.members]

    @cached_property
    def _stated(self) -> set[tuple[str, tuple[int, ...]]]:
        """Each name with its members, by any dump."""
        groups = (pair for dump in self._by_rank.values() for pair in dump.groups.items())
        shared = {(name, id(members)): members for name, (_, members) in groups}  # most dumps hold the same tuple
        return {(name, members) for (name, _), members in shared.items()}

    @cached_property
    def _members_around(self) -> dict[tuple[str, int], tuple[int, ...]]:
        """By name and member. On Gloo one dump may list a group's members while the next lists none."""
        return {(name, rank): members for name, members in self._stated for rank in members}

    def _garbled_names(self) -> set[str]:
        """PyTorch 2.9 writes stray memory for the members of a group that was split from a split group."""
        world = max((len(members) for name, members in self._stated if name == DEFAULT_GROUP), default=limits.RANKS)
        claims = Counter((name, rank) for name, members in self._stated for rank in members)
        return {name for (name, rank), count in claims.items() if count > 1 or rank >= world}

    def missing_among(self, ranks: range) -> list[int]:
        return [rank for rank in ranks if rank not in self._by_rank] if self._by_rank else []

    def read_waits(self, roster: Roster) -> list[Wait]:
        """Each rank's oldest pending call in each group. A rank that waits for nobody gets its lag noted."""
        waits: list[Wait] = []
        for number, dump in self._by_rank.items():
            rank, pending = roster.rank(number), self._pending(number)
            rank.dumped = bool(dump.operations)
            if pending and self._is_overtaken(number, pending[0][1]):
                rank.lag = Lag(quote_entry(dump, pending[0][1]), overtaken=True)
            elif pending:
                waits += (self._wait(number, position, operation) for position, operation in pending)
            elif dump.operations or dump.idle:
                rank.lag = Lag(quote_idleness(dump))
        return waits

    def _pending(self, rank: int) -> list[tuple[int, Operation]]:
        dump = self._by_rank[rank]
        if dump.gloo:
            last = dump.operations[-1]
            return [] if last.done and self._all_issued(last) else [(0, last)]
        oldest: dict[str, tuple[int, Operation]] = {}
        for position, op in enumerate(dump.operations):
            if op.state != "completed" and op.group not in oldest and _is_watched(op, dump):
                oldest[op.group] = position, op
        return list(oldest.values())

    def _wait(self, rank: int, position: int, operation: Operation) -> Wait:
        dump = self._by_rank[rank]
        line, site = _locate(dump, operation)
        is_one_element = operation.sizes == "[[1]]"
        return Wait(
            rank, line, read_op(operation.op), operation.seq, operation.group,
            description=dump.groups.get(operation.group, ("",))[0] or None, numel_in=1 if is_one_element else None,
            local_id=dump.local_ids.get(operation.group), entry=Entry(operation.op, operation.sizes, operation.dtypes),
            source="dump", site=site, position=position, timed_out=False, start_shown_at=line,
            started=operation.group in self._running[rank] if self._is_timed else None,
        )  # fmt: skip

    @cached_property
    def _is_timed(self) -> bool:
        """Without TORCH_NCCL_ENABLE_TIMING every pending call is `scheduled`."""
        return any(self._running.values())

    @cached_property
    def _running(self) -> dict[int, set[str]]:
        """The groups in which each rank's GPU has started a call. Of a batch, only the last entry says so."""
        return {r: {op.group for op in dump.operations if op.state == "started"} for r, dump in self._by_rank.items()}

    @cached_property
    def _completed(self) -> dict[Group | None, int]:
        """The highest SeqNum that any member of each group completed."""
        highest: dict[Group | None, int] = defaultdict(int)
        for rank, dump in self._by_rank.items():
            for name, seq in dump.completed.items():
                group = self._groups_of[rank].get(name)
                highest[group] = max(highest[group], seq)
        return highest

    @cached_property
    def _issued_by_all(self) -> dict[str, int]:
        """The highest SeqNum that all members of each group issued."""
        lowest: dict[str, int] = {}
        for dump in self._by_rank.values():
            for group, seq in {op.group: op.seq for op in dump.operations if not op.p2p}.items():
                lowest[group] = min(lowest.get(group, seq), seq)
        return lowest

    @cached_property
    def _last_calls(self) -> Counter[tuple[str, int]]:
        """By group and SeqNum, how many different operations are some rank's last."""
        last = {
            (op.group, op.seq, op.op) for dump in self._by_rank.values() for op in dump.operations[-1:] if not op.p2p
        }
        return Counter((group, seq) for group, seq, _ in last)

    def _all_issued(self, last: Operation) -> bool:
        """Gloo retires an operation that failed, too. It failed if a member issued none, or another, in its place."""
        return last.seq <= self._issued_by_all.get(last.group, last.seq) and self._last_calls[last.group, last.seq] <= 1

    def _is_overtaken(self, rank: int, operation: Operation) -> bool:
        """Whether a rank is stuck in a collective that its peers have finished, and cannot have finished alone."""
        if operation.p2p or self._by_rank[rank].gloo or not read_op(operation.op).needs_all:
            return False
        return self._completed[self._groups_of[rank][operation.group]] >= operation.seq

    def calls_around(self, cited: Line) -> list[str]:
        """The entries around the one that a line quotes. If it quotes none, as for an idle rank, the last ones."""
        dump = self._by_rank.get(cited.writer.rank or 0)
        if dump is None or dump.at.file != cited.file:
            return []
        entries = dump.operations
        quoted = (n for n in reversed(range(len(entries))) if cited.text.endswith(describe_entry(dump, entries[n])))
        at = next(quoted, len(entries))
        return [describe_entry(dump, entry) for entry in entries[max(0, at - _CALLS_BEFORE) : at + _CALLS_AFTER + 1]]

    def calls(self) -> Iterator[Call]:
        for rank, dump in self._by_rank.items():
            for op in _collectives(dump):
                yield Call(*self._variant(rank, op), rank, op.state, partial(_locate, dump, op))

    def distinct_calls(self) -> Iterator[tuple[object, ...]]:
        """Most ranks have the same history."""
        histories = {
            (*self._groups_of[rank].values(), *[op[:6] for op in dump.operations]): rank
            for rank, dump in self._by_rank.items()
        }
        return (self._variant(rank, op) for rank in histories.values() for op in _collectives(self._by_rank[rank]))

    def _variant(self, rank: int, op: Operation) -> tuple[Source, Group, int, str, str | None, str | None]:
        sizes, dtypes = (op.sizes, op.dtypes) if read_op(op.op).same_size else (None, None)
        return "dump", self._groups_of[rank][op.group], op.seq, op.op, sizes, dtypes


def _locate(dump: FlightRecorderDump, operation: Operation) -> tuple[Line, Frame | None]:
    return quote_entry(dump, operation), own_frame(frames_of(operation))


def _collectives(dump: FlightRecorderDump) -> list[Operation]:
    """Those that members must agree on. The parts of a coalesced batch share one SeqNum, and so do none."""
    collectives = [op for op in dump.operations if not op.p2p]
    counts = Counter(op[:2] for op in collectives)
    return [op for op in collectives if counts[op[:2]] == 1 and not read_op(op.op).is_batch]


def _is_watched(operation: Operation, dump: FlightRecorderDump) -> bool:
    """Of a coalesced batch only the last entry ever changes its state, so the counters decide for the others."""
    if operation.p2p and not read_op(operation.op).is_batch:
        later = (op for op in dump.operations if op.group == operation.group and op.done and read_op(op.op).is_batch)
        return not any(op.created_ns >= operation.created_ns for op in later)
    return operation.p2p or operation.seq > dump.completed.get(operation.group, -1)
