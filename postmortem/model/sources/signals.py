"""What ProcessGroupNCCL's other lines show of a rank: that it gave up, that it waited too, or that it lagged."""

from postmortem.model.attempt import Attempt
from postmortem.model.clock import precedes
from postmortem.model.identity import Roster
from postmortem.model.logfile import Events
from postmortem.model.rank import Lag
from postmortem.model.sources.nccl import communicator_errors
from postmortem.model.wait import Wait
from postmortem.parse.events import (
    CommunicatorError,
    Counters,
    CutTimeout,
    DumpSignal,
    Exit,
    FlightRecorderDump,
    GlooTimeout,
    Teardown,
    Timeout,
)
from postmortem.parse.vocabulary import DEFAULT_GROUP, TorchEra, dump_signal_origin


def read(events: Events, roster: Roster, attempt: Attempt) -> None:
    # A dump signal speaks of a timeout after NCCL errors, too.
    if events.has(Timeout, GlooTimeout) or not events.has(CommunicatorError):
        attempt.timeouts = [event.at for kind in (Timeout, GlooTimeout, DumpSignal) for event in events.of(kind)[:2]]
    # Where a timeout's first line is lost, its counter line stands for it. But that follows an NCCL error, too.
    for timeout in [*events.of(Timeout), *(() if events.has(CommunicatorError) else events.of(Counters))]:
        attempt.first_timeouts.setdefault(timeout.at.file, timeout.at)
    attempt.watchdog_aborted = events.has(Teardown)
    attempt.era = _era(events)
    _note_giving_up(events, roster)
    _note_signals(events, roster)
    for cut in events.of(CutTimeout):
        if (number := roster.rank_of(cut)) is not None:
            roster.rank(number).may_wait = cut.at


def _era(events: Events) -> TorchEra:
    headers = [timeout.at for timeout in events.of(Timeout) if timeout.at.level]
    dumps_show_gloo = {dump.gloo for dump in events.of(FlightRecorderDump)} == {True}
    if (events.has(GlooTimeout) or dumps_show_gloo) and not events.has(Timeout):
        return TorchEra.GLOO
    is_old = headers and all(line.writer.rank is None and line.own_time is None for line in headers)
    return TorchEra.UNPREFIXED_SETTINGS if is_old else TorchEra.CURRENT


def _note_giving_up(events: Events, roster: Roster) -> None:
    nameless = []
    for timeout in events.of(Timeout):
        if (number := roster.rank_of_watchdog(timeout)) is None:
            nameless.append(timeout)
        elif (rank := roster.rank(number)).gave_up is None:
            rank.gave_up = timeout.at
    for timeout in nameless:  # a first line may have lost its prefix, as the first of a paste often has
        if timeout.tag and not timeout.is_echo:
            roster.rank(timeout.tag.group_rank).may_wait = timeout.at
    for teardown in events.of(Teardown):
        if (number := roster.rank_of_watchdog(teardown)) is not None and not (rank := roster.rank(number)).gave_up:
            own_errors = (rank.lost_peer, rank.raised and rank.raised.at)
            rank.gave_up = None if any(line and not precedes(teardown.at, line) for line in own_errors) else teardown.at


def _note_signals(events: Events, roster: Roster) -> None:
    """The rank that set off a signal had timed out. Where an excerpt ends before a rank's counters, it may have too."""
    counted: set[int] = set()
    readers = [(signal, roster.rank_of_watchdog(signal)) for signal in events.of(DumpSignal)]
    for signal, number in readers:
        if number is not None and (signal.enqueued is not None or number not in counted):
            roster.rank(number).signal, roster.rank(number).printed = signal.at, True
            counted.update(() if signal.enqueued is None else (number,))
        origin = dump_signal_origin(signal.at.text, number)
        if origin is not None and not (rank := roster.rank(origin)).raised:
            rank.may_wait = rank.may_wait or signal.at
    for signal, number in readers if counted and not events.has(Exit) else ():
        if number is not None and number not in counted:
            roster.rank(number).may_wait = signal.at


def read_default_counters(events: Events, roster: Roster, waits: list[Wait]) -> list[Wait]:
    """A dump signal has the default group's counters. They show a rank's lag, or a wait that had not yet timed out.

    They follow sends and receives too, which are numbered apart. Then they show only whether anything is pending.
    """
    default = [wait for wait in waits if wait.group == DEFAULT_GROUP]
    awaited = min((wait.seq for wait in default if wait.seq and not wait.is_transfer), default=0)
    mixed = any(wait.is_transfer for wait in default) or _counts_transfers(events)
    known = {wait.rank for wait in waits if wait.group in (None, DEFAULT_GROUP) and not wait.rank_guessed}
    pending = []
    for signal in events.of(DumpSignal):
        number, enqueued, completed = roster.rank_of_watchdog(signal), signal.enqueued, signal.completed
        if number is None or enqueued is None or completed is None:
            continue
        if enqueued == completed and awaited and (mixed or enqueued < awaited):
            roster.rank(number).lag = Lag(signal.at)
        seq = None if mixed else max(completed, 0) + 1
        if enqueued != completed and number not in known and (seq is None or enqueued >= seq >= awaited):
            known.add(number)
            pending.append(
                Wait(number, signal.at, None, seq, DEFAULT_GROUP, number, source="dump signal", timed_out=False)
            )
    return [] if communicator_errors(events, roster) else pending


def _counts_transfers(events: Events) -> bool:
    """Within one series, nothing completes before it is enqueued."""
    reports: list[Counters | DumpSignal] = [*events.of(DumpSignal), *events.of(Counters)]
    default = (each for each in reports if each.tag and DEFAULT_GROUP in (each.tag.guid, str(each.tag.number)))
    return any((each.completed or 0) > each.enqueued for each in default if each.enqueued is not None)
