"""The report. Its fields are a public interface: new ones get a default, and none is removed or renamed."""

from datetime import datetime
from enum import Enum
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, SerializerFunctionWrapHandler, model_serializer

from postmortem.knowledge.cause import Action, Category
from postmortem.model.checkpoints import State as SaveState
from postmortem.parse.functions import Dtype, Function
from postmortem.rules.doubts import Confidence

State = Literal["failed", "suspect", "waiting", "lost-peer", "ended", "silent", "no-log", "finished", "running"]
GroupState = Literal["missed", "all-entered", "deadlocked"]


class Model(BaseModel):
    model_config = ConfigDict(defer_build=True)


class ContextLine(Model):
    """A line of the log near a cited one."""

    line: int
    text: str


class DumpedCall(Model):
    """A call in a Flight Recorder dump."""

    text: str
    cited: bool = False


class Citation(Model):
    """A place in the input, and what it says."""

    file: str
    """A member of an archive is `archive/member`."""
    line: int | None
    """Counted as `grep -n` counts; None for a dump."""
    text: str
    """Unaltered but for colour codes and secrets. For a dump or a snapshot, the words are postmortem's."""
    context: list[ContextLine] = []
    """The lines around it, and its own."""
    calls: list[DumpedCall] = []
    """For a dump, which has no lines: the calls around the cited one, in the order issued."""


class CheckedGpu(Model):
    """A GPU that a check tested."""

    index: int
    """As nvidia-smi counts, where that is known; else as torch does."""
    bus_id: str | None = None
    faulty: bool = False


class CheckedHost(Model):
    """A host that a check tested."""

    name: str
    state: Literal["passed", "bad", "slow", "undecided"]
    detail: str
    gpus: list[CheckedGpu] = []
    gpus_on_host: int | None = None


class Check(Model):
    """A test of the verdict: a probe of a machine, or a script that rebuilds the failure."""

    name: str
    outcome: Literal["not-run", "confirmed", "reproduced", "not-reproduced", "not-testable"] = "not-run"
    kind: Literal["probe", "repro"] = "probe"
    command: str = ""
    """What to type to run it."""
    arguments: list[str] = []
    run_on: list[str] = []
    """The hosts that it should test, where the logs show them."""
    detail: str | None = None
    """What was found, or why nothing could be. Its first line stands alone."""
    host: str | None = None
    """Where it ran."""
    device: Literal["host", "cuda", "cpu"] | None = None
    """What it tested. `cpu` stands in for a GPU, and says nothing about one."""
    follows: str | None = None
    gpus: list[CheckedGpu] = []
    """Those that it tested."""
    gpus_on_host: int | None = None
    hosts: list[CheckedHost] = []
    """What it found on each host, if it ran on several."""
    exclude: list[str] = []
    """The hosts to leave out of the next run."""


class Culprit(Model):
    """A rank that is blamed, and where it ran."""

    rank: int
    """The global one."""
    host: str | None = None
    local_rank: int | None = None
    pid: int | None = None
    gpu: int | None = None
    bus_id: str | None = None


class Verdict(Model):
    """The first cause, who is to blame, and what to do."""

    cause: str
    """An id that `postmortem explain` knows."""
    category: Category
    """That of the first cause, and not of the loudest symptom."""
    signature: str
    """Equal for the same failure in another run."""
    confidence: Confidence
    """High if the logs prove it, medium for the best explanation, and low for a lead."""
    summary: str
    """One sentence that stands alone."""
    culprit_ranks: list[int]
    """Global ranks. Empty when all fail alike, the cause lies outside, or the logs cannot tell."""
    culprit_hosts: list[str]
    """Names or addresses."""
    action: Action
    """`drain` takes evidence against a named machine, and `retry` that the newest checkpoint is not a bad one."""
    evidence: list[Citation]
    """The most telling first."""
    checks: list[Check] = []
    """Those that would test it."""
    culprits: list[Culprit] = []
    """Each of `culprit_ranks`, with its host and GPU."""
    site: str | None = None
    """The innermost frame of the user's own code."""
    reasoning: list[str] = []
    """What is inferred from the evidence, and what stays in doubt."""
    why: str = ""
    """Why this cause happens."""
    steps: list[str] = []
    """What to do, in the order worth trying."""
    settings: list[str] = []
    """Shell lines that let the next run's logs settle what these could not."""
    references: list[str] = []
    """Addresses at which to read on."""


