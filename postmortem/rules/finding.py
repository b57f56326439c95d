"""The fields that all findings share. `decide/` chooses among findings by these alone."""

from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar

from postmortem.model.errors import Error
from postmortem.normalise.line import Line
from postmortem.parse.frames import Frame
from postmortem.rules.doubts import Confidence, Doubt, lowest_ceiling


class Tier(IntEnum):
    """The order of cause and effect: a fault in one tier can cause those in the tiers below it."""

    LOST_RUN = -1
    """The run's results were already useless, as after a NaN, whether or not the job then failed."""
    FATAL_FAULT = 0
    LOGGED_FAULT = 1
    VAGUE_FAULT = 2
    WAITING = 3
    STOPPED = 4
    CAUGHT = 5
    CONSEQUENCE = 6
    HINT = 7
    WARNING = 8


@dataclass(frozen=True, kw_only=True, eq=False)
class Finding:
    evidence: tuple[Line, ...]
    """The lines that show it, the most useful first."""
    ranks: tuple[int, ...] = ()
    """The global ranks at fault."""
    hosts: tuple[str, ...] = ()
    """The hosts at fault, if they do not follow from `ranks`."""
    doubts: tuple[Doubt, ...] = ()
    site: Frame | None = None
    error: Error | None = None
    """The error that the job printed, if the finding is only that error."""

    compared: ClassVar[bool] = False
    """Whether its ranks were found by comparing all ranks. They are then blamed however many they are."""
    is_absence: ClassVar[bool] = False
    """Whether its ranks are the ones that the others wait for. An error without a rank may then be theirs."""
    from_outside: ClassVar[bool] = False
    """Whether the scheduler or the kernel reported it, so that the job's teardown cannot have caused it."""
    predates_teardown: ClassVar[bool] = False
    """Whether it describes the job before it was stopped, even if its lines were printed afterwards."""
    breaks_connections: ClassVar[bool] = False
    """Whether it makes other ranks lose their connections, or shows that they did."""

    @property
    def tier(self) -> Tier:
        """The highest tier that it can have. Its cause may put it lower."""
        return Tier.FATAL_FAULT

    @property
    def is_sudden(self) -> bool:
        """Whether a process died before it could print anything, so that its peers' errors may be logged first."""
        return False

    @property
    def confidence(self) -> Confidence:
        return lowest_ceiling(self.doubts)
