"""What the logs show of each rank's last moments."""

from collections import defaultdict
from dataclasses import dataclass, field

from postmortem.model.identity import Roster
from postmortem.model.logfile import Events
from postmortem.model.sources.watchdog import Wait, tracebacks_by_line, watchdog_rank
from postmortem.normalise.line import Line
from postmortem.parse.events import (
    Communicator,
    CommunicatorError,
    DumpSignal,
    Event,
    Finished,
    LastWords,
    PeerError,
    Progress,
    Raised,
    Stack,
    Teardown,
    Timeout,
    WatchdogEvent,
    WorkerExit,
    WorkerStopped,
)  # fmt: skip


@dataclass
class Life:
    waits: list[Wait] = field(default_factory=list)
    gave_up: Line | None = None
    """A line that shows that it was waiting, though not in what: a watchdog's teardown, say."""
    lost_peer: Line | None = None
    raised: Raised | None = None
    """Its first exception that nothing caught."""
    exit: WorkerExit | None = None
    stopped: Line | None = None
    """Its launcher found it alive, and ended it."""
    finished: Line | None = None
    progress: Progress | None = None
    last_words: Line | None = None
    signal: DumpSignal | None = None
    stack: Stack | None = None
    printed: bool = False
    """Whether the logs hold any line of its own."""

    @property
    def is_victim(self) -> bool:
        return bool(self.waits or self.gave_up or self.lost_peer)

    @property
    def aborted(self) -> bool:
        return self.exit is not None and self.exit.fatal_signal == "SIGABRT"


def follow_lives(events: Events, roster: Roster, waits: list[Wait]) -> dict[int, Life]:
    lives = defaultdict(Life, {rank: Life() for rank in roster.processes})
    tracebacks = tracebacks_by_line(events)
    for wait in waits:
        lives[wait.rank].waits.append(wait)
    for event in events.all:
        if isinstance(event, WatchdogEvent):
            rank = watchdog_rank(event, roster)
        else:
            rank = roster.rank_of(tracebacks.get(event.at, event))
        if rank is not None:
            _note(lives[rank], event)
    return dict(lives)


def _note(life: Life, event: Event) -> None:
    life.printed = life.printed or not (isinstance(event, WorkerExit | WorkerStopped) or event.at.number is None)
    match event:
        case Communicator():  # the commonest by far, and it says nothing of the end
            pass
        case Timeout() | Teardown() if not (life.lost_peer or life.raised) or isinstance(event, Timeout):
            life.gave_up = life.gave_up or event.at
        case PeerError() | CommunicatorError():
            life.lost_peer = life.lost_peer or event.at
        case Raised() if event.fate in ("fatal", "likely_fatal"):
            life.raised = life.raised or event
        case WorkerExit() if event.fatal_signal == "SIGTERM":
            life.stopped = event.at
        case WorkerExit():
            life.exit = life.exit or event
        case WorkerStopped():
            life.stopped = life.stopped or event.at
        case Finished():
            life.finished = event.at
        case Progress():
            life.progress = event
        case LastWords():
            life.last_words = event.at
        case DumpSignal() if event.enqueued is not None or life.signal is None:
            life.signal = event
        case Stack():
            life.stack = event
