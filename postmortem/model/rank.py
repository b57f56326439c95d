"""One rank: where it ran, and what the logs show of its last moments."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from postmortem.model.errors import Error
from postmortem.model.known import Known
from postmortem.model.observation import Observation
from postmortem.model.wait import Wait
from postmortem.normalise.line import Line
from postmortem.parse.frames import Frame
from postmortem.parse.holds import WAITS
from postmortem.parse.readings import Reading

_AT_ONCE = 2
"""Seconds. Ranks enter a call at different times, and a watchdog looks only ten times a second."""


class Step(NamedTuple):
    """The last of a run of steps, or of redraws of a bar."""

    at: Line
    number: int | None = None
    rank: int | None = None
    activity: str | None = None
    """The label of a bar that shows something other than training."""
    bar: bool = False
    advances: int = 1
    """How many different states the run showed."""
    readings: Sequence[Reading] = ()


class Exit(NamedTuple):
    """A process ended, by its launcher's or the shell's word, or by faulthandler's."""

    at: Line
    ranks: tuple[int, ...] = ()
    signal: str | None = None
    code: int | None = None
    time: datetime | None = None
    forced: bool = False
    """Whether its launcher had told it to."""
    of_launcher: bool = False
    """Whether the process was torchrun, which said why it gave up."""
    by_faulthandler: bool = False
    site: Frame | None = None


class Lag(NamedTuple):
    """A rank's own counters or dump show that it waits for nobody."""

    at: Line
    overtaken: bool = False
    """Whether it is stuck in a collective that its peers have finished. Otherwise it has nothing pending."""


@dataclass(slots=True, eq=False)
class Rank:
    number: int
    """Global."""
    host: Known[str] | None = None
    pid: int | None = None
    local_rank: int | None = None
    gpu: int | None = None
    bus_id: str | None = None

    printed: bool = False
    """Whether the logs hold any line of its own."""
    dumped: bool = False
    step: Step | None = None
    last_words: Line | None = None
    seen: Observation | None = None

    waits: list[Wait] = field(default_factory=list)
    """The earliest first. The others are queued behind it."""
    gave_up: Line | None = None
    """Its first timeout, or its watchdog's teardown."""
    may_wait: Line | None = None
    """A line that is cut off, or a dump signal that names it: it seems to have waited, though not in what."""
    lag: Lag | None = None
    signal: Line | None = None
    """Its report of a dump signal."""

    lost_peer: Line | None = None
    raised: Error | None = None
    """Its first exception that nothing caught."""
    finished: Line | None = None
    exit: Exit | None = None
    stopped: Line | None = None
    """Its launcher found it alive, and ended it."""
    grace: float | None = None
    """Seconds from the job's first timeout to this rank's end."""

    @property
    def stack(self) -> tuple[Frame, ...]:
        return self.seen.frames if self.seen else ()

    @property
    def is_victim(self) -> bool:
        return bool(self.waits or self.gave_up or self.lost_peer)

    @property
    def timed_out(self) -> bool:
        return bool(self.gave_up) or any(wait.timed_out for wait in self.waits)

    @property
    def seems_to_wait(self) -> bool:
        """One that aborted, and not on a dump signal, was most likely a waiter whose lines are hidden."""
        aborted = self.exit is not None and self.exit.signal == "SIGABRT" and not self.signal
        return self.is_victim or bool(self.may_wait or aborted or (self.seen and self.seen.hold in WAITS))

    @property
    def came_late(self) -> bool:
        return bool(self.waits) and all(wait.late for wait in self.waits)

    @property
    def ended_at_once(self) -> bool:
        """Whether it was ended so soon after the job's first timeout that it may not have got to print its own."""
        return self.grace is not None and self.grace <= _AT_ONCE and not self.dumped

    @property
    def showed_all_waits(self) -> bool:
        """Whether it left a dump, or is seen to have lived long enough for each of its groups to time out."""
        return self.dumped or (self.grace is not None and self.grace > _AT_ONCE)
