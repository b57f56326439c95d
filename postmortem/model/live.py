"""What a snapshot and NCCL's RAS show of a job that was still running, beside its stacks."""

from dataclasses import dataclass, field
from typing import NamedTuple

from postmortem.normalise.line import Line


class Peer(NamedTuple):
    """A process, as RAS names it."""

    at: Line
    rank: int | None = None
    """Global."""
    address: str | None = None
    pid: int | None = None
    is_dead: bool = False

    @property
    def identity(self) -> object:
        return (self.address, self.pid) if self.rank is None else self.rank


class Launches(NamedTuple):
    """The members of a communicator that have launched one operation equally often."""

    at: Line
    number: int
    size: int
    peers: tuple[Peer, ...]
    """A text report lists only a minority."""


class Dispute(NamedTuple):
    op: str
    ahead: Launches
    behind: tuple[Launches, ...]


@dataclass
class Ras:
    reports: int = 0
    """How many of the last ones agree."""
    unresponsive: list[Peer] = field(default_factory=list)
    disputes: list[Dispute] = field(default_factory=list)

    @property
    def ahead(self) -> set[object]:
        return {peer.identity for dispute in self.disputes for peer in dispute.ahead.peers}

    @property
    def behind(self) -> list[Peer]:
        """Those that are nowhere seen to be ahead, once for each dispute."""
        ahead = self.ahead
        sides = (side for dispute in self.disputes for side in dispute.behind)
        return [peer for side in sides for peer in side.peers if peer.identity not in ahead]


class Gap(NamedTuple):
    """Something that a snapshot could not get."""

    what: str
    reason: str
    remedy: str
    host: str
    rank: int | None = None


@dataclass
class Live:
    taken: float | None = None
    """When the snapshot began, in seconds since the epoch."""
    quiet_for: float | None = None
    """The seconds by then since any of its logs had grown."""
    last_call_age: float | None = None
    """The seconds by then since any rank had issued a collective, by the dumps."""
    advancing: bool = False
    """Whether the job got through collectives while it was looked at."""
    silent_hosts: dict[str, Line] = field(default_factory=dict)
    gaps: list[Gap] = field(default_factory=list)
    ras: Ras = field(default_factory=Ras)
