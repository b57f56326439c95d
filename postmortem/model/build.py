"""Build the model of each attempt of a job from its events."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from postmortem.model.attempt import Attempt, Gaps
from postmortem.model.calls import Call, Calls, call_of
from postmortem.model.clock import earliest, latest
from postmortem.model.errors import Error, Form
from postmortem.model.grouping import form_groups
from postmortem.model.hosts import Hosts
from postmortem.model.identity import Roster
from postmortem.model.jobs.attempts import split_attempts
from postmortem.model.jobs.filenames import is_one_process
from postmortem.model.jobs.pods import pods_of
from postmortem.model.jobs.split import Job
from postmortem.model.known import fact
from postmortem.model.logfile import Events, LogFile
from postmortem.model.order import put_in_order
from postmortem.model.sources import (
    endings,
    gloo,
    kernel,
    kubernetes,
    launcher,
    libraries,
    nccl,
    python,
    ras,
    remarks,
    signals,
    slurm,
    snapshot,
    stacks,
    training,
    watchdog,
)
from postmortem.model.sources.flight_recorder import Dumps
from postmortem.model.trends import idle_time
from postmortem.model.wait import Wait
from postmortem.normalise.times import NO_YEAR, near
from postmortem.parse.events import (
    EVENTS,
    CgroupKill,
    ClosingError,
    FlightRecorderDump,
    HiddenOutput,
    LastLine,
    Message,
    Raised,
    WatchdogEvent,
    WorkerExit,
    WorkerStopped,
)


def build_attempts(job: Job, listings: Iterable[LogFile] = ()) -> list[Attempt]:
    """Oldest first. `listings` are other jobs' logs, in which kubectl may tell of this one's pods too."""
    attempts: list[Attempt] = []
    ending = [job.account.as_log(job.logs)] if job.account else []
    pods = pods_of(job.logs, listings)
    parts = split_attempts([*job.logs, *ending])
    for events in parts:
        pods_then = kubernetes.Reader(pods, is_first=not attempts, is_final=events is parts[-1])
        attempts.append(_build(pods.without_foreign(events), job, attempts[-1] if attempts else Attempt(), pods_then))
    return attempts[:-1] if len(attempts) > 1 and kubernetes.has_just_restarted(attempts[-1]) else attempts


def _build(events: Events, job: Job, previous: Attempt, pods: kubernetes.Reader) -> Attempt:
    """The previous attempt lends its checkpoints, and its world size in case this one states none."""
    events = snapshot.without_outdated(events, job)
    roster = Roster(events, previous.world_size)
    hosts = Hosts(events, roster, job.nodes)
    attempt = Attempt(roster.ranks, roster.world_size)

    pods.place(roster, hosts)
    training.read(events, roster, attempt)
    python.read(events, roster, hosts, attempt)
    nccl.read(events, roster, hosts, attempt)
    gloo.read(events, roster, attempt)
    libraries.read_horovod(events, attempt)
    signals.read(events, roster, attempt)
    slurm.read(events, attempt)
    stacks.read(events, roster, attempt)
    ras.read(events, roster, attempt)
    snapshot.read(events, roster, attempt, job.written)
    # In a job that is getting on, some call is always pending.
    dumps = Dumps([] if attempt.live.advancing and not attempt.timeouts else events.of(FlightRecorderDump))
    _read_waits(events, roster, dumps, attempt)
    launcher.read(events, roster, attempt)
    pods.read(events, roster, attempt)
    endings.read(events, attempt)
    training.read_checkpoints(events, previous.saves, attempt)
    remarks.read(events, roster, attempt)
    _read_times(events, attempt)
    is_at_work = attempt.live.advancing or any(seen.moved for seen in attempt.observations)
    attempt.idle = (
        None if attempt.outcome.finishes or is_at_work else idle_time(attempt.curve, attempt.ended, job.modified)
    )
    _read_gaps(events, roster, job, dumps, attempt)

    beside = Events(kernel.read(job, events, attempt))
    python.read_errors(beside, roster, hosts, attempt)
    attempt.records = partial(_records, (events, beside), roster, hosts)
    return attempt


def _read_waits(events: Events, roster: Roster, dumps: Dumps, attempt: Attempt) -> None:
    logged = [*watchdog.read_waits(events, roster), *gloo.read_waits(events, roster)]
    known = {wait.rank for wait in logged}
    logged += (wait for wait in libraries.read_waits(events, roster, attempt) if wait.rank not in known)
    logged += signals.read_default_counters(events, roster, logged)
    waits = _join(logged, dumps.read_waits(roster))
    for wait in waits:
        roster.rank(wait.rank)
    communicators = nccl.read_communicators(events, roster) if waits else []
    groups = form_groups(waits, dumps.groups, communicators, attempt.world, attempt.world_size)
    attempt.groups = put_in_order(groups, attempt.ranks)

    timed_out = [
        call_of(wait, group)
        for group in attempt.stalled
        for wait in group.waits
        if group.comparable and wait.source == "watchdog" and wait.op and not (wait.is_transfer or wait.late)
    ]

    def rows() -> Iterator[Call]:
        return chain(timed_out, dumps.calls())

    attempt.calls = Calls(rows, chain((call[:6] for call in timed_out), dumps.distinct_calls()))
    attempt.calls_around = dumps.calls_around
    attempt.fingerprints = gloo.read_fingerprints(events, roster)


def _join(logged: list[Wait], recorded: list[Wait]) -> list[Wait]:
    """A dump knows all of a rank's waits and their order. The log's line is the one that a person can open."""
    by_place = {(wait.rank, wait.group): wait for wait in logged if not wait.rank_guessed}
    by_seq = {(wait.rank, wait.seq): wait for wait in logged if wait.group is None and not wait.rank_guessed}
    joined = []
    for entry in recorded:
        line = by_place.get((entry.rank, entry.group))
        line = line or by_seq.pop((entry.rank, entry.seq), None) or by_seq.pop((entry.rank, None), None)
        if line and line.source == "watchdog" and line.op and line.group is not None:
            line.position, line.local_id, line.site = entry.position, entry.local_id, entry.site or line.site
            line.started, line.start_shown_at, line.entry = entry.started, entry.start_shown_at, entry.entry
            entry = line
        elif line and line.timed_out:
            entry.at, entry.since, entry.timeout, entry.timed_out = line.at, line.since, line.timeout, True
        joined.append(entry)
    dumped = {wait.rank for wait in recorded}
    return joined + [wait for wait in logged if wait.rank not in dumped and not (wait.rank_guessed and dumped)]


def _read_times(events: Events, attempt: Attempt) -> None:
    if times := events.times or list(filter(None, {event.at.clock for event in events.all})):
        dated = [time for time in times if time.year != NO_YEAR]
        attempt.began, attempt.ended = earliest(times), near(latest(times), latest(dated or times))


def _read_gaps(events: Events, roster: Roster, job: Job, dumps: Dumps, attempt: Attempt) -> None:
    for event in roster.speakers:
        number = roster.rank_of_watchdog(event) if isinstance(event, WatchdogEvent) else roster.rank_of(event)
        if number is not None and event.at.number is not None and type(event) not in (WorkerExit, WorkerStopped):
            roster.rank(number).printed = True
    files = {event.at.file for event in roster.speakers}
    attempt.gaps = Gaps(
        hidden=events.has(HiddenOutput),
        overwritten=sorted(files & {log.file for log in job.logs if log.events.are_overwritten}),
        skimmed=any(log.skimmed for log in job.logs),
        stale_dumps=dumps.stale,
        missing_dumps=[] if attempt.live.taken else dumps.missing_among(range(fact(attempt.world_size) or 0)),
        one_process=len(attempt.ranks) == 1 and all(map(is_one_process, files)),
    )


def _records(sources: tuple[Events, ...], roster: Roster, hosts: Hosts, name: str) -> list[Error]:
    """Tracebacks and messages are matched by their words, and never as records."""
    kind = EVENTS[name]
    form: Form = "closing error" if kind in (ClosingError, LastLine) else "record"
    late = kind is CgroupKill
    return [
        Error(event.at, form, roster.rank_of(event), hosts.of(event), reported_late=late, fields=event.as_dict())
        for events in sources
        for event in (() if kind in (Raised, Message) else events.exactly(kind))
    ]
