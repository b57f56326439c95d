"""The model of one attempt of a job. `build.py` fills it from the logs, and a test can fill it by hand."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from postmortem.model.calls import Call, Calls
from postmortem.model.checkpoints import Save
from postmortem.model.curve import Curve
from postmortem.model.errors import Error
from postmortem.model.group import Group
from postmortem.model.known import Known, fact
from postmortem.model.live import Live
from postmortem.model.nans import Nan
from postmortem.model.observation import Observation
from postmortem.model.outcome import Outcome
from postmortem.model.pod import Pod
from postmortem.model.rank import Exit, Rank, Step
from postmortem.model.wait import Wait
from postmortem.normalise.line import Line
from postmortem.parse.topics import Topic
from postmortem.parse.vocabulary import Library, TorchEra


class Stop(NamedTuple):
    """The scheduler or a signal stopped the job."""

    at: Line
    reason: str
    """A StopReason, SLURM's own words, or the signal that the launcher got."""
    time: datetime | None = None
    host: str | None = None
    """The host at fault, for the reasons that name one."""


class Connection(NamedTuple):
    """A connection to a peer broke."""

    at: Line
    peer: str | None = None
    """A host or an address, never a rank."""
    host: str | None = None
    """The reporter's."""


class KernelFault(NamedTuple):
    """An Xid or an OOM kill that is not known to be of another time, host, GPU or process."""

    at: Line
    host: str | None = None
    rank: int | None = None
    xid: int | None = None
    bus_id: str | None = None
    process_name: str | None = None
    dated: bool = True
    """Whether its time or its pid shows that it is not older than the job."""
    tied: bool = True
    """Whether its host, GPU or process is known to be the job's."""


class Setup(NamedTuple):
    """The set-up of an NCCL communicator that ranks began, and none finished."""

    at: Line
    size: int
    group_ranks: frozenset[int]


class StartBarrier(NamedTuple):
    """The barrier that ends a group's start-up, which the ranks never got past."""

    at: Line
    size: int
    joined: int
    reporters: frozenset[int] | None
    """None for a subgroup's, whose members are not known."""
    timed_out: bool = True


class Absentee(NamedTuple):
    """A desync report or a monitored barrier names a member that never came."""

    at: Line
    group_rank: int
    seq: int | None = None
    reporter: int | None = None


class MissingTensor(NamedTuple):
    """Horovod waits for tensors that a rank has not submitted."""

    at: Line
    rank: int
    names: str


class Remark(NamedTuple):
    """An ordinary line of the job's, or the last state of a bar that shows something other than training."""

    at: Line
    words: str
    topic: Topic | None = None
    rank: int | None = None


class Copy(NamedTuple):
    """A tensor was moved to another device at Python's prompt, and printed."""

    lines: tuple[Line, ...]
    source: str
    target: str
    intact: bool


@dataclass
class Gaps:
    """Why a missing line may prove nothing."""

    hidden: bool = False
    """Whether a filter or Ray's deduplication keeps some ranks' lines out."""
    overwritten: list[str] = field(default_factory=list)
    """The files in which several nodes wrote over one another."""
    skimmed: bool = False
    """Whether stretches of ordinary output were passed over."""
    stale_dumps: list[int] = field(default_factory=list)
    missing_dumps: list[int] = field(default_factory=list)
    """Where other ranks left one."""
    one_process: bool = False
    """Whether the logs are those of a single process, however many failed with it."""


@dataclass
class Launcher:
    started_in: set[str] = field(default_factory=set)
    """The files that show a launcher's start."""
    stopped_workers: bool = False
    summaries: int = 0
    """How many hosts' torchruns listed their failed workers."""
    one_node: bool = False
    """A guess: nothing shows a second node."""


