"""What each rank was waiting in, from the watchdog, from Gloo's tracebacks and from Flight Recorder."""

from collections.abc import Hashable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from postmortem.model.identity import Roster, rank_by_tag
from postmortem.model.logfile import Events
from postmortem.normalise.line import Line
from postmortem.parse.events import (
    Absence,
    BarrierReached,
    CallSite,
    CommunicatorError,
    Counters,
    DumpSignal,
    Event,
    GlooTimeout,
    PeerError,
    Raised,
    Tag,
    Timeout,
    UniqueIdWait,
    WatchdogEvent,
)  # fmt: skip
from postmortem.parse.frames import Frame, distributed_call, own_frame

DEFAULT_GROUP = "0"
_POINT_TO_POINT = ("SEND", "RECV", "COALESCED", "ISEND", "IRECV", "BATCH_ISEND")


class Wait(NamedTuple):
    rank: int
    at: Line
    op: str | None = None
    """NCCL's OpType, or the function of torch.distributed that a traceback or a dump names."""
    seq: int | None = None
    group: str | None = None
    """The group's name, where the logs give one that all its members share."""
    description: str | None = None
    group_rank: int | None = None
    size: str | None = None
    """The operation's size, in whatever words its source has, if members must agree on it."""
    numel: int | None = None
    """Of its larger side."""
    group_size: int | None = None
    site: Frame | None = None
    """The user's call."""
    since: datetime | None = None
    timeout: float | None = None
    """In seconds."""
    cut_off: bool = False
    """Whether it ended in a closed connection, and not in a timeout of its own."""
    assumed_rank: bool = False
    """Whether the rank is one within a group, taken for the global one."""

    @property
    def is_point_to_point(self) -> bool:
        return (self.op or "").upper().startswith(_POINT_TO_POINT)

    @property
    def label(self) -> str:
        return (self.op or "a collective") + ("" if self.seq is None else f" #{self.seq}")


def logged_waits(events: Events, roster: Roster) -> list[Wait]:
    """One wait for each process and group: the one with the lowest SeqNum, behind which the others queued."""
    timed_out = list(_watchdog_waits(events, roster))
    return [*timed_out, *_pending_waits(events, roster, timed_out), *_gloo_waits(events, roster)]


def must_agree_in_size(op: str) -> bool:
    """All-to-all, scatter, send and receive may rightly differ, and a coalesced batch shows only its first tensor."""
    name = op.upper().replace("_", "")
    return name.startswith(("ALLREDUCE", "BROADCAST", "REDUCE", "ALLGATHER", "GATHER")) and not (
        "SPARSE" in name or "COALESCED" in name
    )


def group_name(tag: Tag | None, line: Line) -> str | None:
    """`[PG 1 Rank 0]` names the group in 2.4, whose lines have a time. In 2.3 it counts one process's groups."""
    if tag is None or tag.guid is not None:
        return tag.guid if tag else None
    return str(tag.number) if tag.number == 0 or (tag.number is not None and line.level and line.time) else None


def watchdog_rank(event: WatchdogEvent, roster: Roster) -> int | None:
    rank = roster.rank_of(event)
    return rank_by_tag(event) if rank is None else rank


def _watchdog_waits(events: Events, roster: Roster) -> Iterator[Wait]:
    # The counters follow an NCCL error as they follow a timeout.
    erred = {watchdog_rank(error, roster) for error in events.of(CommunicatorError)}
    counters = events.of(Counters) if events.has(Timeout) or not erred else []
    reports: list[Timeout | Counters] = [
        *events.of(Timeout),
        *(c for c in counters if watchdog_rank(c, roster) not in erred),
    ]
    named = [(event, rank) for event in reports if (rank := watchdog_rank(event, roster)) is not None]
    # Up to PyTorch 2.1 no line has a global rank. Later only `what():` lacks one, and it is an echo.
    assumed = not named
    pairs = named or [(event, event.tag.group_rank if event.tag else 0) for event in reports]

    waits: dict[tuple[int, int | None], Wait] = {}
    for event, rank in pairs:
        wait = _from_watchdog(event, rank, assumed)
        key = rank, wait.seq
        waits[key] = _combine(waits[key], wait) if key in waits else wait

    sites = _call_sites(events, roster)
    lowest: dict[Hashable, Wait] = {}
    for wait in sorted(waits.values(), key=lambda wait: wait.seq or 0):
        lowest.setdefault((wait.rank, wait.group, wait.is_point_to_point), wait._replace(site=sites.get(wait.rank)))
    yield from lowest.values()


