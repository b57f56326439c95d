"""Ranks lost their connections, and nothing shows why. The rank that lost none was the first to go."""

from collections import defaultdict
from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.model.clock import earliest
from postmortem.model.known import fact
from postmortem.normalise.line import Line
from postmortem.rules.doubts import Doubt, Reason
from postmortem.rules.findings import LostPeer
from postmortem.util.hostlists import short_host

_LOOPBACK = ("127.", "::1", "localhost")


def lost_peer(attempt: Attempt) -> Iterator[LostPeer]:
    if not attempt.connections:
        return
    peer, lines = _common_peer(attempt)
    gone = _gone_first(attempt)
    named = [connection.at for connection in attempt.connections[:1] if connection.peer]
    yield LostPeer(
        evidence=tuple(dict.fromkeys([*lines, first_loss(attempt), *named])),
        ranks=gone,
        hosts=(short_host(peer),) if peer and (short_host(peer) in attempt.hosts or peer[0].isdigit()) else (),
        doubts=(Doubt(Reason.BY_ELIMINATION) if peer or gone else Doubt(Reason.NOBODY_SINGLED_OUT, "low"),),
        peer=peer,
    )


def first_loss(attempt: Attempt) -> Line:
    lines = [connection.at for connection in attempt.connections]
    times = [line.time for line in lines if line.time]
    start = earliest(times) if times else None
    return next(line for line in lines if line.time == start)


def _gone_first(attempt: Attempt) -> tuple[int, ...]:
    """The one rank that neither lost a connection nor was stopped, if all ranks are accounted for."""
    ranks = attempt.ranks.values()
    quiet = tuple(rank.number for rank in ranks if not (rank.is_victim or rank.stopped))
    is_whole = len(ranks) == fact(attempt.world_size) and not attempt.gaps.overwritten
    return quiet if is_whole and len(quiet) == 1 and sum(rank.is_victim for rank in ranks) > 1 else ()


def _common_peer(attempt: Attempt) -> tuple[str | None, list[Line]]:
    """The peer that the errors of several hosts name, and far more of them than any other."""
    reporters: dict[str, dict[str, Line]] = defaultdict(dict)
    for line, peer, host in attempt.connections:
        if peer and not peer.startswith(_LOOPBACK):
            reporters[peer].setdefault(host or line.file, line)
    ranked = sorted(reporters, key=lambda peer: -len(reporters[peer]))
    counts = [*(len(reporters[peer]) for peer in ranked), 0, 0]
    if counts[0] < 2 or counts[0] < 2 * counts[1]:
        return None, []
    return ranked[0], list(reporters[ranked[0]].values())[:2]
