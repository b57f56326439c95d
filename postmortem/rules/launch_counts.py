"""Members of a communicator that have launched different numbers of collectives, according to NCCL's RAS."""

from collections import Counter
from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.model.live import Dispute, Peer
from postmortem.rules.doubts import Doubt, Reason
from postmortem.rules.findings import UnequalLaunches
from postmortem.rules.standstill import standstill
from postmortem.rules.waitgraph import awaited


def launch_counts(attempt: Attempt) -> Iterator[UnequalLaunches]:
    """The few ranks that are behind the others, or else the few that are ahead.

    RAS lists the minority in both cases. Ranks that are ahead are the ones that wait, so they are not blamed.
    """
    ras = attempt.live.ras
    if not ras.disputes or attempt.live.advancing or (attempt.timeouts and awaited(attempt)):
        return
    stands = ras.reports > 1 or attempt.timeouts or attempt.idle or standstill(attempt).waiting
    doubts = () if stands else (Doubt(Reason.ONE_RAS_REPORT, "low"),)
    late = _furthest_behind(ras.behind)
    largest = max(each.ahead.size + sum(side.size for side in each.behind) for each in ras.disputes)
    if not late or 2 * len(late) > largest:
        dispute = min(ras.disputes, key=lambda each: each.ahead.size)
        lines = (dispute.ahead.at, dispute.behind[0].at, *(peer.at for peer in dispute.ahead.peers[:1]))
        yield UnequalLaunches(evidence=lines, doubts=doubts, dispute=dispute, peers=dispute.ahead.peers, ahead=True)
        return
    dispute = min((each for each in ras.disputes if _lacks(each, late[0])), key=lambda each: each.ahead.size)
    yield UnequalLaunches(
        evidence=(*(side.at for side in dispute.behind[:2]), dispute.ahead.at),
        ranks=tuple(sorted(peer.rank for peer in late if peer.rank is not None)),
        doubts=doubts,
        dispute=dispute,
        peers=tuple(late),
        ahead=False,
    )


def _furthest_behind(behind: list[Peer]) -> list[Peer]:
    """The peers that are behind in the most communicators.

    A stuck rank is behind in all its groups. A rank that waits for it is behind only in the later ones.
    """
    times = Counter(peer.identity for peer in behind)
    most = max(times.values(), default=0)
    return list({peer.identity: peer for peer in behind if times[peer.identity] == most}.values())


def _lacks(dispute: Dispute, peer: Peer) -> bool:
    return any(other.identity == peer.identity for side in dispute.behind for other in side.peers)
