"""Find the hosts whose clocks are off, and put their lines on the clock of the others.

One moment proves nothing, since a node may really start or end late. So it takes the same offset at several.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, partial
from statistics import median_low
from typing import NamedTuple

from postmortem.model.clock import SKEW, WIDEST_ZONES, zone_in
from postmortem.model.hosts import names_host
from postmortem.model.jobs import filenames
from postmortem.model.logfile import Events, LogFile, time_of
from postmortem.normalise.line import Line
from postmortem.normalise.times import seconds_between, set_back
from postmortem.parse.events import (
    Cancelled,
    DumpSignal,
    Event,
    Exit,
    GlooTimeout,
    Launch,
    LauncherSignalled,
    PeerError,
    Progress,
    Raised,
    Timeout,
    WorkerExit,
    WorldSize,
)
from postmortem.util.hostlists import short_host

_NUMBERS = re.compile(r"[\d.]+")
_ALIKE = 2 * SKEW
"""Seconds by which hosts may differ in starting, or in noticing one event."""
_LONGEST_PAUSE = 120
"""Seconds for which a job lives on after its first timeout."""

_Turn = Callable[[datetime | None], datetime | None]


class Offset(NamedTuple):
    files: tuple[str, ...]
    seconds: float
    """By which their clock is ahead of that of `reference`."""
    reference: str


@dataclass(eq=False)
class _Clock:
    """The logs that one host stamped."""

    host: str | None
    logs: list[LogFile]

    @cached_property
    def events(self) -> Events:
        return self.logs[0].events if len(self.logs) == 1 else Events(e for log in self.logs for e in log.events.all)

    @cached_property
    def steps(self) -> dict[tuple[object, ...], datetime]:
        """All ranks end a step together. Its wording tells the line at its end from one at its start."""
        stamped = ((step, step.at.time) for step in self.events.steps)
        return {(step.place, _NUMBERS.sub("", step.at.text[:80])): time for step, time in stamped if time}

    @cached_property
    def began(self) -> datetime | None:
        """The first stamp of a log that shows a start, unless that stamp is already of the end."""
        began = next((log.began for log in self.logs if log.events.has(Launch, WorldSize)), None)
        ends = (time for kind, time in self.moments.items() if kind is not Launch)
        return began if began and all(seconds_between(began, end) > SKEW for end in ends) else None

    @cached_property
    def moments(self) -> dict[type[Event], datetime]:
        """The first of each kind of event that comes to all nodes at about one time."""
        kinds = (Launch, Timeout, DumpSignal, Exit, LauncherSignalled, Cancelled)
        firsts = {kind: next(filter(None, map(time_of, self.events.of(kind))), None) for kind in kinds}
        return {kind: time for kind, time in firsts.items() if time}


def set_clocks(logs: list[LogFile], kernel_logs: list[LogFile]) -> tuple[list[Offset], list[LogFile]]:
    """Changes the times in one job's logs. Other jobs share the kernel logs, so of those it gives copies."""
    clocks = _clocks([log for log in logs if log.span]) if len(logs) > 1 else []
    if len(clocks) < 2 or not any(each.events.has(Progress, Timeout, GlooTimeout, PeerError) for each in clocks):
        return [], kernel_logs  # nodes that never met each wait for the others as long, whenever they start
    first = max(clocks, key=lambda clock: (bool(clock.steps), len(clock.moments)))
    longest_wait = max(clock.events.longest_wait for clock in clocks)
    ahead = {clock: offset for clock in clocks if (offset := _offset(first, clock, longest_wait)) is not None}
    usual = ahead.get(first, 0) if len(ahead) < 3 else median_low(ahead.values())
    reference = min(ahead, key=lambda clock: abs(ahead[clock] - usual), default=first)
    offsets = []
    for clock, offset in ahead.items():
        if _ALIKE < abs(seconds := offset - usual) < WIDEST_ZONES:
            zone = next((event.at.zone for event in reference.events.all if event.at.zone), "")
            earlier = partial(_earlier, seconds, any(each.events.in_leap_year for each in clocks))
            _turn_back(clock.events, earlier, zone)
            kernel_logs = [_turned_back(log, clock.host, earlier) for log in kernel_logs]
            offsets.append(Offset(tuple(log.file for log in clock.logs), seconds, reference.logs[0].file))
    return offsets, kernel_logs


def _clocks(logs: list[LogFile]) -> list[_Clock]:
    """A file goes with the others of its host, if it or a launcher's summary names just one."""
    placed = {exit_.rank: log.events.hosts for log in logs for exit_ in log.events.of(WorkerExit)}
    units: dict[str, list[LogFile]] = defaultdict(list)
    for log in logs:
        units[filenames.without_stream(log.file)].append(log)
    clocks: dict[str, _Clock] = {}
    for name, unit in units.items():
        hosts = {host for log in unit for host in log.events.hosts}
        hosts = hosts or {host for log in unit for rank in log.events.ranks for host in placed.get(rank, ())}
        if len(hosts) <= 1:  # else it holds the stamps of several clocks
            host = min(hosts, default=None)
            clocks.setdefault(host or name, _Clock(host, [])).logs += unit
    return list(clocks.values())


def _offset(reference: _Clock, clock: _Clock, longest_wait: float) -> float | None:
    """None if the logs do not show it."""
    steps = [seconds_between(reference.steps[key], time) for key, time in clock.steps.items() if key in reference.steps]
    usual = median_low(steps or [0])
    if sum(abs(each - usual) <= SKEW for each in steps) > max(2, len(steps) / 2):
        return usual
    shared = (kind for kind in clock.moments if kind in reference.moments)
    later = {kind: seconds_between(reference.moments[kind], clock.moments[kind]) for kind in shared}
    launch = later.pop(Launch, None)
    start = seconds_between(reference.began, clock.began) if reference.began and clock.began else None
    starts, since = [each for each in (launch, start) if each is not None], [*steps, *later.values()]
    if any(abs(each) <= SKEW for each in (*starts, *since)):
        return 0
    if confirmed := [each for each in since if any(abs(each - other) <= _ALIKE for other in starts)]:
        return confirmed[0]
    if launch is not None:
        return zone_in(launch) or None
    # No rank can be later than a timeout allows.
    return next((zone_in(each) for each in since if abs(each) > longest_wait + _LONGEST_PAUSE), None)


def _turn_back(events: Events, earlier: _Turn, zone: str) -> None:
    for line in set(_lines(events)):
        line.time, line.clock = earlier(line.time), earlier(line.clock)
        line.zone = line.zone and zone
    dated: list[WorkerExit | Cancelled] = [*events.of(WorkerExit), *events.of(Cancelled)]
    for event in dated:
        event.time = earlier(event.time)


def _lines(events: Events) -> Iterator[Line]:
    yield from (event.at for event in events.all)
    yield from (reading.at for run in events.of(Progress) for reading in run.readings)
    yield from (line for raised in events.of(Raised) for link in raised.links for line in link.lines)


def _turned_back(kernel_log: LogFile, host: str | None, earlier: _Turn) -> LogFile:
    """With the lines of this host changed, unless they state their zone."""
    events = list(map(copy, kernel_log.events.all))
    is_its_file = host is not None and names_host(kernel_log.file, host)
    for event in events:
        line = event.at
        if not line.zone and (is_its_file or (line.writer.host and short_host(line.writer.host) == host)):
            event.at = replace(line, time=earlier(line.time), clock=earlier(line.clock))
    return replace(kernel_log, events=Events(events))


def _earlier(seconds: float, in_leap_year: bool, time: datetime | None) -> datetime | None:
    return time and set_back(time, seconds, in_leap_year)
