"""How processes ended where no collective timed out: signals, outside stops and broken connections."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from postmortem.model.build import Scene
from postmortem.model.identity import short_host
from postmortem.model.logfile import earliest, latest, precedes, time_of
from postmortem.model.ranks import Life
from postmortem.normalise.line import Line
from postmortem.normalise.times import seconds_between
from postmortem.parse.events import (
    Cancelled,
    CommunicatorError,
    Event,
    Exit,
    FatalError,
    Launch,
    LauncherSignalled,
    NodeFailure,
    PeerError,
    Progress,
    Raised,
    TaskExit,
    Timeout,
    WorkerExit,
    WorkerStopped,
)  # fmt: skip
from postmortem.parse.frames import own_frame
from postmortem.rules.findings import Death, Finding, LostPeer, Stop, Straggler
from postmortem.util.ranges import name_duration, name_ranks

_STALL = 20 * 60
"""The fewest seconds without progress that count as a hang."""


def deaths(scene: Scene) -> Iterator[Death]:
    """One finding for each signal or exit code by which processes ended of their own accord."""
    told_to_stop = {event.pid for event in scene.events.of(WorkerStopped)}
    by_manner: dict[str | int | None, list[Exit | FatalError]] = defaultdict(list)
    for exit_ in scene.events.of(Exit):
        signal = exit_.fatal_signal
        forced = isinstance(exit_, WorkerExit) and exit_.pid in told_to_stop and signal in ("SIGKILL", "SIGTERM")
        if not (forced or exit_.code == 0 or _is_explained(scene, exit_)):
            by_manner[signal or exit_.code].append(exit_)
    for crash in scene.events.of(FatalError):
        if not _is_explained(scene, crash):
            by_manner[crash.signal].insert(0, crash)

    for manner, events in by_manner.items():
        ranks = {rank for event in events for rank in _ranks_of(scene, event)}
        frame = next((own_frame(event.frames) for event in events if isinstance(event, FatalError)), None)
        lines = [event.at for event in events]
        yield Death(
            evidence=tuple(dict.fromkeys([lines[0], lines[-1], *([frame.at] if frame and frame.at else [])])),
            ranks=tuple(sorted(ranks)),
            confidence="medium" if manner == "SIGABRT" else "high",  # an abort follows an error, which may be elsewhere
            site=str(frame) if frame else None,
            signal=manner if isinstance(manner, str) else None,
            code=manner if isinstance(manner, int) else None,
            missed=_is_missed(scene, ranks, manner),
        )


def _is_missed(scene: Scene, ranks: set[int], manner: str | int | None) -> bool:
    """An exit closes connections; it times nobody out."""
    cut_off = [life.lost_peer for life in scene.lives.values() if life.lost_peer]
    if not (ranks and cut_off) or scene.waits:
        return False
    if manner == "SIGTERM":  # a signal to the whole job would have reached its launcher too
        return scene.events.has(WorkerStopped) and not scene.events.has(Cancelled, LauncherSignalled)
    return manner != 1 or _would_show_a_traceback(scene, ranks, cut_off)


def _would_show_a_traceback(scene: Scene, ranks: set[int], others: list[Line]) -> bool:
    """Code 1 is also that of an exception whose traceback is filtered out, in another file, or above the excerpt."""
    lives = [scene.lives[rank] for rank in ranks & scene.lives.keys()]
    launches = {launch.at.file for launch in scene.events.of(Launch)}
    shared = {file for file, count in Counter(line.file for line in others).items() if count > 1} & launches
    in_one_stream = scene.roster.one_node and not scene.hidden
    return all(life.printed or (in_one_stream and life.exit and life.exit.at.file in shared) for life in lives)


def _ranks_of(scene: Scene, event: Event) -> list[int]:
    if isinstance(event, TaskExit):
        return list(event.tasks) if scene.roster.tasks_are_ranks else []
    rank = scene.roster.rank_of(event)
    return [] if rank is None else [rank]


def _is_explained(scene: Scene, event: Exit | FatalError) -> bool:
    """Whether the process was already waiting or failing, so that its end is no news."""
    signal = event.signal if isinstance(event, FatalError) else event.fatal_signal
    lives = [scene.lives.get(rank, Life()) for rank in _ranks_of(scene, event)]
    if lives and all(life.is_victim or life.raised for life in lives):
        return True
    if signal == "SIGABRT" or (signal and not lives):
        return any(not precedes(event.at, timeout.at) for timeout in scene.events.of(Timeout)[:1]) or (
            signal == "SIGABRT" and bool(scene.events.of(CommunicatorError))
        )
    if signal:
        return False
    if isinstance(event, TaskExit) and scene.roster.torchrun_raised:
        return True  # the task was torchrun, which said why it gave up
    ranks = _ranks_of(scene, event)
    others_failed = (life.is_victim or life.raised for life in scene.lives.values())
    return (not ranks and any(others_failed)) or _may_have_raised(scene, ranks)


def _may_have_raised(scene: Scene, ranks: list[int]) -> bool:
    """Whether there is a traceback of one of these ranks, or one that names no rank and is not just the launcher's."""
    return any(
        scene.roster.rank_of(raised) in (None, *ranks) and (own_frame(raised.frames) or not raised.frames)
        for raised in scene.events.of(Raised)
        if raised.fate != "ignored"
    )


