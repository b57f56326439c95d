"""Read Flight Recorder's dumps into the same waits and alignment as the logs."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property

from postmortem.model.sources.watchdog import Wait, must_agree_in_size
from postmortem.normalise.line import Line
from postmortem.parse.dumps import frames_of
from postmortem.parse.events import Operation, Recording
from postmortem.parse.frames import own_frame
from postmortem.rules.divergence import Call, Row, compare, disagreements
from postmortem.rules.findings import Divergence

_STALE_NS = 3 * 3600 * 10**9
"""Dumps are named by rank alone, so an earlier run's may lie among them. It ends this long before the newest."""
_ROOTED = ("broadcast", "scatter", "gather", "reduce")
"""Some members may finish these alone."""


class Recordings:
    def __init__(self, dumps: list[Recording]) -> None:
        newest = max((dump.operations[-1].created_ns for dump in dumps if dump.operations), default=0)
        self.stale = [d for d in dumps if d.operations and 0 < d.operations[-1].created_ns < newest - _STALE_NS]
        stale = {id(dump) for dump in self.stale}
        self.by_rank = {dump.at.writer.rank or 0: dump for dump in dumps if id(dump) not in stale}

    @cached_property
    def _completed(self) -> dict[str, int]:
        """The highest SeqNum that any member of each group completed."""
        highest: dict[str, int] = defaultdict(int)
        for dump in self.by_rank.values():
            for group, seq in dump.completed.items():
                highest[group] = max(highest[group], seq)
        return highest

    @cached_property
    def _issued_by_all(self) -> dict[str, int]:
        """The highest SeqNum that all members of each group issued."""
        lowest: dict[str, int] = {}
        for dump in self.by_rank.values():
            for group, seq in {op.group: op.seq for op in dump.operations if not op.p2p}.items():
                lowest[group] = min(lowest.get(group, seq), seq)
        return lowest

    def blocking(self, rank: int) -> Operation | None:
        """The oldest operation that a rank has not completed: the later ones are queued behind it."""
        dump = self.by_rank[rank]
        if not dump.gloo:
            return next((op for op in dump.operations if not op.done and _is_watched(op, dump)), None)
        # Gloo retires an operation that failed, too. It failed if some member never issued it.
        last = dump.operations[-1]
        return last if not last.done or last.seq > self._issued_by_all.get(last.group, last.seq) else None

    def is_overtaken(self, rank: int) -> bool:
        """Whether a rank is stuck in a collective that its peers have finished: it waits for nobody."""
        operation = self.blocking(rank)
        if operation is None or operation.p2p or operation.op == "coalesced" or self.by_rank[rank].gloo:
            return False
        return self._completed[operation.group] >= operation.seq and operation.op not in _ROOTED

    def waits(self) -> list[Wait]:
        waits = []
        for rank, dump in self.by_rank.items():
            if (op := self.blocking(rank)) and not self.is_overtaken(rank):
                description = dump.groups.get(op.group, ("",))[0] or None
                line = _cite(dump, f"waits in {_name(op)}")
                waits.append(Wait(rank, line, op.op, op.seq, op.group, description, site=own_frame(frames_of(op))))
        return waits

    def lag(self, rank: int) -> str | None:
        """What its dump shows of a rank that waits for nobody."""
        dump = self.by_rank.get(rank)
        if dump is None or not (dump.operations or dump.idle):
            return None
        if operation := self.blocking(rank):
            return f"still in {operation.op} #{operation.seq}, which its peers have finished"
        return "idle" + (f" after {dump.operations[-1].op} #{dump.operations[-1].seq}" if dump.operations else "")

    def proof_of_lag(self, rank: int) -> Line | None:
        return _cite(self.by_rank[rank], f"is {lag}") if (lag := self.lag(rank)) else None

    def divergence(self) -> Divergence | None:
        unlike = {tuple([op[:6] for op in dump.operations]): dump for dump in self.by_rank.values()}
        issued = {op[:5] for dump in unlike.values() for op in _collectives(dump)}
        rows: list[Row[str]] = [row if must_agree_in_size(row[2]) else (*row[:3], None, None) for row in issued]
        for group, seq in disagreements(rows) if len(self.by_rank) > 1 else ():
            calls = [
                Call(rank, op.op, _cite(dump, f"issued {_name(op)} on {op.sizes} {op.dtypes}".strip()),
                     op.sizes, op.dtypes, seq, own_frame(frames_of(op)))
                for rank, dump in self.by_rank.items()
                for op in _collectives(dump)
                if (op.group, op.seq) == (group, seq)
            ]  # fmt: skip
            members = next((d.groups[group][1] for d in self.by_rank.values() if group in d.groups), calls)
            return compare(calls, len(members), "high")
        return None


def _collectives(dump: Recording) -> list[Operation]:
    """Those that members must agree on. The parts of a coalesced batch share one SeqNum, and so do none."""
    collectives = [op for op in dump.operations if not op.p2p]
    counts = Counter(op[:2] for op in collectives)
    return [op for op in collectives if op.op != "coalesced" and counts[op[:2]] == 1]


def _is_watched(operation: Operation, dump: Recording) -> bool:
    """Of a coalesced batch only the last entry ever changes its state, so the counters decide for the others."""
    if operation.p2p and operation.op != "coalesced":
        later = (op for op in dump.operations if op.op == "coalesced" and op.group == operation.group)
        return not any(op.done and op.created_ns >= operation.created_ns for op in later)
    return operation.p2p or operation.seq > dump.completed.get(operation.group, -1)


def _name(operation: Operation) -> str:
    return f"{operation.op} #{operation.seq} of group {operation.group}"


def _cite(dump: Recording, fact: str) -> Line:
    text = f"rank {dump.at.writer.rank} {fact}"
    return replace(dump.at, quote=text, text=text)