def _from_watchdog(event: Timeout | Counters, rank: int, assumed: bool) -> Wait:
    tag, line = event.tag, event.at
    wait = Wait(
        rank, line, group=group_name(tag, line), description=tag.description if tag else None,
        group_rank=tag.group_rank if tag else None, assumed_rank=assumed,
    )  # fmt: skip
    if isinstance(event, Counters):
        return wait._replace(seq=event.seq)
    if (work := event.work) is None:
        return wait
    sizes = sorted(filter(None, (work.numel_in, work.numel_out)))
    gathers = work.op.strip("_").startswith(("ALLGATHER", "REDUCE_SCATTER")) and "COALESCED" not in work.op
    return wait._replace(
        op=work.op,
        seq=work.seq,
        numel=max(sizes, default=None),
        size=f"{work.numel_in} elements" if work.numel_in and must_agree_in_size(work.op) else None,
        group_size=sizes[1] // sizes[0]
        if gathers and len(sizes) == 2 and sizes[0] < sizes[1] and not sizes[1] % sizes[0]
        else None,
        since=line.time - timedelta(seconds=event.ran_for_ms // 1000)
        if line.time and event.ran_for_ms and event.ran_for_ms < 1e10
        else None,
        timeout=work.timeout_ms and work.timeout_ms / 1000,
    )


def _combine(first: Wait, second: Wait) -> Wait:
    """One timeout is printed up to three times. Only the echo names the group, and its rank is the one to trust."""
    base, other = (first, second) if first.op or not second.op else (second, first)
    if other.group is not None or (base.group is None and other.op is None):
        return base._replace(group=other.group, description=other.description, group_rank=other.group_rank)
    return base._replace(size=base.size or other.size, since=base.since or other.since)


def _pending_waits(events: Events, roster: Roster, timed_out: list[Wait]) -> Iterator[Wait]:
    """A rank that was killed before its own timeout shows in its dump signal that it had an operation pending."""
    known = {wait.rank for wait in timed_out}
    awaited = min((wait.seq or 0 for wait in timed_out if wait.group == DEFAULT_GROUP), default=0)
    for signal in events.of(DumpSignal) if not events.has(CommunicatorError) else ():
        rank, seq = watchdog_rank(signal, roster), max(signal.completed or 0, 0) + 1
        if rank is not None and rank not in known and (signal.enqueued or 0) >= seq >= awaited:
            known.add(rank)
            yield Wait(rank, signal.at, seq=seq, group=DEFAULT_GROUP, group_rank=rank)


def _call_sites(events: Events, roster: Roster) -> dict[int, Frame]:
    """The stack of a failed collective has no prefixes: it belongs to the watchdog line before it."""
    sites: dict[int, Frame] = {}
    rank = None
    for event in events.all if events.of(CallSite) else ():
        if isinstance(event, WatchdogEvent):
            rank = watchdog_rank(event, roster)
        elif isinstance(event, CallSite):
            frame = Frame(event.path, event.number, event.function, event.at)
            owner = roster.rank_of(event)
            if not frame.is_library and (owner := rank if owner is None else owner) is not None:
                sites.setdefault(owner, frame)
    return sites


def tracebacks_by_line(events: Events) -> dict[Line, Raised]:
    return {line: raised for raised in events.of(Raised) for link in raised.links for line in link.lines}


def _gloo_waits(events: Events, roster: Roster) -> Iterator[Wait]:
    """Gloo's errors name neither an operation nor a SeqNum. The traceback around them shows the call."""
    tracebacks = tracebacks_by_line(events)
    timeouts: list[Event] = [*events.of(Absence), *events.of(BarrierReached), *events.of(GlooTimeout)]
    timeouts += [event for event in events.of(UniqueIdWait) if event.timed_out]
    # The first to time out closes the connections of those that waited with it.
    timeouts += [error for error in events.of(PeerError) if error.at in tracebacks] if events.has(GlooTimeout) else []
    waits: dict[int, Wait] = {}
    nameless: dict[int, Wait] = {}
    for event in timeouts:
        if isinstance(event, Absence) and event.seq is not None:
            continue
        raised = tracebacks.get(event.at)
        frames = raised.frames if raised else ()
        in_barrier = isinstance(event, Absence | BarrierReached)
        wait = Wait(
            0, event.at, op=distributed_call(frames) or ("monitored_barrier" if in_barrier else None),
            site=own_frame(frames), group_rank=_group_rank(event), cut_off=isinstance(event, PeerError),
            timeout=event.timeout_ms / 1000 if isinstance(event, GlooTimeout) and event.timeout_ms else None,
        )  # fmt: skip
        if (rank := roster.rank_of(raised or event)) is not None:
            waits.setdefault(rank, wait._replace(rank=rank))
        elif wait.group_rank is not None:
            nameless.setdefault(wait.group_rank, wait._replace(rank=wait.group_rank, assumed_rank=True))
    yield from (waits or nameless).values()


def _group_rank(event: Event) -> int | None:
    """Only a group's first member checks who passed a monitored barrier."""
    if isinstance(event, BarrierReached):
        return event.group_ranks[0] if event.group_ranks else None
    if isinstance(event, UniqueIdWait):
        return event.group_rank
    return 0 if isinstance(event, Absence) else None
