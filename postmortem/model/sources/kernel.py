"""Tie the kernel's Xid and OOM-killer lines to ranks. A kernel log outlives jobs, so old lines are ignored."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePath

from postmortem.model.build import Scene
from postmortem.model.identity import Process, short_host
from postmortem.model.logfile import earliest, latest, time_of
from postmortem.normalise.times import seconds_between
from postmortem.parse.events import Event, KernelEvent, OomKill, Progress, Raised, Xid
from postmortem.rules.findings import Confidence, Finding, GpuFault, MemoryKill

_SLACK = 120
"""Seconds by which a kernel line may lie outside the time in which the job failed."""
_LONGEST_TIMEOUT = 3600


@dataclass(frozen=True)
class _Window:
    """From the job's last sign of health to its last line."""

    start: datetime
    end: datetime

    def holds(self, time: datetime, lead: float) -> bool:
        return seconds_between(time, self.start) < _SLACK + lead and seconds_between(self.end, time) < _SLACK


def relevant(scene: Scene, kernel_events: list[Event]) -> list[Event]:
    """The events of kernel logs that are not known to be of another time or host."""
    if not kernel_events:
        return []
    window, hosts = _window(scene), scene.roster.hosts()
    all_hosts_known = sum(map(len, hosts.values())) == scene.roster.world_size
    lead = 0 if any(wait.since for wait in scene.waits) or _timed_steps(scene) else _LONGEST_TIMEOUT

    def fits(event: Event) -> bool:
        host = _host(event, scene)
        elsewhere = all_hosts_known and host is not None and host not in hosts
        return not elsewhere and not (window and event.at.time and not window.holds(event.at.time, lead))

    return list(filter(fits, kernel_events))


def kernel_faults(scene: Scene, events: list[Event]) -> Iterator[Finding]:
    window = _window(scene) if events else None
    has_logs = bool(scene.lives) or scene.events.has(Raised, Progress)
    for event in events:
        if not isinstance(event, Xid | OomKill):
            continue
        host = _host(event, scene)
        process = _process(scene, event, host)
        dated = bool(event.at.time and window)
        confidence: Confidence = "high" if dated or not has_logs or (process and process.pid == event.pid) else "medium"
        ranks = (process.rank,) if process else ()
        hosts = (host,) if host and not process else ()
        doubt = () if confidence == "high" else ("Nothing dates the kernel's line: it may be older than this job.",)
        if isinstance(event, Xid):
            yield GpuFault(
                evidence=(event.at,), ranks=ranks, hosts=hosts, confidence=confidence, reasoning=doubt,
                code=event.code, bus_id=event.bus_id,
            )  # fmt: skip
        else:
            yield MemoryKill(
                evidence=(event.at,), ranks=ranks, hosts=hosts, confidence=confidence, reasoning=doubt, name=event.name
            )


def _timed_steps(scene: Scene) -> list[datetime]:
    return [step.at.time for step in scene.events.of(Progress) if step.at.time]


def _window(scene: Scene) -> _Window | None:
    times = [time for event in scene.events.all if not isinstance(event, KernelEvent) and (time := time_of(event))]
    if not times:
        return None
    issued = [wait.since for wait in scene.waits if wait.since]
    healthy = [earliest(issued)] if issued else _timed_steps(scene)
    return _Window(latest(healthy) if healthy else earliest(times), latest(times))


def _host(event: Event, scene: Scene) -> str | None:
    """dmesg names no host, but the file that it was saved to may."""
    if event.at.writer.host:
        return short_host(event.at.writer.host)
    name = "/".join(PurePath(event.at.file).parts[-2:])
    return max((host for host in scene.roster.hosts() if host in name), key=len, default=None)


def _process(scene: Scene, event: Xid | OomKill, host: str | None) -> Process | None:
    there = [process for process in scene.roster.processes.values() if host is None or process.host in (host, None)]
    by_pid = [process for process in there if event.pid and process.pid == event.pid]
    by_bus = [process for process in there if isinstance(event, Xid) and process.bus_id == event.bus_id]
    return next((found[0] for found in (by_pid, by_bus) if len(found) == 1), None)
