"""The signs from which the outcome is decided."""

from postmortem.model.attempt import Attempt
from postmortem.model.clock import earliest, precedes
from postmortem.model.logfile import Events, time_of
from postmortem.model.outcome import wording
from postmortem.normalise.line import Line
from postmortem.parse.events import ClosingError, Communicator, Exit, Launch, Timeout
from postmortem.parse.frames import distributed_call
from postmortem.parse.vocabulary import Role, read_op, role_of


def read(events: Events, attempt: Attempt) -> None:
    """Needs the attempt's errors, waits, exits, stops and pods."""
    outcome = attempt.outcome
    deaths = [exit_.at for exit_ in attempt.exits if exit_.code != 0]
    deaths += [error.at for error in attempt.errors if error.fate == "fatal"]
    deaths += _left_in_a_collective(attempt)
    waited = bool(attempt.waits or attempt.first_timeouts)
    outcome.died = bool(deaths or waited or attempt.stops or any(pod.fault for pod in attempt.pods))
    outcome.exited = not waited or any(exit_.code and not exit_.signal for exit_ in attempt.exits)
    times = [time for kind in (Timeout, Exit) for event in events.of(kind)[:1] if (time := time_of(event))]
    outcome.died_at = earliest(times) if times else None
    if attempt.stops and not waited and not attempt.connections:
        stop = attempt.stops[0].at
        outcome.stopped_alive = stop if all(precedes(stop, death) for death in deaths) else None
        outcome.first_seen = {wording(error.at): error.at for error in reversed(attempt.errors)}

    outcome.closing_errors = {error.at for error in events.of(ClosingError)}
    if attempt.errors or outcome.closing_errors:
        outcome.launches = _launches(events)
        outcome.set_up = {
            (line.at.file, line.at.writer.pid): line.at.order
            for line in events.of(Communicator)
            if line.stage == "COMPLETE" and line.at.writer.pid
        }


def _left_in_a_collective(attempt: Attempt) -> list[Line]:
    """A rank that a finished peer left in a collective other than a barrier has failed, even if it caught the error."""
    finished = {rank for _, rank in attempt.outcome.finishes}
    if not finished or None in finished:
        return []
    broken = {connection.at for connection in attempt.connections}
    errors = (each for each in attempt.errors if each.rank not in finished and not broken.isdisjoint(each.lines))
    calls = ((error.at, distributed_call(error.frames)) for error in errors if error.rank is not None)
    return [line for line, call in calls if call and role_of(read_op(call), None) not in (None, Role.BARRIER)]


def _launches(events: Events) -> dict[str, Line]:
    """Each file's first line that a launcher printed, or that srun labelled."""
    lines = [event.at for event in events.all if event.at.writer.task is not None or type(event) is Launch]
    return {line.file: line for line in reversed(lines)}
