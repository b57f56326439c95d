"""What a log can say. An event states a fact; it judges nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, SkipValidation

from postmortem.normalise.line import Line
from postmortem.normalise.times import parse_time
from postmortem.parse.frames import Fate, Frame, Link
from postmortem.parse.readings import Reading
from postmortem.parse.stacks import Thread, Usage
from postmortem.parse.topics import Topic
from postmortem.parse.values import Value
from postmortem.parse.vocabulary import Library
from postmortem.util import limits

# The numbers are Linux's, where the jobs ran, whichever system reads their logs.
SIGNALS = {
    1: "SIGHUP", 2: "SIGINT", 3: "SIGQUIT", 4: "SIGILL", 6: "SIGABRT", 7: "SIGBUS", 8: "SIGFPE", 9: "SIGKILL",
    10: "SIGUSR1", 11: "SIGSEGV", 12: "SIGUSR2", 13: "SIGPIPE", 15: "SIGTERM", 24: "SIGXCPU", 25: "SIGXFSZ",
}  # fmt: skip
_SHELL_WORDS = {
    "Hangup": "SIGHUP", "Interrupt": "SIGINT", "Illegal instruction": "SIGILL", "Aborted": "SIGABRT",
    "Bus error": "SIGBUS", "Floating point exception": "SIGFPE", "Killed": "SIGKILL", "Out Of Memory": "SIGKILL",
    "Segmentation fault": "SIGSEGV", "Terminated": "SIGTERM",
}  # fmt: skip


def signal_name(text: str) -> str:
    """
    >>> signal_name("9"), signal_name("Signals.SIGKILL"), signal_name("Killed")
    ('SIGKILL', 'SIGKILL', 'SIGKILL')
    """
    if text.isdigit():
        return SIGNALS.get(int(text), f"signal {text}")
    return _SHELL_WORDS.get(text, text.removeprefix("Signals."))


def _numbers(text: str) -> list[int]:
    spans = ([int(end) for end in part.split("-")] for part in text.split(","))
    return [n for span in spans if span[-1] < limits.RANKS for n in range(span[0], span[-1] + 1)]


def _size(text: str) -> int | None:
    """An unset size prints as an unsigned -1 up to PyTorch 2.8, and as 0 since."""
    return int(text) if 0 < int(text) < 1 << 62 else None


def _counter(text: str) -> int | None:
    return int(text) if int(text) < 1 << 62 else None


@lru_cache
def _bus(text: str) -> str:
    """NCCL's `4c000` and the kernel's `0000:4c:00` both become the latter."""
    if ":" in text:
        return text.lower().partition(".")[0][-10:]
    digits = text.zfill(9)
    return f"{digits[-9:-5]}:{digits[-5:-3]}:{digits[-3:-1]}"


Rank = Annotated[int, Field(ge=0, lt=limits.RANKS)]
Numbers = Annotated[tuple[int, ...], BeforeValidator(_numbers)]
Size = Annotated[int | None, BeforeValidator(_size)]
Counter = Annotated[int | None, BeforeValidator(_counter)]
Signal = Annotated[str, BeforeValidator(signal_name)]
BusId = Annotated[str, AfterValidator(_bus)]
Stamp = Annotated[datetime | None, BeforeValidator(parse_time)]


class Event(Value):
    at: SkipValidation[Line]
    """The file and line, and who wrote it when."""
    rank: Rank | None = None
    """The global rank that the record is about, where its own words say so."""


# ProcessGroupNCCL


class Tag(Value):
    """The bracket in front of a watchdog message."""

    group_rank: Rank
    guid: str | None = None
    """The group's name, the same on all members."""
    number: int | None = None
    """From `[PG 1 Rank 0]`: the name in PyTorch 2.4, but a count of this process's groups in 2.3."""
    local_id: int | None = None
    """`PG ID`: a count of this process's groups. The groups of one dimension of a mesh share it."""
    description: str | None = None


class Work(Value):
    op: str
    seq: int | None = None
    numel_in: Size = None
    numel_out: Size = None
    shape: str | None = None
    timeout_ms: int | None = None


