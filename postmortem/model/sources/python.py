"""What Python printed: tracebacks, logged errors, and tensors at its prompt."""

from postmortem.model.attempt import Attempt, Copy
from postmortem.model.errors import Error
from postmortem.model.hosts import Hosts
from postmortem.model.identity import Roster
from postmortem.model.logfile import Events
from postmortem.parse.events import Message, Raised, TensorCopy


def read(events: Events, roster: Roster, hosts: Hosts, attempt: Attempt) -> None:
    read_errors(events, roster, hosts, attempt)
    attempt.copies = [Copy((c.at, c.shown), c.source, c.target, c.intact) for c in events.of(TensorCopy)]


def read_errors(events: Events, roster: Roster, hosts: Hosts, attempt: Attempt) -> None:
    for event in events.in_order(Raised, Message):
        rank = roster.rank_of(event)
        error = Error(event.at, "message", rank, hosts.of(event) if rank is None else None)
        if isinstance(event, Message):
            error.in_traceback, error.is_warning = event.in_traceback, event.is_warning
        elif isinstance(event, Raised):
            error.form, error.links, error.fate = "traceback", event.links, event.fate
        attempt.errors.append(error)
        if rank is not None and error.fate in ("fatal", "likely_fatal"):
            roster.rank(rank).raised = roster.rank(rank).raised or error
