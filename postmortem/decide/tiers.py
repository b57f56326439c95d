"""Where a sighting stands in the order of cause and effect."""

from enum import IntEnum

from postmortem.knowledge.cause import Cause
from postmortem.knowledge.matching import Sighting
from postmortem.model.logfile import precedes
from postmortem.normalise.line import Line
from postmortem.parse.events import CgroupKill, ClosingError, Event, Message, Raised, Timeout
from postmortem.parse.frames import distributed_call
from postmortem.rules import findings
from postmortem.rules.table import Attempt

_WAITING = (findings.Straggler, findings.Divergence, findings.Deadlock, findings.Hang, findings.StalledSetup)


class Standing(IntEnum):
    """Causal order: each of these can bring about those below it."""

    FATAL_FAULT = 0
    LOGGED_FAULT = 1
    VAGUE_FAULT = 2
    WAITING = 3
    STOPPED = 4
    CAUGHT = 5
    CONSEQUENCE = 6
    HINT = 7
    WARNING = 8


def standing_of(sighting: Sighting) -> Standing:
    cause, source = sighting.cause, sighting.source
    if isinstance(source, ClosingError):
        return Standing.HINT
    if cause.role == "consequence":
        return Standing.CONSEQUENCE
    if isinstance(source, _WAITING):
        return Standing.WAITING
    if isinstance(source, findings.Stop) and source.reason == "NODE FAILURE":
        return Standing.VAGUE_FAULT  # a fault of its own, which breaks connections and leaves ranks waiting
    if isinstance(source, findings.Stop) or _is_outside_stop(cause):
        return Standing.STOPPED
    if isinstance(source, Message) and source.is_warning:
        return Standing.WARNING
    if isinstance(source, Raised) and not source.links[0].kind:
        return Standing.HINT
    if isinstance(source, Raised) and cause.precision == "last-resort" and source.fate == "caught":
        return Standing.CAUGHT
    if isinstance(source, findings.Death) and not (source.signal or source.missed):
        return Standing.STOPPED
    if cause.precision == "vague" or (cause.precision == "last-resort" and _says_little(sighting)):
        return Standing.VAGUE_FAULT
    if isinstance(source, Message):
        return Standing.FATAL_FAULT if source.in_traceback else Standing.LOGGED_FAULT
    return Standing.LOGGED_FAULT if isinstance(source, Raised) and source.fate == "caught" else Standing.FATAL_FAULT


def _is_outside_stop(cause: Cause) -> bool:
    return cause.scope == "outside" and cause.category == "scheduler" and cause.role == "root"


def _says_little(sighting: Sighting) -> bool:
    """An unknown exception that is cut, or comes out of a collective, may well be another's echo."""
    source = sighting.source
    if not (isinstance(source, Raised) and sighting.link):
        return True
    return not sighting.link.message or distributed_call(source.frames) not in (None, "backward")


class Aftermath:
    """Whether an error came only after its own process had given up, or after the job was told to stop."""

    def __init__(self, attempt: Attempt, sightings: list[Sighting]) -> None:
        self._scene = attempt.scene
        self._stops = [s for s in sightings if _is_outside_stop(s.cause)][:20]
        self._timeouts = [timeout.at for timeout in attempt.scene.events.of(Timeout)[:1]]
        self._echoes = [s.line for s in sightings if s.cause.role == "consequence" and _is_peer_trouble(s)][:20]

    def holds(self, sighting: Sighting) -> bool:
        cause, source, line = sighting.cause, sighting.source, sighting.line
        if isinstance(source, CgroupKill | findings.GpuFault | findings.MemoryKill):
            return False  # reported apart, and late
        if cause.precision == "last-resort" and isinstance(source, findings.Finding):
            return any(not precedes(line, echo) for echo in self._echoes)  # a launcher's clean-up
        if standing_of(sighting) == Standing.CAUGHT and any(precedes(echo, line) for echo in self._echoes):
            return True
        for stop in self._stops:
            is_firm = stop.cause.precision == "exact"
            is_other = stop.cause is not cause and not isinstance(source, findings.Stop)
            if is_other and (is_firm or cause.precision != "exact") and precedes(stop.line, line):
                return True
        if not isinstance(source, Event):
            return False
        rank = self._scene.roster.rank_of(source)
        if rank is None:
            return cause.precision != "exact" and any(precedes(timeout, line) for timeout in self._timeouts)
        life = self._scene.lives.get(rank)
        gave_up = life and (life.gave_up or next((wait.at for wait in life.waits), None))
        return bool(
            gave_up
            and gave_up not in lines_of(sighting)
            and precedes(gave_up, line)
            and cause.category != "gpu-hardware"
        )


def _is_peer_trouble(sighting: Sighting) -> bool:
    return isinstance(sighting.source, findings.LostPeer | findings.Death) or sighting.cause.precision == "exact"


def lines_of(sighting: Sighting) -> list[Line]:
    source = sighting.source
    return [line for link in source.links for line in link.lines] if isinstance(source, Raised) else [sighting.line]
