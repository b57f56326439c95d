"""Split a job at its restarts, and where another run was appended to the same file."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from postmortem.model.clock import SKEW, is_clearly_before, seconds_apart
from postmortem.model.jobs.concatenation import concatenated_parts
from postmortem.model.logfile import Events, LogFile, time_of
from postmortem.normalise.times import seconds_between
from postmortem.parse.events import (
    Cancelled,
    Communicator,
    Event,
    Exit,
    LastLine,
    LastWords,
    Launch,
    LauncherSignalled,
    LaunchShape,
    OtherOutput,
    Progress,
    Raised,
    Remark,
    Restart,
    Timeout,
    WorkerExit,
    WorkerStopped,
    WorldSize,
    classes_of,
)  # fmt: skip

_ATTEMPT_FOLDER = re.compile(r"(.*/|)attempt_(\d+)/")
_FIRST_TURNING_POINTS = classes_of(Launch, Restart, Progress, Raised, Exit, Timeout, Cancelled, LauncherSignalled)
_TURNING_POINTS = _FIRST_TURNING_POINTS | {Communicator}
_ENDS = classes_of(Exit, Cancelled)
_DEATHS = _ENDS | {Timeout, LauncherSignalled}
_OF_A_START = {Restart, Launch, LaunchShape, WorldSize, WorkerStopped, Remark, LastLine, LastWords, OtherOutput}
_GRACE = 120
"""Seconds for which the ranks of a cancelled job may go on, and its teardown may last."""
_AT_ONCE = 45
"""Seconds within which SLURM ends all steps of a job: it looks at time limits twice a minute."""
_BUFFERED_LINES = 300
"""More than the 8 kB that a dying process flushes after its traceback."""
_FIRST_STEPS = 10
"""Of a bar that has had fewer redraws, only the last are kept."""
_LONG_AFTER = 40 * 60
"""Seconds after a cancellation beyond which no process of that attempt is left to print."""


def split_attempts(logs: list[LogFile]) -> list[Events]:
    """A job's attempts, oldest first. Files are lined up from their ends: each ends in the final attempt."""
    last_folder: dict[str, int] = defaultdict(int)
    folders = {t.file: found for t in logs if (found := _ATTEMPT_FOLDER.match(t.file))}
    for folder in folders.values():
        last_folder[folder[1]] = max(last_folder[folder[1]], int(folder[2]))

    from_end: dict[int, list[Event]] = defaultdict(list)
    for log in sorted(logs, key=lambda log: log.file):
        found = folders.get(log.file)
        later = last_folder[found[1]] - int(found[2]) if found else 0
        if log.events.are_overwritten:  # its order means nothing
            from_end[later] += log.events.all
            continue
        for part in concatenated_parts(log.events):
            for age, events in enumerate(reversed(_split_file(part)), later):
                from_end[age] += events
    attempts = [Events(from_end[age]) for age in sorted(from_end, reverse=True)] or [Events([])]
    return attempts[:-1] if len(attempts) > 1 and _has_barely_begun(attempts[-1]) else attempts


def _has_barely_begun(attempt: Events) -> bool:
    """The logs end as torchrun restarts its workers, so the failure before that is their last word."""
    return attempt.has(Restart) and attempt.classes <= _OF_A_START


def _split_file(events: list[Event]) -> list[list[Event]]:
    attempts = [_Run()]
    ends = [event for event in events if type(event) in _ENDS]
    summarised = {end.pid for end in ends if isinstance(end, WorkerExit) and end.in_summary}
    last_exit = max((end.at.order for end in ends), default=-1)
    for event in events:
        current = attempts[-1]
        if len(attempts) == 1 and type(event) not in (_TURNING_POINTS if current.death else _FIRST_TURNING_POINTS):
            current.events.append(event)
            continue
        if (end := current.end_before(event, summarised, nothing_dies_later=event.at.order > last_exit)) is not None:
            attempts[-1:] = _Run(current.events[:end]), _Run(current.events[end:])
        if len(attempts) > 1 and _is_late_output(event, attempts[-2].events):
            attempts[-2].events.append(event)
        else:
            attempts[-1].add(event)
    if len(attempts) == 1:
        return [events] if events else []
    return [sorted(run.events, key=lambda event: event.at.order) for run in attempts if run.events]


