"""A node that did not answer a snapshot, and a process that did not answer NCCL's RAS."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.rules.findings import SilentNode, Unresponsive
from postmortem.rules.standstill import standstill


def silent_node(attempt: Attempt) -> Iterator[SilentNode]:
    hosts, still = attempt.live.silent_hosts, standstill(attempt)
    if hosts and not (attempt.live.advancing or still.working):
        yield SilentNode(
            evidence=(*list(hosts.values())[:2], *(seen.at for seen in still.waiting[:1])),
            hosts=tuple(hosts),
            waiters=tuple(still.waiting),
            unseen=still.unseen,
        )


def unresponsive(attempt: Attempt) -> Iterator[Unresponsive]:
    if peers := attempt.live.ras.unresponsive:
        yield Unresponsive(
            evidence=tuple(peer.at for peer in peers[:3]),
            ranks=tuple(sorted(peer.rank for peer in peers if peer.rank is not None)),
            peers=tuple(peers),
        )
