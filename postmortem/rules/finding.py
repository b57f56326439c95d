"""What every finding tells of itself. This is all that the choice among them knows."""

from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar

from postmortem.model.errors import Error
from postmortem.normalise.line import Line
from postmortem.parse.frames import Frame
from postmortem.rules.doubts import Confidence, Doubt, lowest_ceiling


class Tier(IntEnum):
    """Causal order: each of these can bring about those below it."""

    LOST_RUN = -1
    """The run was worthless before anything ended it, and even if nothing did."""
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
    """The most telling first."""
    ranks: tuple[int, ...] = ()
    """The global ranks at fault."""
    hosts: tuple[str, ...] = ()
    """The hosts at fault, where the ranks do not already say."""
    doubts: tuple[Doubt, ...] = ()
    site: Frame | None = None
    error: Error | None = None
    """What the job printed, if the finding is no more than that."""

    compared: ClassVar[bool] = False
    """Whether its ranks were found by comparing all, so that they stand out however many they are."""
    is_absence: ClassVar[bool] = False
    """Whether its ranks are those that the others miss, so that an error which names no rank may be theirs."""
    from_outside: ClassVar[bool] = False
    """Whether it is the word of the scheduler or the kernel, which no teardown can bring about."""
    predates_teardown: ClassVar[bool] = False
    """Whether it shows how things stood before the job was stopped, even if its lines were printed after that."""
    breaks_connections: ClassVar[bool] = False
    """Whether it makes other ranks lose their connections, or shows that they did."""

    @property
    def tier(self) -> Tier:
        """The highest that it can stand. Its cause may put it lower."""
        return Tier.FATAL_FAULT

    @property
    def is_sudden(self) -> bool:
        """Whether a process died without a chance to speak, so that its peers' errors may be logged before it."""
        return False

    @property
    def confidence(self) -> Confidence:
        return lowest_ceiling(self.doubts)