class Checkpoint(Model):
    """A save that the logs tell of."""

    path: str | None
    step: int | None
    state: SaveState


class Failure(Model):
    """Where and when an attempt failed, to set beside other failures."""

    step: str | None = None
    """The last that it logged, with its epoch where each counts anew."""
    first_step: int | None = None
    seconds: float | None = None
    """For which it had run."""
    hosts: list[str] = []
    """Those blamed."""
    ran_on: list[str] = []


class Pattern(Model):
    """What several failures have in common."""

    kind: Literal["same-step", "same-host", "same-time"]
    failures: int
    """How many."""
    summary: str


class Point(Model):
    """A sample of the loss and the pace."""

    position: int
    loss: float | None = None
    nan: bool = False
    seconds: float | None = None
    """What a step took."""


class Mark(Model):
    """A checkpoint, or the failure, on the curve."""

    position: int
    kind: Literal["checkpoint", "bad-checkpoint", "failure"]
    label: str | None = None


class Curve(Model):
    """How the training went."""

    unit: Literal["step", "log line"]
    """What a position counts."""
    points: list[Point]
    marks: list[Mark]


class Job(Model):
    """The job that was diagnosed."""

    id: str | None = None
    """The scheduler's. Among other jobs, one without that goes by its first file."""
    ended: datetime | None = None
    """Local time, as in `2026-03-09T14:30:12`. Unknown if no line names a year."""
    last_step: int | None = None
    last_epoch: int | None = None
    """Only where each epoch counts its steps anew."""
    last_checkpoint: str | None = None
    """The last that is logged, whatever its state."""
    checkpoints: list[Checkpoint] = []
    """The last good one, and those after it."""
    failure: Failure | None = None
    files: list[str] = []
    state: str | None = None
    """SLURM's, where it was asked."""
    nodes: list[str] = []
    """By SLURM's word."""
    user: str | None = None
    """By SLURM's word."""
    gpu_hours: float | None = None
    """By SLURM's word."""
    running: bool = False
    """By SLURM's word."""
    silent_seconds: float | None = None
    """Since a running job last wrote to its logs."""


class Outline(Model):
    """Another job, or an earlier attempt, in one line."""

    id: str | None
    category: Category
    summary: str
    signature: str | None = None
    failure: Failure | None = None


class Contributing(Model):
    """A fault that is worth fixing, though it did not end the job."""

    cause: str
    summary: str
    evidence: Citation


class RankState(Model):
    """Ranks that were in one state. No row holds both a culprit and another rank."""

    ranks: list[int]
    state: State
    detail: str
    hosts: list[str] = []
    group: str | None = None
    """That of the operation in which they wait, as are `seq`, `op` and `size`."""
    seq: int | None = None
    op: str | None = None
    size: str | None = None


class Host(Model):
    """A host, and the ranks that the logs place on it."""

    name: str
    ranks: list[int]


class Group(Model):
    """A process group in which some rank waits."""

    name: str | None
    description: str | None
    members: list[int]
    """The ranks that the logs put into it."""
    members_stated: bool
    """Whether those are known to be all."""
    operation: str
    waiting: list[int]
    absent: list[int]
    """The members that do not wait in it."""
    queued: list[int] = []
    """Of the waiting, those that are held up in an earlier call of another group."""
    suspected: list[int] = []
    """The stragglers that it seems to wait for, though the logs do not put them into it."""
    likely_absent: list[int] = []
    """Ranks that do not wait in it, and that only the even spacing of its members puts into it."""
    transfers: bool = False
    """Whether they wait in sends and receives, each for a peer of its own."""
    state: GroupState | None = None
    """Its part in the verdict, if it has one."""


class Side(Model):
    """The ranks that made one of the differing calls of a mismatch."""

    ranks: list[int]
    call: str
    site: str | None = None


class StackNode(Model):
    """A stretch of frames that some processes share. It goes on from the last node before it of a lower depth."""

    depth: int
    frames: list[str]
    """The outermost first. Those of libraries are folded."""
    ranks: list[int] = []
    pids: list[int] = []
    """Of the processes whose rank is not known."""
    processes: int = 1
    detail: str = ""
    """What holds them, where their stacks end."""
    odd: bool = False
    worker: bool = False
    """Whether it is a worker of the DataLoader for which the node above waits."""


class Gap(Model):
    """Something that a snapshot could not get."""

    what: str
    reason: str
    remedy: str
    hosts: list[str]
    ranks: list[int]


