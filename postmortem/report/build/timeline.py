"""How far a job got, and when things happened."""

from datetime import datetime

from postmortem.model.build import Scene
from postmortem.model.logfile import Events, earliest, latest, time_of
from postmortem.normalise.line import Line
from postmortem.normalise.times import NO_YEAR, near
from postmortem.parse.events import Cancelled, Checkpoint, Exit, Progress
from postmortem.report.schema import Moment
from postmortem.util.ranges import name_ranks


def last_step(events: Events) -> int | None:
    """The furthest that any file's last step got. A bar counts only if no line gives a step."""
    steps = [event for event in events.of(Progress) if event.step is not None and event.activity is None]
    last_by_writer = {(e.at.file, e.at.writer, e.rank): e.step or 0 for e in [s for s in steps if not s.bar] or steps}
    return max(last_by_writer.values(), default=None)


def last_checkpoint(events: Events) -> str | None:
    return next((checkpoint.path for checkpoint in reversed(events.of(Checkpoint))), None)


def end_time(events: Events) -> datetime | None:
    """The last time in the logs, in the year NO_YEAR if no line names one."""
    times = events.times or list(filter(None, {event.at.clock for event in events.all}))
    dated = [time for time in times if time.year != NO_YEAR]
    return near(latest(times), latest(dated or times)) if times else None


def timeline(scene: Scene, fault: Line | None) -> list[Moment]:
    """From the last step to the teardown. `fault` is the line of a local first failure."""
    events = scene.events
    end = end_time(events)
    moments: list[tuple[datetime | None, str]] = []
    if timed := [step.at.time for step in events.of(Progress) if step.at.time and step.activity is None]:
        step = last_step(events)
        moments.append((latest(timed), "last step logged" if step is None else f"step {step} logged"))
    if fault:
        moments.append((fault.time, "first failure"))
    waits = scene.waits
    if entered := [wait.since for wait in waits if wait.since]:
        start = earliest(entered)
        first = next(wait for wait in waits if wait.since == start)
        moments.append((first.since, f"the first rank enters {first.label}"))
    if logged := [wait for wait in waits if wait.at.number]:
        times = [wait.at.time for wait in logged if wait.at.time]
        verb = "times out" if len({wait.rank for wait in logged}) == 1 else "time out"
        moments.append((earliest(times) if times else None, f"{name_ranks(wait.rank for wait in logged)} {verb}"))
    endings = [event for kind in (Exit, Cancelled) for event in events.of(kind)]
    if endings:
        times = [time for event in endings if (time := time_of(event))]
        moments.append((earliest(times) if times else None, "the launcher or scheduler ends the job"))

    dated = [(time and end and near(time, end), what) for time, what in moments]
    if all(time for time, _ in dated):
        dated.sort(key=lambda moment: moment[0] or datetime.min)
    return [Moment(time=_stamp(time) if time else None, what=what) for time, what in dated]


def _stamp(time: datetime) -> str:
    return f"{time:%m-%d %H:%M:%S}" if time.year == NO_YEAR else f"{time:%Y-%m-%d %H:%M:%S}"
