"""Stops from outside: SLURM's, and signals to a launcher."""

from postmortem.model.attempt import Attempt, Stop
from postmortem.model.logfile import Events, time_of
from postmortem.parse.events import Cancelled, LauncherSignalled, NodeFailure
from postmortem.parse.vocabulary import StopReason, read_stop_reason
from postmortem.util.hostlists import short_host


def read(events: Events, attempt: Attempt) -> None:
    for node in events.of(NodeFailure):
        attempt.stops.append(Stop(node.at, StopReason.NODE_FAILURE.value, node.at.time, short_host(node.host)))
    for cancelled in events.of(Cancelled):
        reason = read_stop_reason(cancelled.reason)
        # For this reason alone the node that reports it is the one at fault.
        host = short_host(cancelled.host) if reason == StopReason.UNKILLABLE else None
        attempt.stops.append(Stop(cancelled.at, reason, time_of(cancelled), host))
    attempt.stops += (Stop(each.at, each.signal, each.at.time) for each in events.of(LauncherSignalled))
