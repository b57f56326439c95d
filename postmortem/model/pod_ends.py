"""Which of a pod's statuses tells how it ended in one attempt. A status outlives its container's logs."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from postmortem.model.attempt import Attempt
from postmortem.model.clock import latest, time_in
from postmortem.model.listing import Listed
from postmortem.model.pod import End
from postmortem.normalise.times import seconds_between
from postmortem.parse.pods import Fault, Status

_AT_ONCE = 60
"""Seconds within which a container's end is reported, and its peers stop logging steps."""
_GRACE = 600
"""The same for a pod that is told to go, and may take its time."""
_LONGEST_WAIT = 2 * 3600
_KILLED = 137
_ANY_ZONE = 15 * 3600
_LESS_THAN_A_ZONE = 55 * 60


def ends_of(pod: Listed) -> Iterator[tuple[End, Status]]:
    """The most telling first."""
    trainer, state = pod.trainer, pod.trainer.state
    own = [status for status in pod.statuses if status.fault and not _is_about_a_sidecar(status, pod)]
    first_times = {each.fault: each.time for each in sorted(own, key=lambda s: s.time or datetime.max, reverse=True)}
    for status in sorted(own, key=lambda each: (each.fault is Fault.DISRUPTED, each.is_event, not each.message)):
        is_past = status.is_event and (pod.is_well or bool(trainer.restarts))
        times = [first_times[status.fault], state.time if state and not is_past else None]
        if status.fault is not Fault.DISRUPTED or not (state and state.fault is Fault.OOM_KILLED):
            yield _end(status, min(filter(None, times), default=None), is_past=is_past), status
    if init := pod.blocking_init and pod.blocking_init.state:
        yield replace(_end(init, None), fault=Fault.NOT_STARTED, reason=f"Init:{init.reason}"), init
    has_run_again = state is not None and state.reason != "CrashLoopBackOff"
    for status in filter(None, [*reversed(pod.earlier_states), None if trainer.is_init else state]):
        if status.is_failure:
            end = _end(status, status.time, is_past=has_run_again and status is not state)
            yield replace(end, may_be_a_sidecar=pod.may_be_a_sidecar and end.fault is Fault.OOM_KILLED), status
    if not state:
        yield from ((_end(status, None), status) for status in pod.statuses if status.reason == "Failed")


def _is_about_a_sidecar(status: Status, pod: Listed) -> bool:
    return status.fault is Fault.PROBE and bool(pod.trainer.name) and f" {pod.trainer.name} " not in status.message


def _end(status: Status, time: datetime | None, *, is_past: bool = False) -> End:
    """A status is printed after the fact, wherever it stands in a paste."""
    at = replace(status.at, time=time, clock=time, zone="Z" if time else "", order=sys.maxsize)
    return End(at, status.fault, status.reason, status.message, status.code, is_past)


@dataclass
class Period:
    """An attempt in time. Stamps without a zone are taken for UTC, as a container's are unless it sets TZ."""

    attempt: Attempt
    last_line: datetime | None
    is_first: bool
    is_final: bool

    def end_of(self, pod: Listed, ranks: frozenset[int], *, is_replaced: bool) -> End | None:
        if is_replaced and not self._shows_trouble:
            return None
        ends = ((replace(end, is_past=end.is_past or is_replaced), status) for end, status in ends_of(pod))
        fitting = [end for end, status in ends if self._may_matter(end, pod) and self._holds(end, status)]
        if not (end := min(fitting, key=lambda end: (not end.fault, end.reason == "CrashLoopBackOff"), default=None)):
            return None
        return replace(end, is_undated=end.is_past and not self._is_dated(end), came_late=self._came_late(end, ranks))

    def _may_matter(self, end: End, pod: Listed) -> bool:
        """What a pod got over says little, unless the logs show trouble or the container's own state tells of it."""
        if not (end.is_past or end.may_be_a_sidecar or end.reason == "NodeNotReady"):
            return True
        if self.attempt.outcome.finishes:
            return False
        has_completed = pod.trainer.state is not None and pod.trainer.state.reason == "Completed"
        if has_completed or end.reason == "NodeNotReady":
            return self._shows_trouble
        return self._shows_trouble or not pod.is_well or end.fault in (None, Fault.OOM_KILLED) or bool(end.at.time)

    def _holds(self, end: End, status: Status) -> bool:
        """Whether the container ran in this attempt, and the job did not go on without it."""
        slack = 0 if self._has_zones or end.is_past else _ANY_ZONE
        if _is_after(status.started, self.last_line, by=slack + _AT_ONCE):
            return False
        if _is_after(self._last_step, end.at.time, by=slack + (_GRACE if status.code is None else _AT_ONCE)):
            return False
        if _is_after(self.last_line, end.at.time, by=slack + _LONGEST_WAIT) and end.is_past:
            return False
        if self.is_final:
            # After a kill, a restart that never gets to train fails because of it. After an error, it has its own.
            return self.is_first or not end.is_past or bool(end.fault and self._is_dated(end))
        if status.started:
            return _is_after(self.last_line, status.started, by=0)
        return _is_after(self.last_line, end.at.time, by=-_AT_ONCE)

    def _is_dated(self, end: End) -> bool:
        """Whether it would show if the job had gone on after it."""
        if not (self.attempt.steps or self._shows_trouble):
            return True
        return bool(end.at.time and (self._last_step if self.attempt.steps else self.last_line))

    def _came_late(self, end: End, ranks: frozenset[int]) -> bool:
        """A lost node is noticed minutes later, and a container may outlive a child that was OOMKilled."""
        if end.fault is Fault.NOT_STARTED:
            return bool(self.attempt.steps)
        if end.fault is Fault.NODE_LOST and end.reason != "NodeNotReady":
            return False
        if end.fault is Fault.OOM_KILLED and end.code not in (None, _KILLED):
            return False
        if ranks and all(self.attempt.rank(number).timed_out for number in ranks) and not end.is_past:
            return True
        gaps = (seconds_between(time, end.at.time) for time in self._failure_times if end.at.time)
        return any(gap > _AT_ONCE and (self._has_zones or gap < _LESS_THAN_A_ZONE) for gap in gaps)

    @cached_property
    def _failure_times(self) -> set[datetime]:
        """Of timeouts and fatal errors, but not of the loss of a peer."""
        attempt = self.attempt
        raised = (rank.raised.at for rank in attempt.ranks.values() if rank.raised and not rank.lost_peer)
        return {time for line in (*attempt.first_timeouts.values(), *raised) if (time := time_in("Z", line))}

    @cached_property
    def _shows_trouble(self) -> bool:
        attempt = self.attempt
        raised = any(error.fate in ("fatal", "likely_fatal") for error in attempt.errors)
        return bool(raised or attempt.timeouts or attempt.connections or attempt.exits or attempt.stops)

    @cached_property
    def _last_step(self) -> datetime | None:
        times = [time for step in self.attempt.steps if (time := time_in("Z", step.at))]
        return latest(times) if times else None

    @cached_property
    def _has_zones(self) -> bool:
        return any(step.at.zone for step in self.attempt.steps)


def _is_after(time: datetime | None, other: datetime | None, *, by: float) -> bool:
    return bool(time and other and seconds_between(other, time) > by)
