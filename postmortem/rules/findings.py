"""What the rules can find. Causes match findings as they match events; knowledge/fields.py lists what they see."""

from dataclasses import dataclass
from typing import Literal

from postmortem.model.attempt import Copy
from postmortem.model.group import Group
from postmortem.model.live import Dispute, Peer
from postmortem.model.nans import Nan
from postmortem.model.observation import Observation
from postmortem.model.wait import Wait
from postmortem.normalise.line import Line
from postmortem.parse.frames import Frame
from postmortem.parse.readings import Reading
from postmortem.parse.vocabulary import StopReason
from postmortem.rules.finding import Finding, Tier

Doing = Literal["unknown", "busy", "finished", "behind", "late", "kernel"]


class _OfWaiting(Finding):
    compared = True

    @property
    def tier(self) -> Tier:
        return Tier.WAITING


@dataclass(frozen=True, kw_only=True, eq=False)
class Straggler(_OfWaiting):
    """Ranks that others wait for, and that wait for nobody."""

    missed: tuple[Group, ...] = ()
    """The groups that wait in the first call that the stragglers missed."""
    waiters: frozenset[int]
    doing: Doing = "unknown"
    in_setup: bool = False
    """Whether what they missed is NCCL's set-up of a communicator."""
    activity: str | None = None
    """The label of the progress bar that the straggler was still drawing."""
    whole_host: bool = False
    also_silent: frozenset[int] = frozenset()
    """Other ranks that printed no timeout, but that are not suspected."""
    stack: Frame | None = None
    stack_is_nameless: bool = False

    is_absence = True


@dataclass(frozen=True, kw_only=True, eq=False)
class Side:
    """The members that made one of the differing calls."""

    ranks: tuple[int, ...]
    op: str
    at: Line
    seq: int | None = None
    size: int | str | None = None
    dtype: str | None = None
    site: Frame | None = None


Aspect = Literal["op", "size", "dtype", "sequence", "site"]


