"""From the last step to the teardown."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from postmortem.knowledge.names import name_call
from postmortem.model.attempt import Attempt
from postmortem.model.clock import earliest, latest
from postmortem.normalise.line import Line
from postmortem.normalise.times import NO_YEAR, near, seconds_from
from postmortem.report.schema import Moment
from postmortem.util.ranges import name_ranks


def timeline(attempt: Attempt, fault: Line | None) -> list[Moment]:
    """`fault` is the line of a local first failure. Moments without a time keep their usual places."""
    moments = list(_moments(attempt, fault))
    if not (end := attempt.ended):
        return [Moment(time=None, what=what) for _, what in moments]
    timed = sorted(((time, what) for time, what in moments if time), key=lambda moment: seconds_from(end, moment[0]))
    in_order = (Moment(time=_stamp(time, end), what=what) for time, what in timed)
    return [next(in_order) if time else Moment(time=None, what=what) for time, what in moments]


def _moments(attempt: Attempt, fault: Line | None) -> Iterator[tuple[datetime | None, str]]:
    if fault and attempt.nan and attempt.nan.first.at is fault:
        yield fault.time, "first NaN"
        fault = None
    if timed := [step.at.time for step in attempt.steps if step.at.time and step.activity is None]:
        yield latest(timed), "last step logged" if attempt.last_step is None else f"step {attempt.last_step} logged"
    if fault:
        yield fault.time, "first failure"
    if start := _first(wait.since for wait in attempt.waits):
        yield start, f"the first rank enters {name_call(next(w for w in attempt.waits if w.since == start))}"
    if timeouts := [wait for wait in attempt.waits if wait.timed_out and not wait.late]:
        ranks = {wait.rank for wait in timeouts}
        yield _first(w.at.time for w in timeouts), f"{name_ranks(ranks)} {'times' if len(ranks) == 1 else 'time'} out"
    if exits := [exit_ for exit_ in attempt.exits if not exit_.forced and exit_.signal != "SIGTERM"]:
        yield _first(exit_.time for exit_ in exits), "the first process is reported dead"
    if attempt.stops:
        yield _first(stop.time for stop in attempt.stops), "the scheduler or a signal stops the job"


def _first(times: Iterable[datetime | None]) -> datetime | None:
    known = list(filter(None, times))
    return earliest(known) if known else None


def _stamp(time: datetime, end: datetime) -> str:
    return f"{time:%m-%d %H:%M:%S}" if time.year == NO_YEAR == end.year else f"{near(time, end):%Y-%m-%d %H:%M:%S}"