def stops(scene: Scene) -> Iterator[Stop]:
    """Each reason for which the job was stopped from outside."""
    failed_nodes = scene.events.of(NodeFailure)
    by_reason: dict[str, list[Event]] = defaultdict(list)
    by_reason["NODE FAILURE"] += failed_nodes
    for cancelled in scene.events.of(Cancelled):
        reason = cancelled.reason.upper()
        by_reason["CANCELLED" if not reason or reason.startswith("SIGNAL") else reason].append(cancelled)
    for signalled in scene.events.of(LauncherSignalled):
        by_reason[signalled.signal].append(signalled)
    for reason, events in by_reason.items():
        if events:
            hosts = tuple(short_host(node.host) for node in failed_nodes) if reason == "NODE FAILURE" else ()
            if reason.startswith("JOB NOT ENDING"):  # here alone the reporting node is the one at fault
                hosts = tuple({short_host(event.host) for event in events if isinstance(event, Cancelled)})
            stop = Stop(evidence=tuple(event.at for event in events[:2]), hosts=hosts, reason=reason)
            yield _with_silence(scene, stop, events[0])


def _with_silence(scene: Scene, stop: Stop, event: Event) -> Stop:
    """A job that had logged no step for far longer than its pace was hanging when it was stopped."""
    steps = [step for step in scene.events.of(Progress) if step.at.time and not step.bar]
    stopped = time_of(event)
    if not steps or not stopped:
        return stop
    last = max(steps, key=lambda step: seconds_between(stopped, step.at.time or stopped))
    if any(precedes(last.at, bar.at) for bar in scene.events.of(Progress) if bar.bar):
        return stop
    times = scene.events.times
    pace = seconds_between(earliest(times), latest([step.at.time for step in steps if step.at.time])) / last.advances
    silence = seconds_between(last.at.time or stopped, stopped)
    if silence < max(_STALL, 10 * pace) or last.advances < 3:
        return stop
    return replace(stop, evidence=(*stop.evidence, last.at), silence=name_duration(silence), stalled=True)


def broken_connections(scene: Scene) -> Finding | None:
    """Where ranks only lost their peers, the one that lost none left first."""
    errors = [event for kind in (PeerError, CommunicatorError) for event in scene.events.of(kind)]
    if not errors:
        return None
    victims = {rank for rank, life in scene.lives.items() if life.is_victim}
    others = {rank: life for rank, life in scene.lives.items() if rank not in victims}
    times = [time for error in errors if (time := error.at.time)]
    start = earliest(times) if times else None
    first = next(error for error in errors if error.at.time == start)

    if victims and (left := _left_early(scene, others)):
        life = others.get(min(left), Life())  # it may have left no line at all
        return Straggler(
            evidence=tuple(filter(None, (life.finished or life.last_words, first.at))),
            ranks=tuple(sorted(left)),
            confidence="high" if life.finished and len(left) == len(others) < len(victims) else "medium",
            reasoning=(f"{name_ranks(left).capitalize()} ended without an error while the others still needed it.",),
            op="a collective",
            waiters=name_ranks(victims),
            doing="finished",
        )
    peer, lines = _common_peer(scene)
    quiet = [rank for rank, life in others.items() if not life.stopped]
    alone = len(quiet) == 1 and len(victims) > 1 and len(others) + len(victims) == scene.roster.world_size
    known_hosts = scene.roster.hosts()
    return LostPeer(
        evidence=tuple(dict.fromkeys([*lines, first.at, *(error.at for error in scene.events.of(PeerError)[:1])])),
        ranks=tuple(quiet) if alone and not scene.overwritten else (),
        hosts=(short_host(peer),) if peer and (short_host(peer) in known_hosts or peer[0].isdigit()) else (),
        confidence="medium" if peer or alone else "low",
        peer=peer,
    )


def _left_early(scene: Scene, others: dict[int, Life]) -> set[int]:
    """The ranks that say that they finished or, if torchrun lists all others as failed or stopped, that it omits."""
    if finished := {rank for rank, life in others.items() if life.finished and not life.raised}:
        return finished
    listed = {rank for rank, life in scene.lives.items() if life.exit or life.stopped}
    size = scene.roster.world_size or max(scene.lives) + 1
    omitted = set(range(size)) - listed
    one_summary = len({exit_.host for exit_ in scene.events.of(WorkerExit) if exit_.in_summary}) == 1
    quiet = all(
        not scene.lives.get(rank, Life()).is_victim and not scene.lives.get(rank, Life()).raised for rank in omitted
    )
    return omitted if one_summary and scene.roster.one_node and len(omitted) == 1 and quiet else set()


def _common_peer(scene: Scene) -> tuple[str | None, list[Line]]:
    """The peer that the errors of several hosts name, and far more of them than any other."""
    reporters: dict[str, dict[object, Line]] = defaultdict(dict)
    for error in scene.events.of(PeerError):
        if not error.peer.startswith(("127.", "::1", "localhost")):
            reporters[error.peer].setdefault(scene.roster.host_of(error) or error.at.file, error.at)
    ranked = sorted(reporters, key=lambda peer: -len(reporters[peer]))
    counts = [*(len(reporters[peer]) for peer in ranked), 0, 0]
    if counts[0] < 2 or counts[0] < 2 * counts[1]:
        return None, []
    return ranked[0], list(reporters[ranked[0]].values())[:2]