@dataclass(frozen=True, kw_only=True, eq=False)
class Divergence(_OfWaiting):
    """Members of one group disagree about one collective."""

    aspect: Aspect
    sides: tuple[Side, ...]
    """The blamed sides first."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Deadlock(_OfWaiting):
    """Ranks wait for one another in different groups, or in transfers that have no other end."""

    members: frozenset[int]
    groups: tuple[Group, ...] = ()
    off_path: Wait | None = None
    """The call that only the culprit made, or that only the culprit skipped."""
    direction: str | None = None
    """`send` or `recv`, if that is what they all wait in."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Hang(_OfWaiting):
    """A collective timed out, and no rank stands out."""

    groups: tuple[Group, ...] = ()
    """The groups that wait in the earliest call, if none lacks a member. Otherwise those with the most waiters."""
    first_collective: bool = False
    everyone: bool = False
    """Whether every member is known to have entered it."""
    one_group: bool = False
    """Whether a single subgroup stalled first, and all other ranks wait behind it."""
    unknown: frozenset[int] = frozenset()
    """Ranks that the call may wait for. Too little is known about them to suspect them."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Unsubmitted(_OfWaiting):
    """Ranks have not submitted the tensors that all others have given Horovod."""


@dataclass(frozen=True, kw_only=True, eq=False)
class StalledSetup(_OfWaiting):
    """Ranks began to set up a communicator, and none finished."""

    until_time_limit: bool


@dataclass(frozen=True, kw_only=True, eq=False)
class HeldUp(_OfWaiting):
    """The stacks show processes that are stuck on their own host, or still working, while others wait."""

    suspects: tuple[Observation, ...]
    waiters: tuple[Observation, ...]
    waiting: frozenset[int]
    """The ranks of `waiters`, and the ranks that timeouts or dumps show to wait."""
    missed: tuple[Group, ...]
    working: bool

    predates_teardown = True


@dataclass(frozen=True, kw_only=True, eq=False)
class StandingStill(_OfWaiting):
    """All processes that were seen stand still, and none stands out."""

    standing: tuple[Observation, ...]
    on_host: bool
    """Whether they all wait for something on their own hosts, and none for a peer."""


@dataclass(frozen=True, kw_only=True, eq=False)
class SilentNode(_OfWaiting):
    """Nodes did not answer a snapshot."""

    waiters: tuple[Observation, ...]
    unseen: frozenset[int]


@dataclass(frozen=True, kw_only=True, eq=False)
class Unresponsive(_OfWaiting):
    """Processes did not answer NCCL's RAS."""

    peers: tuple[Peer, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class UnequalLaunches(_OfWaiting):
    """By NCCL's RAS, a few members of a communicator have launched more or fewer collectives than the rest."""

    dispute: Dispute
    peers: tuple[Peer, ...]
    ahead: bool


@dataclass(frozen=True, kw_only=True, eq=False)
class Idle(Finding):
    """The steps stopped long ago, though nothing failed or ended."""

    seconds: float

    @property
    def tier(self) -> Tier:
        return Tier.STOPPED


@dataclass(frozen=True, kw_only=True, eq=False)
class LastingNan(Finding):
    """The loss turned NaN or infinite, and stayed so."""

    nan: Nan

    compared = True

    @property
    def tier(self) -> Tier:
        return Tier.LOST_RUN


@dataclass(frozen=True, kw_only=True, eq=False)
class LoggedNan(Finding):
    """A loss was not finite, but is not seen to have stayed so."""

    first: Reading

    @property
    def tier(self) -> Tier:
        return Tier.WARNING


@dataclass(frozen=True, kw_only=True, eq=False)
class MissingAtStart(Finding):
    """Ranks never came to the barrier that ends the start-up, or more came than the job has."""

    surplus: bool = False

    compared = True


@dataclass(frozen=True, kw_only=True, eq=False)
class Death(Finding):
    """A process ended with no error of its own, and not because its launcher told it to."""

    signal: str | None
    code: int | None
    missed: bool
    """Whether other ranks lost their connections to it, and the logs would have shown any error of its own."""

    breaks_connections = True

    @property
    def tier(self) -> Tier:
        return Tier.FATAL_FAULT if self.signal or self.missed else Tier.STOPPED

    @property
    def is_sudden(self) -> bool:
        return self.signal not in (None, "SIGABRT")


@dataclass(frozen=True, kw_only=True, eq=False)
class LostPeer(Finding):
    """Connections broke, and the logs do not show why."""

    peer: str | None
    """The peer that most hosts name, if they agree."""

    compared = True
    is_absence = True
    breaks_connections = True


@dataclass(frozen=True, kw_only=True, eq=False)
class Stop(Finding):
    """The job was stopped from outside."""

    reason: str
    """SLURM's words, such as TIME LIMIT or PREEMPTION; CANCELLED; or the signal that the launcher got."""
    silence: float | None = None
    """Seconds for which the job had made no progress by then, if that was far longer than its pace."""

    from_outside = True

    @property
    def tier(self) -> Tier:
        """A failed node is a fault of its own, which breaks connections and leaves ranks waiting."""
        return Tier.VAGUE_FAULT if self.reason == StopReason.NODE_FAILURE else Tier.STOPPED


@dataclass(frozen=True, kw_only=True, eq=False)
class GpuFault(Finding):
    """An Xid in a kernel log, on a GPU and at a time that fit this job."""

    code: int
    bus_id: str

    from_outside = True


@dataclass(frozen=True, kw_only=True, eq=False)
class MemoryKill(Finding):
    """The kernel's OOM killer struck this job."""

    name: str | None

    from_outside = True


@dataclass(frozen=True, kw_only=True, eq=False)
class CorruptCopy(Finding):
    """Tensors change their values when they move between devices."""

    bad: tuple[Copy, ...]
    good: tuple[Copy, ...]