@dataclass(eq=False)
class Attempt:
    ranks: dict[int, Rank] = field(default_factory=dict)
    """Every rank of which the logs or dumps show anything."""
    world_size: Known[int] | None = None
    groups: list[Group] = field(default_factory=list)
    """Those in which some rank waits, the earliest first; then the others that dumps state."""
    calls: Calls = field(default_factory=Calls)
    calls_around: Callable[[Line], list[str]] = lambda cited: []
    """For a line that quotes a dump, the calls beside it there, in the order issued."""
    fingerprints: list[Call] = field(default_factory=list)
    """The calls that TORCH_DISTRIBUTED_DEBUG=DETAIL found to differ."""
    errors: list[Error] = field(default_factory=list)
    records: Callable[[str], list[Error]] = lambda name: []
    """The events of one name."""
    exits: list[Exit] = field(default_factory=list)
    stops: list[Stop] = field(default_factory=list)
    pods: list[Pod] = field(default_factory=list)
    """The job's own, of those that kubectl listed."""
    gaps: Gaps = field(default_factory=Gaps)
    outcome: Outcome = field(default_factory=Outcome)
    launcher: Launcher = field(default_factory=Launcher)

    timeouts: list[Line] = field(default_factory=list)
    """The first few lines that tell of a timeout, whether or not they show whose."""
    first_timeouts: dict[str, Line] = field(default_factory=dict)
    """Each file's first timeout of NCCL's watchdog."""
    watchdog_aborted: bool = False
    """Whether a watchdog said that it takes its process down, even if the line names no rank."""
    library: Library | None = None
    """The one whose timeouts these are, if not NCCL's watchdog or Gloo."""
    era: TorchEra = TorchEra.CURRENT
    absentees: list[Absentee] = field(default_factory=list)
    missing_tensors: list[MissingTensor] = field(default_factory=list)
    waited_for_first_member: bool = False
    """Whether a rank timed out on the id of a new communicator, which the group's first member makes."""
    start_barrier: StartBarrier | None = None
    unfinished_setup: Setup | None = None
    connections: list[Connection] = field(default_factory=list)
    nccl_reasons: list[Known[str]] = field(default_factory=list)
    """NCCL's last error, then its first warning that nothing knows."""
    kernel_faults: list[KernelFault] = field(default_factory=list)
    copies: list[Copy] = field(default_factory=list)
    observations: list[Observation] = field(default_factory=list)
    """Of each process that trains and whose stack or state was taken, whether or not its rank is known."""
    live: Live = field(default_factory=Live)

    steps: list[Step] = field(default_factory=list)
    last_step: int | None = None
    curve: Curve = field(default_factory=Curve)
    nan: Nan | None = None
    saves: list[Save] = field(default_factory=list)
    """The checkpoints, after those of earlier attempts."""
    idle: Known[float] | None = None
    """The seconds since the last step, if they are far beyond the job's pace."""
    remarks: list[Remark] = field(default_factory=list)
    """The lines between the last step and the first trouble."""
    notices: list[Remark] = field(default_factory=list)
    """The lines that matter wherever they stand, such as that of a skipped batch."""
    last_words: Line | None = None
    began: datetime | None = None
    ended: datetime | None = None
    """The first and the last time in the logs. The year is NO_YEAR if no line names one."""

    def rank(self, number: int) -> Rank:
        """A blank one if the logs show nothing of it."""
        return self.ranks.get(number) or Rank(number)

    @cached_property
    def in_pods(self) -> bool:
        """By a listing, or by the prefix of `kubectl logs`."""
        lines = (rank.host.at for rank in self.ranks.values() if rank.host and rank.host.at)
        return any(pod.is_tied for pod in self.pods) or any(line.quote.startswith("[pod/") for line in lines)

    @property
    def last_good_save(self) -> Save | None:
        return next((save for save in reversed(self.saves) if save.state == "good"), None)

    @property
    def bad_saves(self) -> list[Save]:
        """Those after the last good one, of which a job that resumes from its newest would pick one."""
        return list(takewhile(lambda save: save.state != "good", reversed(self.saves)))[::-1]

    @property
    def world(self) -> range:
        """The ranks that are known to exist: without a stated size, those up to the highest seen."""
        return range(max(fact(self.world_size) or 0, max(self.ranks, default=-1) + 1))

    @cached_property
    def stalled(self) -> list[Group]:
        return [group for group in self.groups if group.waits]

    @cached_property
    def waits(self) -> list[Wait]:
        return [wait for group in self.stalled for wait in group.waits]

    @cached_property
    def waiters(self) -> frozenset[int]:
        return frozenset(wait.rank for wait in self.waits)

    @cached_property
    def group_of(self) -> dict[Wait, Group]:
        return {wait: group for group in self.stalled for wait in group.waits}

    def first_timeout_beside(self, line: Line) -> Line | None:
        """That of the same file if it has one, since the order of lines in two files is seldom known."""
        return self.first_timeouts.get(line.file) or next(iter(self.first_timeouts.values()), None)

    def is_earliest(self, wait: Wait) -> bool:
        return self.ranks[wait.rank].waits[0] is wait

    @cached_property
    def hosts(self) -> dict[str, set[int]]:
        """Each host's ranks, as far as the logs place them."""
        ranks = defaultdict(set)
        for rank in self.ranks.values():
            if host := fact(rank.host):
                ranks[host].add(rank.number)
        return dict(ranks)

    def host_of(self, number: int) -> str | None:
        return fact(self.rank(number).host)

    def host_filled_by(self, ranks: set[int]) -> str | None:
        """The host of which these are all the ranks, in a job that is seen to have others."""
        host = self.host_of(min(ranks)) if len(ranks) > 1 else None
        return host if host and len(self.hosts) > 1 and self.hosts[host] == ranks else None