class WatchdogEvent(Event):
    tag: Tag | None = None


class Timeout(WatchdogEvent):
    """This process was waiting."""

    work: Work | None = None
    ran_for_ms: int | None = None
    is_echo: bool = False
    """Whether it is the watchdog's last word, which repeats a timeout behind the tag of its group."""


class Counters(WatchdogEvent):
    seq: int
    enqueued: Counter
    started: Counter = None
    """-1 unless timing is on."""
    completed: Counter


class DumpSignal(WatchdogEvent):
    """Some rank timed out. The counters are the default group's, whichever group hung."""

    enqueued: Counter = None
    started: Counter = None
    completed: Counter = None


class CommunicatorError(WatchdogEvent):
    """NCCL reported an error, of this process or of a peer, during an operation."""

    work: Work | None = None


class WatchdogStuck(WatchdogEvent):
    """This process's watchdog thread stopped, behind a hung CUDA call or the GIL."""


class Teardown(WatchdogEvent):
    """The watchdog is taking its process down."""


class StoreGone(WatchdogEvent):
    """The store's host has ended."""


class CallStackHeader(Event):
    """The stack of a failed collective follows. Only this line has the rank's prefix, and none names the collective."""


class CallSite(Event):
    """A frame of the stack that issued the failed collective. The innermost comes first."""

    depth: int = 0
    function: str
    path: Annotated[str, BeforeValidator(lambda path: f"/{path}")]
    """The grammar's cue takes the leading slash."""
    number: int


class Absence(Event):
    """A desync report or a monitored barrier names the ranks that never came."""

    group_ranks: Numbers
    seq: int | None = None


# NCCL, Gloo and the store


class Communicator(Event):
    group_rank: Rank
    size: Rank
    cuda_device: int
    nvml_device: int | None = None
    """Unlike `cuda_device`, independent of CUDA_VISIBLE_DEVICES."""
    bus_id: BusId | None = None
    """From NCCL 2.5."""
    comm_id: str | None = None
    stage: Literal["START", "COMPLETE"] | None = None
    """Of its set-up; None for the line that marks its end."""


class PeerError(Event):
    """A connection failed. The peer is an address or a host, never a rank."""

    peer: str
    status: int | None = None
    """InfiniBand's completion status."""


class NcclReason(Event):
    """A warning of NCCL's that nothing knows, or the one that PyTorch repeats under `Last error:`."""

    words: str
    is_last: bool


class GlooTimeout(Event):
    timeout_ms: int | None = None


class BarrierReached(Event):
    group_ranks: Numbers


class Fingerprint(Value):
    group_rank: Rank
    op: str
    seq: int | None = None
    shape: str | None = None
    dtype: str | None = None


class Fingerprints(Event):
    own: Fingerprint
    other: Fingerprint | None = None


class UniqueIdWait(Event):
    """A rank could not fetch a new communicator's id from the group's first member."""

    group_rank: Rank
    key: str
    timed_out: bool = False


class StoreBarrierWait(Event):
    """This rank is at the barrier that ends a group's start-up, and not all others have come yet."""

    group_rank: Rank
    barrier_key: str
    size: Rank
    joined: Rank


class StoreBarrierTimeout(StoreBarrierWait):
    """It has given up."""


class StoreBarrierPassed(Event):
    barrier_key: str


class LibraryTimeout(Event):
    """This process gave up waiting for others."""

    library: ClassVar[Library]
    timeout_ms: int | None = None


class StoreTimeout(LibraryTimeout):
    library = Library.STORE


class HcclTimeout(LibraryTimeout):
    library = Library.HCCL


class XcclTimeout(LibraryTimeout):
    library = Library.XCCL


class DeepEpTimeout(LibraryTimeout):
    library = Library.DEEP_EP
    outstanding: int | None = None
    """Its barrier prints a line for each peer. This is above 0 for those that never came."""


class SglangLoadTimeout(LibraryTimeout):
    library = Library.SGLANG


class Unsubmitted(Event):
    """Horovod misses tensors of a rank, which the others have submitted."""

    absent: Rank
    tensors: str


