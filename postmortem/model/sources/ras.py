"""Who does not answer NCCL's RAS, and who has launched more or fewer collectives than its peers."""

from collections import Counter
from itertools import takewhile

from postmortem.model.attempt import Attempt
from postmortem.model.identity import Roster
from postmortem.model.known import fact
from postmortem.model.live import Dispute, Launches, Peer, Ras
from postmortem.model.logfile import Events
from postmortem.parse.events import RasCommunicator, RasMember, RasReport, Tally


def read(events: Events, roster: Roster, attempt: Attempt) -> None:
    """On a shared node another job may have answered, so a report of another size is left out."""
    world = fact(attempt.world_size)
    reports = [report for report in events.of(RasReport) if None in (world, report.size) or report.size == world]
    reports = [report for report in reports if report.is_whole] or reports
    if not reports:
        return
    last = reports[-1]
    agreeing = len(list(takewhile(lambda report: _counts(report) == _counts(last), reversed(reports))))
    if len(reports) > 1 and agreeing == 1 and not _missing(last):
        attempt.live.advancing = True
        return
    peers = _Peers(last, roster, world or last.size)
    disputes = [
        Dispute(op, peers.launches(ordered[0]), tuple(map(peers.launches, ordered[1:])))
        for communicator in last.communicators
        for op, tallies in communicator.launches.items()
        if len(ordered := sorted(tallies, key=lambda tally: -tally.launches)) > 1
    ]
    attempt.live.ras = Ras(agreeing, _unresponsive(last, peers), disputes)


def _counts(report: RasReport) -> set[tuple[str, str, int]]:
    listed = ((each.hash, op, tallies) for each in report.communicators for op, tallies in each.launches.items())
    return {(name, op, tally.launches) for name, op, tallies in listed for tally in tallies}


def _missing(report: RasReport) -> list[RasMember]:
    return [*report.unresponsive, *(member for each in report.communicators for member in each.missing)]


class _Peers:
    """Global ranks: by a pid that the job shows only once, or by a communicator that spans the world."""

    def __init__(self, report: RasReport, roster: Roster, world: int | None) -> None:
        pids = Counter(rank.pid for rank in roster.ranks.values())
        self._by_pid = {rank.pid: rank.number for rank in roster.ranks.values() if rank.pid and pids[rank.pid] == 1}
        if len(self._by_pid) != world:
            self._by_pid = {}  # a process of a host that was not seen may have the same pid
        self._ranks = {
            _identity(member): member.rank
            for communicator in report.communicators
            if world and 2 * _least_size(communicator) > world  # the groups of a mesh divide it
            for member in _members(communicator)
        }

    def peer(self, member: RasMember) -> Peer:
        rank = self._by_pid.get(member.pid or 0, self._ranks.get(_identity(member)))
        return Peer(member.at, rank, member.host, member.pid, member.is_dead)

    def launches(self, tally: Tally) -> Launches:
        return Launches(tally.at, tally.launches, tally.ranks, tuple(map(self.peer, tally.members)))


def _identity(member: RasMember) -> object:
    return (member.host, member.pid) if member.pid else member


def _members(communicator: RasCommunicator) -> list[RasMember]:
    tallies = (tally for each in communicator.launches.values() for tally in each)
    return [*communicator.missing, *(member for tally in tallies for member in tally.members)]


def _least_size(communicator: RasCommunicator) -> int:
    counted = (sum(tally.ranks for tally in tallies) for tallies in communicator.launches.values())
    return max([communicator.size or 0, *counted, *((member.rank or 0) + 1 for member in _members(communicator))])


def _unresponsive(report: RasReport, peers: _Peers) -> list[Peer]:
    """Up to NCCL 2.25 the text lists processes without ranks, and ranks without processes."""
    found: dict[object, Peer] = {}
    for peer in map(peers.peer, _missing(report)):
        if peer.pid or peer.rank is not None:
            found.setdefault(peer.identity, peer)
    ranks_only = [peer for peer in found.values() if not peer.pid]
    processes_only = [peer for peer in found.values() if peer.rank is None]
    if len(ranks_only) == len(processes_only) == 1 == len(found) - 1:
        return [processes_only[0]._replace(rank=ranks_only[0].rank)]
    return [peer for peer in found.values() if peer.rank is not None] if ranks_only else list(found.values())