@dataclass
class _Run:
    """One attempt's part of a file, as far as it has been read."""

    events: list[Event] = field(default_factory=list)
    death: Event | None = None
    trained: bool = False
    reported: dict[object, tuple[int, WorkerExit]] = field(default_factory=dict)
    """How far into it each of torchrun's agents reported a failed worker, and that report."""

    def add(self, event: Event) -> None:
        self.events.append(event)
        self.trained |= isinstance(event, Progress) and event.activity is None
        if _is_death(event) and (time_of(event) or not self.death or isinstance(event, Exit)):
            self.death = event
        if isinstance(event, WorkerExit) and (agent := _agent_of(event)) is not None:
            self.reported[agent] = len(self.events), event

    def end_before(self, event: Event, summarised: set[int | None], *, nothing_dies_later: bool) -> int | None:
        """How many of its events are its own, if this one belongs to the next attempt.

        `summarised` are the pids in the summaries that agents print when they give up.
        """
        death, length = self.death, len(self.events)
        if isinstance(event, Launch):
            return length if self.trained or (death and _is_relaunch(death, event)) else None
        if isinstance(event, Restart):
            return length if death or self.trained else None
        if (agent := _agent_of(event)) in self.reported:
            end, report = self.reported[agent]
            # One that gave up restarts nothing. In containers, another host's agent has the same pid.
            return None if report.pid in summarised and abs(seconds_apart(report.at, event.at) or 0) < _GRACE else end
        is_next = death and (
            _is_another_jobs_end(event, self.events)
            or _shows_new_life(death, event, nothing_dies_later=nothing_dies_later)
        )
        return _after_teardown(self.events) if is_next else None


def _is_death(event: Event) -> bool:
    return type(event) in _DEATHS or (isinstance(event, Raised) and event.fate == "fatal")


def _agent_of(event: Event) -> object | None:
    """The torchrun agent that reports a failed worker here. It does so once an attempt."""
    if isinstance(event, WorkerExit) and event.pid and event.local_rank is not None and not event.in_summary:
        return (event.at.logger, event.at.writer) if event.at.logger else None
    return None


def _is_relaunch(death: Event, launch: Launch) -> bool:
    """A slow node's launcher may start only after a quick node's has failed."""
    return death.at.writer.task in (None, launch.at.writer.task) or launch.at.writer.task is None


def _is_another_jobs_end(event: Event, earlier: list[Event]) -> bool:
    """The components of a heterogeneous job have ids of their own, but end together."""
    ends = (end for end in reversed(earlier) if isinstance(end, Cancelled))
    if not isinstance(event, Cancelled) or (last := next(ends, event)).job == event.job:
        return False
    return not (last.time and event.time) or abs(seconds_between(last.time, event.time)) > _AT_ONCE


def _shows_new_life(death: Event, event: Event, *, nothing_dies_later: bool) -> bool:
    """Training after a death is a new attempt, unless it is output that the dying flushed from their buffers."""
    died, now = time_of(death) or death.at.clock, event.at.time
    age = seconds_between(died, now) if died and now else None
    if isinstance(death, Cancelled) and age is not None and age > _LONG_AFTER:
        return True
    if isinstance(event, Communicator):
        return event.stage == "START" and isinstance(death, WorkerExit | Cancelled) and not event.group_rank
    if not isinstance(event, Progress) or event.activity or event.advances < 2:
        return False
    if _is_new_bar(event, after=time_of(death)):
        return True
    if age is not None and time_of(death):
        return age > (SKEW if isinstance(death, Exit) else _GRACE)
    if isinstance(death, WorkerExit) and not death.in_summary and death.pid:
        return nothing_dies_later
    if isinstance(death, Raised):
        return nothing_dies_later and event.advances > 20 and event.at.order - death.at.order > _BUFFERED_LINES
    return isinstance(death, Exit | Cancelled) and event.bar and event.advances > 5


def _is_new_bar(event: Progress, after: datetime | None) -> bool:
    """A bar has no stamps, but one that starts anew below lines of a later time is another run's."""
    starts = event.bar and event.readings and (event.readings[0].step or 0) < _FIRST_STEPS
    return bool(starts) and is_clearly_before(after, event.at.clock)


def _after_teardown(events: list[Event]) -> int:
    last = next(event.at for event in reversed(events) if _is_death(event) or isinstance(event, WorkerStopped))
    return 1 + max(index for index, event in enumerate(events) if event.at is last)


def _is_late_output(event: Event, earlier: list[Event]) -> bool:
    """Whether an event that stands after a restart was stamped before it."""
    if isinstance(event, Launch) or not event.at.time:
        return False
    ended = next((time_of(last) for last in reversed(earlier[-200:]) if isinstance(last, Exit) and time_of(last)), None)
    return ended is not None and -3600 < seconds_between(ended, event.at.time) < 0
