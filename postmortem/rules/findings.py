"""What comparing the ranks can show. Causes match findings as they match events."""

from dataclasses import dataclass
from typing import Literal

from postmortem.normalise.line import Line
from postmortem.parse.events import snake_case

Confidence = Literal["low", "medium", "high"]


@dataclass(frozen=True, kw_only=True)
class Finding:
    evidence: tuple[Line, ...]
    """The most telling first."""
    ranks: tuple[int, ...] = ()
    """The global ranks at fault."""
    hosts: tuple[str, ...] = ()
    """The hosts at fault, where the ranks do not already say."""
    confidence: Confidence = "high"
    reasoning: tuple[str, ...] = ()
    site: str | None = None


@dataclass(frozen=True, kw_only=True)
class Straggler(Finding):
    """Ranks that others wait for, and that wait for nobody."""

    op: str
    waiters: str
    doing: Literal["unknown", "busy", "finished", "behind", "late"] = "unknown"
    activity: str | None = None
    """The label of the progress bar that the straggler was still drawing."""
    whole_host: bool = False


@dataclass(frozen=True, kw_only=True)
class Divergence(Finding):
    """Members of one group disagree about one collective."""

    aspect: Literal["op", "size", "dtype", "sequence"]
    sides: str


@dataclass(frozen=True, kw_only=True)
class Deadlock(Finding):
    """Ranks wait for one another in different groups, or in transfers that have no other end."""

    members: str
    direction: str | None = None
    """`send` or `recv`, if that is what they all wait in."""


@dataclass(frozen=True, kw_only=True)
class Hang(Finding):
    """A collective timed out, and no rank stands out."""

    op: str
    waiters: str
    first_collective: bool
    everyone: bool
    """Whether every member is known to have entered it."""


@dataclass(frozen=True, kw_only=True)
class StalledSetup(Finding):
    """Ranks began to set up a communicator, and none finished."""

    waiters: str
    until_time_limit: bool


@dataclass(frozen=True, kw_only=True)
class Death(Finding):
    """A process ended with no error of its own, and not because its launcher told it to."""

    signal: str | None
    code: int | None
    missed: bool
    """Whether it went alone, where its errors would have shown, and other ranks lost their connections to it."""


@dataclass(frozen=True, kw_only=True)
class LostPeer(Finding):
    """Connections broke, and the logs do not show why."""

    peer: str | None
    """The peer that most hosts name, if they agree."""


@dataclass(frozen=True, kw_only=True)
class Stop(Finding):
    """The job was stopped from outside."""

    reason: str
    """SLURM's words, such as TIME LIMIT or PREEMPTION; CANCELLED; or the signal that the launcher got."""
    silence: str | None = None
    """How long the job had made no progress by then, if that was far longer than its pace."""
    stalled: bool = False


@dataclass(frozen=True, kw_only=True)
class GpuFault(Finding):
    """An Xid in a kernel log, on a GPU and at a time that fit this job."""

    code: int
    bus_id: str


@dataclass(frozen=True, kw_only=True)
class MemoryKill(Finding):
    """The kernel's OOM killer struck this job."""

    name: str | None


@dataclass(frozen=True, kw_only=True)
class CorruptCopy(Finding):
    """Tensors change their values when they move between devices."""

    bad: str
    good: str | None


FINDINGS: dict[str, type[Finding]] = {snake_case(kind.__name__): kind for kind in Finding.__subclasses__()}
"""By the name that causes use."""
