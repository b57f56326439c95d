"""A call that a rank had entered, and that never ended."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from postmortem.normalise.line import Line
from postmortem.parse.frames import Frame
from postmortem.parse.vocabulary import Op

Source = Literal["watchdog", "dump", "traceback", "fingerprint", "dump signal"]


class Entry(NamedTuple):
    """A call as a dump spells it."""

    op: str
    sizes: str
    dtypes: str


@dataclass(slots=True, eq=False)
class Wait:
    """One rank's oldest pending call in one group."""

    rank: int
    at: Line
    op: Op | None = None
    seq: int | None = None
    group: str | None = None
    """The group's name, where the logs give one that all its members share."""
    group_rank: int | None = None
    description: str | None = None
    local_id: int | None = None
    """The group's number within this process."""
    numel_in: int | None = None
    numel_out: int | None = None
    source: Source = "watchdog"
    site: Frame | None = None
    """The user's call."""
    stack: tuple[Frame, ...] = ()
    """Where it was called from, outermost first."""
    since: datetime | None = None
    timeout: float | None = None
    """In seconds."""
    ran_for: float | None = None
    position: int | None = None
    """Its place in the rank's dump, which holds calls in the order issued."""
    entry: Entry | None = None
    started: bool | None = None
    """Whether the GPU had got to it. None unless timing is on."""
    start_shown_at: Line | None = None
    timed_out: bool = True
    """False if it was only seen pending, or ended in a closed connection."""
    late: bool = False
    """Whether it was entered only when the job's first wait was already timing out."""
    rank_guessed: bool = False
    """Whether `rank` is one within a group, taken for the global one."""

    @property
    def is_transfer(self) -> bool:
        return self.op is not None and self.op.is_transfer

    @property
    def may_be_barrier(self) -> bool:
        """NCCL's barrier is an all-reduce of one element, and so looks just like that of a scalar."""
        return self.op is not None and (self.op.is_barrier or (self.op.is_reduction and self.numel_in == 1))

    @property
    def size(self) -> int | None:
        """Its number of elements, if all members must agree on it."""
        return self.numel_in if self.op and self.op.same_size else None

    @property
    def call(self) -> tuple[Op | None, int | None, int | None]:
        """Equal for two members' parts in one collective."""
        return self.op, self.seq, self.size

    @property
    def group_size(self) -> int | None:
        """As the sizes of an all-gather or a reduce-scatter show it."""
        return self.size_ratio if self.op and self.op.gathers else None

    @property
    def size_ratio(self) -> int | None:
        """Of its larger size to its smaller, if that is a whole number."""
        if not (self.numel_in and self.numel_out):
            return None
        ratio, rest = divmod(max(self.numel_in, self.numel_out), min(self.numel_in, self.numel_out))
        return ratio if ratio > 1 and not rest else None

    @property
    def is_aligned(self) -> bool:
        """Whether nothing shows that its group lacks any lower rank, as all but the first subgroups do."""
        return self.group_rank in (None, self.rank)