class WorldSize(Event):
    size: Rank


# Launchers and SLURM


class Launch(Event):
    """A launcher starts its workers."""


class LaunchShape(Event):
    per_node: Rank | None = None
    nodes: Rank | None = None


class Restart(Event):
    """torchrun starts its workers anew."""


class HiddenOutput(Event):
    """Ray's deduplication or torchrun's filter keeps some ranks' lines from the log."""


class Exit(Event):
    code: int | None = None
    signal: Signal | None = None

    @property
    def fatal_signal(self) -> str | None:
        """Python reports death by signal N as -N, and a shell as 128 + N."""
        number = 0 if self.code is None else -self.code if self.code < 0 else self.code - 128
        return self.signal or SIGNALS.get(number)


class WorkerExit(Exit):
    local_rank: Rank | None = None
    pid: int | None = None
    host: str | None = None
    time: Stamp = None
    in_summary: bool = False
    """Whether it is an entry of the summary that torchrun prints when it gives up."""


class TaskExit(Exit):
    hosts: str
    tasks: Numbers


class WorkerStopped(Event):
    """The launcher told a worker to end: it had not been seen to die."""

    pid: int
    forced: bool = False
    """Whether it had ignored the first signal, and was now killed."""


class WorkerUninterruptible(Event):
    """torchrun gave up on a worker that stayed in state D."""

    pid: int


class LauncherSignalled(Event):
    signal: Signal


class JobId(Event):
    job: str


class Cancelled(Event):
    job: str
    host: str
    """The node that reports it, which need not have failed."""
    time: Stamp = None
    reason: str = ""


class NodeFailure(Event):
    host: str


class CgroupKill(Event):
    """SLURM says, when a step ends, that the OOM killer struck in it."""

    job: str | None = None


# The kernel


class KernelEvent(Event):
    pid: int | None = None


class Xid(KernelEvent):
    bus_id: BusId
    code: int
    caused_by: int | None = None
    """The earlier Xid that the line names as its cause."""


class OomKill(KernelEvent):
    name: str | None = None
    cgroup: str = ""
    """What the kernel says of the victim's cgroup."""

    def is_in_job(self, cgroups: Sequence[str]) -> bool:
        return any(f"/{name}/" in self.cgroup.replace(",", "/") for name in cgroups)


# Python


class Raised(Event):
    links: SkipValidation[tuple[Link, ...]]
    """The origin first, then what wrapped or followed it."""
    fate: Fate
    local_rank: Rank | None = None
    """The index that mp.spawn gives the process."""

    @property
    def frames(self) -> tuple[Frame, ...]:
        """The whole stack, from the outermost wrapper down to the origin."""
        return tuple(frame for link in reversed(self.links) for frame in link.frames)


class Gpu(NamedTuple):
    number: int
    bus_id: BusId
    utilization: int | None = None
    """In per cent."""


class Stack(Event):
    """Where a process stood, by faulthandler, py-spy, pystack or a snapshot."""

    frames: SkipValidation[tuple[Frame, ...]]
    """Those of the thread that trains."""
    threads: SkipValidation[tuple[Thread, ...]] = ()
    pid: int | None = None
    parent: int | None = None
    usage: SkipValidation[Usage | None] = None
    """This and the following are a snapshot's; snapshots.py explains them."""
    rank_guessed: bool = False
    groups: int | None = None
    answered: bool | None = None
    gpu: SkipValidation[Gpu | None] = None


class FatalError(Event):
    """faulthandler saw a deadly signal."""

    signal: Signal
    frames: SkipValidation[tuple[Frame, ...]] = ()


class TensorCopy(Event):
    """A tensor was moved to another device at Python's prompt, and printed."""

    source: str
    target: str
    intact: bool
    shown: SkipValidation[Line]


# The training script


class Message(Event):
    """A line that holds a phrase that some cause looks for."""

    in_traceback: bool = False
    is_warning: bool = False


class Progress(Event):
    """The last of a run of steps or redraws of a bar."""

    step: int | None = None
    activity: str | None = None
    """The label of a bar that shows something other than training."""
    bar: bool = False
    advances: int = 1
    """How many different states the run showed."""
    readings: SkipValidation[Sequence[Reading]] = ()


