"""Line up each group's collectives by SeqNum, and find the first on which its members disagree."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, TypeVar, cast

from postmortem.model.groups import Group
from postmortem.model.identity import Roster
from postmortem.model.logfile import Events
from postmortem.model.sources.watchdog import Wait, tracebacks_by_line
from postmortem.normalise.line import Line
from postmortem.parse.events import Fingerprint, Fingerprints
from postmortem.parse.frames import Frame, own_frame
from postmortem.rules.findings import Confidence, Divergence
from postmortem.util.ranges import name_ranks

Aspect = Literal["op", "size", "dtype", "sequence"]
GroupKey = TypeVar("GroupKey")
Row = tuple[GroupKey, int, str, str | None, str | None]
"""A group and a SeqNum, with one member's op, and its size and dtype where members must agree on them."""


@dataclass(frozen=True)
class Call:
    """One rank's part in a collective."""

    rank: int
    op: str
    at: Line
    size: str | None = None
    dtype: str | None = None
    seq: int | None = None
    site: Frame | None = None


def disagreements(rows: Iterable[Row[GroupKey]]) -> list[tuple[GroupKey, int]]:
    """For each group whose members disagree, the first SeqNum at which they do."""
    calls = set(rows)
    if len({call[:2] for call in calls}) == len(calls):
        return []  # as in most hangs: spare them pandas' import
    import pandas

    table = pandas.DataFrame(list(calls), columns=["group", "seq", "op", "size", "dtype"])
    variants = table.groupby(["group", "seq"])[["op", "size", "dtype"]].nunique()
    disputed = variants[(variants > 1).any(axis="columns")].reset_index()
    return [(cast("GroupKey", group), int(seq)) for group, seq in disputed.groupby("group")["seq"].min().items()]


def divergence_in_timeouts(groups: list[Group]) -> Divergence | None:
    """Before PyTorch 1.11 the watchdog prints no SeqNum, and all its timeouts are taken for one collective's."""
    timeouts = [_timeouts(group) for group in groups]
    rows: list[Row[int]] = [
        (index, wait.seq or 0, wait.op or "", wait.size, None) for index, waits in enumerate(timeouts) for wait in waits
    ]
    for index, seq in disagreements(rows):
        group, waits = groups[index], [wait for wait in timeouts[index] if (wait.seq or 0) == seq]
        is_global = all(wait.group_rank == wait.rank and not wait.assumed_rank for wait in waits)
        one_group = seq > 0 and (group.name is not None or group.certain or is_global)
        return compare(map(_call, waits), len(group.members), "high" if one_group else "medium")
    return None


def out_of_step(groups: list[Group]) -> Divergence | None:
    """No member can get past an all-reduce that the others still wait in, unless it took another call for it."""
    for group in groups:
        waits = [wait for wait in _timeouts(group) if (wait.op or "").strip("_").startswith(("ALL", "REDUCE_SCATTER"))]
        if group.name is not None and len({wait.seq for wait in waits}) > 1:
            calls = [replace(_call(wait), size=None) for wait in waits]
            return compare(calls, len(group.members), "medium", "sequence")
    return None


def _timeouts(group: Group) -> list[Wait]:
    """The watchdog's waits, but for send and receive, whose SeqNums differ between members by design."""
    return [wait for wait in group.waits if wait.op and wait.op.isupper() and not wait.is_point_to_point]


def divergence_in_tracebacks(groups: list[Group]) -> Divergence | None:
    """Gloo prints no SeqNum. If every member timed out, and not in the same call, they diverged."""
    for group in groups:
        waits = [wait for wait in group.waits if wait.seq is None and wait.op and wait.site]
        if group.absent or len(waits) < len(group.members) or all(wait.is_point_to_point for wait in waits):
            continue
        calls = [_call(wait) for wait in waits]
        if len({call.op for call in calls}) == 1:
            calls = [replace(call, op=f"{call.op} on line {call.site.number}") for call in calls if call.site]
        if len({call.op for call in calls}) > 1:
            return compare(calls, len(group.members), "medium")
    return None


def divergence_in_fingerprints(events: Events, roster: Roster) -> Divergence | None:
    """Under TORCH_DISTRIBUTED_DEBUG=DETAIL each rank names itself and one that differs: take a vote."""
    reports = events.of(Fingerprints)
    tracebacks = tracebacks_by_line(events) if reports else {}
    ranks = {r.own.group_rank: rank for r in reports if (rank := roster.rank_of(r)) is not None}
    shifted = any(group_rank != rank for group_rank, rank in ranks.items())

    def call(side: Fingerprint, line: Line, site: Frame | None) -> Call:
        return Call(ranks.get(side.group_rank, side.group_rank), side.op, line, side.shape, side.dtype, side.seq, site)

    calls = {r.other.group_rank: call(r.other, r.at, None) for r in reports if r.other and not shifted}
    for report in reports:
        raised = tracebacks.get(report.at)
        calls[report.own.group_rank] = call(report.own, report.at, own_frame(raised.frames) if raised else None)
    if len({(c.op, c.size, c.dtype, c.seq) for c in calls.values()}) < 2:
        return None
    return compare(calls.values(), max(max(calls) + 1, 0 if shifted else roster.world_size or 0), "high")


def compare(calls: Iterable[Call], members: int, confidence: Confidence, aspect: Aspect | None = None) -> Divergence:
    """Blame those who differ from a clear majority of the group."""
    calls = list(calls)
    aspect = aspect or _aspect(calls)
    by_side: dict[object, list[Call]] = defaultdict(list)
    for call in sorted(calls, key=lambda call: call.rank):
        value = {"op": call.op, "size": call.size, "dtype": call.dtype, "sequence": call.seq}[aspect]
        if value is not None:
            by_side[value].append(call)
    sides = sorted(by_side.values(), key=len, reverse=True)
    tie = len(sides[0]) == len(sides[1])
    culprits = [] if tie else sorted(call.rank for side in sides[1:] for call in side)
    shown = (sides if tie else [*sides[1:], sides[0]])[-4:]
    reasoning = [_describe(side, aspect) + (f" at {side[0].site}" if side[0].site else "") + "." for side in shown]
    if tie:
        reasoning.append("It is a tie: the logs cannot tell which side left the common path.")
    majority_of_all = tie or len(sides[0]) > members / 2
    sites = (side[0].site.at for side in shown if side[0].site and side[0].site.at)
    return Divergence(
        evidence=(*(side[0].at for side in shown), *sites),
        ranks=tuple(culprits),
        confidence=confidence if majority_of_all else "medium",
        reasoning=tuple(sentence[0].upper() + sentence[1:] for sentence in reasoning),
        site=str(shown[0][0].site) if shown[0][0].site else None,
        aspect=aspect,
        sides=", but ".join(_describe(side, aspect) for side in (shown[0], shown[-1])),
    )


def _aspect(calls: list[Call]) -> Aspect:
    if len({call.op for call in calls}) > 1:
        return "op"
    if len({call.size for call in calls} - {None}) > 1:
        return "size"
    return "dtype" if len({call.dtype for call in calls} - {None}) > 1 else "sequence"


def _describe(side: list[Call], aspect: Aspect) -> str:
    call = side[0]
    number = "" if call.seq is None else f" #{call.seq}"
    detail = {"size": f" with {call.size}", "dtype": f" with {call.dtype}"}.get(aspect, "")
    return f"{name_ranks(c.rank for c in side)} called {call.op}{number}{detail}"


def _call(wait: Wait) -> Call:
    return Call(wait.rank, wait.op or "", wait.at, wait.size, seq=wait.seq, site=wait.site)
