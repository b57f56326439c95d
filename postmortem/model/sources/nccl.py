"""NCCL's own lines: its communicators, its reasons, and the connections that it or Gloo lost."""

from collections import defaultdict

from postmortem.model.attempt import Attempt, Connection, Setup
from postmortem.model.clock import precedes
from postmortem.model.hosts import Hosts
from postmortem.model.identity import Roster
from postmortem.model.known import Known
from postmortem.model.logfile import Events
from postmortem.parse.events import Communicator, CommunicatorError, NcclReason, PeerError, Progress, Timeout


def read(events: Events, roster: Roster, hosts: Hosts, attempt: Attempt) -> None:
    attempt.connections = [Connection(error.at, error.peer, hosts.of(error)) for error in events.of(PeerError)]
    errors = communicator_errors(events, roster)
    attempt.connections += [Connection(error.at) for error in errors]
    losses = [(roster.rank_of(events.tracebacks.get(error.at, error)), error.at) for error in events.of(PeerError)]
    losses += [(roster.rank_of_watchdog(error), error.at) for error in errors]
    for number, line in sorted(losses, key=lambda loss: -loss[1].order):
        if number is not None:
            roster.rank(number).lost_peer = line
    firsts = {reason.is_last: Known(reason.words, at=reason.at) for reason in reversed(events.of(NcclReason))}
    attempt.nccl_reasons = [firsts[is_last] for is_last in (True, False) if is_last in firsts]
    attempt.unfinished_setup = _unfinished_setup(events)


def communicator_errors(events: Events, roster: Roster) -> list[CommunicatorError]:
    """A blocking wait that times out aborts its communicator, which then reports an error. That is no news."""
    if not (errors := events.of(CommunicatorError)):
        return []
    timeouts = {roster.rank_of_watchdog(timeout): timeout.at for timeout in reversed(events.of(Timeout))}
    own = ((error, timeouts.get(roster.rank_of_watchdog(error))) for error in errors)
    return [error for error, timeout in own if not (timeout and precedes(timeout, error.at))]


def read_communicators(events: Events, roster: Roster) -> list[tuple[int, ...]]:
    """The members of each communicator whose init lines are all here.

    None if any was split, since from NCCL 2.25 those have no id: a subgroup would be taken for one that has.
    """
    places: dict[tuple[str, int], dict[int, int]] = defaultdict(dict)
    for line in events.of(Communicator):
        if line.comm_id is None and line.stage:
            return []
        if line.comm_id and (rank := roster.rank_of(line)) is not None:
            places[line.comm_id, line.size][line.group_rank] = rank
    whole = (ranks for (_, size), ranks in places.items() if len(ranks) == size)
    return list(dict.fromkeys(tuple(ranks[place] for place in sorted(ranks)) for ranks in whole))


def _unfinished_setup(events: Events) -> Setup | None:
    """The largest communicator that no member completed, if its `Init START` is its members' last word on any."""
    lines = events.of(Communicator)
    begun: dict[str, list[Communicator]] = defaultdict(list)
    for line in {(line.at.writer.host, line.at.writer.pid): line for line in lines}.values():
        if line.stage == "START" and line.comm_id:
            begun[line.comm_id].append(line)
    ended = {line.comm_id for line in lines if line.stage == "COMPLETE"} if begun else set()
    starts = max((starts for key, starts in begun.items() if key not in ended), key=len, default=[])
    if not starts or any(precedes(starts[-1].at, step.at) for step in events.of(Progress)):
        return None
    return Setup(starts[0].at, starts[0].size, frozenset(line.group_rank for line in starts))