class Checkpoint(Event):
    """A save begins or ends."""

    path: str | None = None
    step: int | None = None
    ended: bool = False


class Remark(Event):
    """One of a writer's last ordinary lines before some trouble, or a line of a topic that matters anywhere."""

    topic: SkipValidation[Topic | None] = None


class Finished(Event):
    """The script or its launcher says that training is over."""


class ClosingError(Event):
    """The first of a file's last few lines that looks like an error, whether or not anything knows it."""


class LastLine(Event):
    """A file's last line, or one of the warnings of PyTorch's in which it ends."""


class LastWords(Event):
    """A writer's last ordinary line."""


class OtherOutput(Event):
    """The last line of a writer whose lines gave no event."""


class CutTimeout(Event):
    """A writer's last line, which begins as the watchdog's timeout does, and breaks off."""


# A running job


class Gap(NamedTuple):
    """Something that a snapshot could not get."""

    what: str
    reason: str
    remedy: str = ""
    rank: Rank | None = None


class Snapshot(Event):
    """One node's. Its processes are stacks of their own."""

    host: str
    job: str | None
    taken: float
    silent_hosts: tuple[str, ...]
    world_size: int | None
    gone: tuple[int, ...]
    gaps: SkipValidation[tuple[Gap, ...]]


class RasMember(NamedTuple):
    at: Line
    rank: int | None = None
    """Within its communicator."""
    host: str | None = None
    """An address."""
    pid: int | None = None
    is_dead: bool = False


class Tally(NamedTuple):
    """So many ranks have launched an operation so often."""

    at: Line
    launches: int
    ranks: int
    members: list[RasMember]


@dataclass
class RasCommunicator:
    at: Line
    hash: str
    size: int | None = None
    launches: dict[str, list[Tally]] = field(default_factory=dict)
    missing: list[RasMember] = field(default_factory=list)


class RasReport(Event):
    size: int | None = None
    """The job's number of GPUs."""
    communicators: SkipValidation[list[RasCommunicator]] = field(default_factory=list)
    unresponsive: SkipValidation[list[RasMember]] = field(default_factory=list)
    is_whole: bool = False
    """JSON has every count. Text has only those that differ."""


# Flight Recorder


State = Literal["scheduled", "started", "completed"]


class Operation(NamedTuple):
    group: str
    seq: int
    op: str
    sizes: str
    dtypes: str
    p2p: bool
    state: State
    created_ns: int
    frames: Any
    """As the dump holds them; `dumps.frames_of` reads them."""

    @property
    def done(self) -> bool:
        return self.state == "completed"


class FlightRecorderDump(Event):
    """One rank's dump."""

    gloo: bool
    groups: SkipValidation[dict[str, tuple[str, tuple[int, ...]]]]
    """Each group's description and global ranks, by name."""
    local_ids: SkipValidation[dict[str, int]]
    """Each group's number within this process, by name."""
    operations: SkipValidation[list[Operation]]
    """In the order issued."""
    completed: SkipValidation[dict[str, int]]
    """The last collective completed in each group."""
    idle: bool
    """Whether the recorder's counters show that all it had enqueued has completed."""

    def __getstate__(self) -> dict[str, Any]:
        """Workers send millions of operations, and pickle is several times quicker with plain tuples."""
        return self.as_dict() | {"operations": list(map(tuple, self.operations))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            setattr(self, name, list(map(Operation._make, value)) if name == "operations" else value)


def classes_of(*kinds: type[Event]) -> frozenset[type[Event]]:
    """With their subclasses. Over many events, `type(event) in` these is several times quicker than `isinstance`."""
    return frozenset(kinds).union(*(classes_of(*kind.__subclasses__()) for kind in kinds))


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


EVENTS: dict[str, type[Event]] = {
    snake_case(name): value
    for name, value in dict(globals()).items()
    if isinstance(value, type) and issubclass(value, Event)
} | {"recording": FlightRecorderDump}
"""By the name that grammars and causes use."""
