"""What a snapshot shows of the whole job: who is missing from it, and whether the job was getting on."""

from dataclasses import replace
from datetime import datetime
from pathlib import PurePath

from postmortem.model.attempt import Attempt
from postmortem.model.clock import SKEW
from postmortem.model.identity import Roster
from postmortem.model.jobs.split import Job
from postmortem.model.known import Known
from postmortem.model.live import Gap
from postmortem.model.logfile import Events, time_of
from postmortem.model.observation import Observation
from postmortem.normalise.line import Line
from postmortem.normalise.times import seconds_between
from postmortem.parse.events import (
    Cancelled,
    FlightRecorderDump,
    LauncherSignalled,
    Progress,
    RasReport,
    Snapshot,
    Stack,
)
from postmortem.parse.holds import Hold


def without_outdated(events: Events, job: Job) -> Events:
    """Drops the snapshots and the files of stacks after which the job trained on."""
    if not events.has(Stack, Snapshot) or not (written := job.written):
        return events
    # A stamp later than its file's last change is in another zone than this machine's clock.
    ages = (seconds_between(stamp, datetime.fromtimestamp(written)) for stamp in _times_of_training(events))
    trained = written - min((age for age in ages if age > -SKEW), default=written)
    taken = {log.file: log.modified for log in job.logs if log.events.has(Stack) and not log.events.has(Progress)}
    taken |= {node.at.file: node.taken for node in events.of(Snapshot)}
    outdated = {file for file, time in taken.items() if time and time + SKEW < trained}
    folders = {PurePath(node.at.file).parent for node in events.of(Snapshot) if node.at.file in outdated}
    beside = {log.file for log in job.logs if PurePath(log.file).parent in folders}
    outdated |= {event.at.file for event in events.in_order(FlightRecorderDump, RasReport)} & beside
    return Events(event for event in events.all if event.at.file not in outdated) if outdated else events


def _times_of_training(events: Events) -> list[datetime]:
    """Not of the steps logged as the job was told to stop: that wakes a stopped rank, and flushes buffers."""
    runs = [run for run in events.of(Progress) if run.activity is None]
    lines = [*(run.at for run in runs), *(reading.at for run in runs for reading in run.readings)]
    stops = set(filter(None, map(time_of, events.in_order(LauncherSignalled, Cancelled))))
    times = set(filter(None, (line.time for line in lines)))
    return [time for time in times if all(abs(seconds_between(time, stop)) > SKEW for stop in stops)]


def read(events: Events, roster: Roster, attempt: Attempt, modified: float | None) -> None:
    """Needs the stacks and RAS. `modified` is when the job's logs last grew."""
    live, nodes = attempt.live, events.of(Snapshot)
    for node in nodes:
        live.gaps += (Gap(*gap[:3], node.host, gap.rank) for gap in node.gaps)
        for number in node.gone:
            line = _spelt_out(node, f"rank {number} has no process on {node.host}")
            attempt.observations.append(Observation(line, hold=Hold.GONE, moved=False, rank=number))
            roster.rank(number).host = Known(node.host, "derived", line)
        live.silent_hosts |= {host: _spelt_out(node, f"{host} did not answer") for host in node.silent_hosts}
    if nodes:
        live.taken = min(node.taken for node in nodes)
        live.quiet_for = live.taken - modified if modified and modified < live.taken else None
        live.last_call_age = _last_call_age(events, attempt)
    live.advancing |= any(seen.got_through for seen in attempt.observations) or (live.last_call_age or 0) < 0
    for seen in () if live.advancing else attempt.observations:
        if seen.rank is not None:
            roster.rank(seen.rank).seen = seen


def _spelt_out(node: Snapshot, words: str) -> Line:
    return replace(node.at, quote=words, text=words)


def _last_call_age(events: Events, attempt: Attempt) -> float | None:
    """Negative for a call during the snapshot, whose dumps come last. Each is set against its own node's clock."""
    began = {node.at.file: node.taken for node in events.of(Snapshot)}
    files = {seen.rank: seen.at.file for seen in attempt.observations}
    ages = (
        began[file] - operation.created_ns / 1e9
        for dump in (() if attempt.timeouts else events.of(FlightRecorderDump))
        if (file := files.get(dump.at.writer.rank)) in began
        for operation in dump.operations[-1:]
        if operation.created_ns
    )
    return min(ages, default=None)
