"""One log's events."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, TypeVar

from postmortem.model.clock import SKEW, earliest, latest
from postmortem.normalise.line import Line
from postmortem.normalise.times import seconds_between, shows_leap_year
from postmortem.parse.events import (
    Cancelled,
    ClosingError,
    Event,
    FlightRecorderDump,
    GlooTimeout,
    KernelEvent,
    LastLine,
    LastWords,
    Launch,
    Message,
    OtherOutput,
    Progress,
    Raised,
    Remark,
    Timeout,
    WorkerExit,
)
from postmortem.parse.readings import Reading
from postmortem.util.hostlists import short_host

E = TypeVar("E", bound=Event)


class Events:
    """Events in the order of their files, indexed by class."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.all = list(events)
        self._by_class: dict[type[Event], list[Event]] = defaultdict(list)
        self._by_kind: dict[type[Event], list[Any]] = {}
        for event in self.all:
            self._by_class[type(event)].append(event)

    @property
    def classes(self) -> set[type[Event]]:
        return set(self._by_class)

    def of(self, kind: type[E]) -> list[E]:
        """The list is shared: do not change it."""
        if kind not in self._by_kind:
            classes = (events for class_, events in self._by_class.items() if issubclass(class_, kind))
            self._by_kind[kind] = list(chain.from_iterable(classes))
        return self._by_kind[kind]

    def in_order(self, *kinds: type[Event]) -> list[Event]:
        """Those of several classes, in the order of their files."""
        return [event for event in self.all if type(event) in kinds] if self.has(*kinds) else []

    @cached_property
    def tracebacks(self) -> dict[Line, Raised]:
        """By the lines of their messages."""
        return {line: raised for raised in self.of(Raised) for link in raised.links for line in link.lines}

    def exactly(self, kind: type[Event]) -> list[Event]:
        """Without those of its subclasses."""
        return self._by_class.get(kind, [])

    @cached_property
    def times(self) -> list[datetime]:
        """The different times at which the events say that they happened."""
        stated = [*(exit_.time for exit_ in self.of(WorkerExit)), *(stop.time for stop in self.of(Cancelled))]
        return list(filter(None, dict.fromkeys([event.at.time for event in self.all] + stated)))

    @cached_property
    def in_leap_year(self) -> bool:
        return any(map(shows_leap_year, self.times))

    @cached_property
    def ranks(self) -> frozenset[int]:
        """Those that print here, or of which a line speaks."""
        named = {event.at.writer.rank for event in self.all} | {event.rank for event in self.all}
        return frozenset(rank for rank in named if rank is not None)

    @cached_property
    def hosts(self) -> frozenset[str]:
        """Those on which the lines say that processes ran."""
        named = {event.at.writer.host for event in self.all} | {exit_.host for exit_ in self.of(WorkerExit)}
        return frozenset(short_host(host) for host in named if host and host != "localhost")

    @cached_property
    def longest_wait(self) -> float:
        """In seconds, of the timeouts that struck."""
        limits = [each.work.timeout_ms for each in self.of(Timeout) if each.work]
        return max(filter(None, [*limits, *(each.timeout_ms for each in self.of(GlooTimeout))]), default=0) / 1000

    @cached_property
    def steps(self) -> list[Reading]:
        """The numbered steps of training that the scan kept."""
        runs = (run for run in self.of(Progress) if run.activity is None)
        return [reading for run in runs for reading in run.readings if reading.step is not None]

    @cached_property
    def are_overwritten(self) -> bool:
        """Nodes that share a file without append mode overwrite it: records start inside others, out of order."""
        if not any(event.at.spliced for event in self.all):
            return False
        times = [event.at.time for event in self.all if event.at.time and event.at.level]
        return any(seconds_between(later, earlier) > SKEW for earlier, later in pairwise(times))

    def has(self, *kinds: type[Event]) -> bool:
        return any(issubclass(class_, kinds) for class_ in self._by_class)


@dataclass(frozen=True)
class LogFile:
    file: str
    events: Events
    modified: float | None = None
    skimmed: bool = False
    """Whether the scan passed over stretches that hold no cue."""
    began: datetime | None = None
    """Its first time stamp, on whatever line."""
    rotated: tuple[str, ...] = ()
    """The older parts of this log, oldest first. `events` holds theirs too."""

    def summarise(self) -> "LogFile":
        """Work out now what is asked of every log later, so that a worker does it and not the process that waits."""
        _ = self.span, self.events.hosts, self.events.longest_wait, self.events.are_overwritten
        return self

    @property
    def files(self) -> tuple[str, ...]:
        return *self.rotated, self.file

    @cached_property
    def span(self) -> tuple[datetime, datetime] | None:
        times = self.events.times
        return (earliest(times), latest(times)) if times else None

    @property
    def launched(self) -> datetime | None:
        """When its launcher started. If that line has no stamp, as in many releases, the first that has one tells."""
        return next((launch.at.time or self.began for launch in self.events.of(Launch)), None)

    @property
    def is_kernel_log(self) -> bool:
        kinds = self.events.classes - {Message, LastLine, LastWords, OtherOutput, ClosingError, Remark}
        return bool(kinds) and all(issubclass(kind, KernelEvent) for kind in kinds)

    @property
    def is_dump(self) -> bool:
        return bool(self.events.of(FlightRecorderDump))


def time_of(event: Event) -> datetime | None:
    """When an event says that it happened."""
    return (event.time if isinstance(event, WorkerExit | Cancelled) else None) or event.at.time