class Moment(Model):
    """A row of the timeline."""

    time: str | None
    """`2026-03-09 14:30:12`, without the year where the logs name none."""
    what: str


class Unread(Model):
    """A file that was skipped."""

    file: str
    reason: str


class Inputs(Model):
    """What was read, and what was not."""

    files: int = 0
    bytes: int = 0
    """After decompression."""
    skipped: list[Unread] = []
    warnings: list[str] = []
    """What is damaged or missing, which clocks are off, and what was lost to a bug in postmortem."""
    missing_hosts: list[str] = []
    """Those that left no extract, or did not answer a snapshot."""


class Doubt(Model):
    """What keeps a candidate from being sure."""

    ceiling: Confidence
    """The most that a verdict with this doubt may claim."""
    reason: str


class Candidate(Model):
    """A cause that the logs show."""

    cause: str
    title: str
    evidence: Citation
    doubts: list[Doubt]
    lost_because: str | None
    """None for the verdict's."""


class Fault(Enum):
    """What the odd ranks of a replay do."""

    STAYS_AWAY = "stays-away"
    LEAVES = "leaves"
    OTHER_CALL = "other-call"
    OTHER_TENSOR = "other-tensor"
    OTHER_ORDER = "other-order"
    ONE_WAY = "one-way"


class ReplayCall(Model):
    """A pending call."""

    op: Function
    group: int
    """An index into the replay's groups."""
    numel: int
    """Of its input. It differs from `logged_numel` where that is unknown or too large."""
    logged_numel: int | None = None
    dtype: Dtype | None = None
    seq: int | None = None
    peer: int | None = None
    """The other end of a transfer, or the root of a collective."""
    peer_assumed: bool = False
    logged: bool = True
    """False if the logs show only its peers in it."""


class ReplayRank(Model):
    """A rank of the replay."""

    stands_for: int
    """The job's rank. All other ranks in a replay are places in its own list."""
    calls: list[ReplayCall]
    """In the order issued. It was stuck in the first."""
    fixed: list[ReplayCall] | None = None
    """For an odd rank: the calls with which nobody hangs."""


class ReplayGroup(Model):
    """A process group of the replay."""

    members: list[int]
    is_default: bool = False
    number: int | None = None
    """This and the size are those in the job."""
    size: int | None = None
    assumed: list[int] = []
    """The members that the logs do not put into it."""


class Replay(Model):
    """The calls of a hang, among a few of its ranks. It becomes code, so it holds only numbers and enums."""

    fault: Fault
    blamed: bool
    """Whether the verdict blames the odd ranks. If not, others could as well have been chosen."""
    partial: bool = False
    """Whether it lacks the first call that a straggler missed, and has only later ones."""
    groups: list[ReplayGroup]
    ranks: list[ReplayRank]


class Report(Model):
    """The diagnosis of one job. Later releases add fields, and never remove or rename one."""

    schema_version: int = 1
    job: Job
    other_jobs: list[Outline] = []
    """Those in the same logs, the newest first."""
    world_size: int | None
    """Only if the logs state it."""
    verdict: Verdict
    contributing: list[Contributing] = []
    """Faults worth fixing that did not end the job."""
    earlier_attempts: list[Outline] = []
    """Those of this job before its last restart, the oldest first."""
    ranks: list[RankState] = []
    """What each rank was doing."""
    hosts: list[Host] = []
    """Which ranks ran where."""
    groups: list[Group] = []
    """The one that stalled first comes first."""
    sides: list[Side] = []
    """Of a mismatch, the odd ones first."""
    stacks: list[StackNode] = []
    """A tree of like stacks, each node before those under it."""
    gaps: list[Gap] = []
    """What a snapshot could not get."""
    timeline: list[Moment] = []
    """From the last step to the teardown."""
    curve: Curve | None = None
    pattern: Pattern | None = None
    """What this failure has in common with the same one in earlier attempts and other jobs."""
    replay: Replay | None = None
    """What `--format script` writes out, where the logs give enough."""
    inputs: Inputs = Inputs.model_construct()
    redacted: bool = False
    """Whether stand-ins, such as `user-1` and `host-2`, have replaced the names."""
    candidates: list[Candidate] | None = None
    """The verdict's first. Only on request, and otherwise left out of the JSON."""

    @model_serializer(mode="wrap")
    def _without_unasked(self, serialize: SerializerFunctionWrapHandler) -> Any:
        content = serialize(self)
        if self.candidates is None:
            content.pop("candidates", None)
        return content
