"""Tell apart the jobs whose logs share a folder, and keep each job's files together."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import PurePath

from postmortem.model.jobs import filenames
from postmortem.model.jobs.slurm_job import Account
from postmortem.model.logfile import Events, Transcript, earliest, latest
from postmortem.normalise.times import seconds_between
from postmortem.parse.events import (
    Cancelled,
    CgroupKill,
    Checkpoint,
    Communicator,
    Event,
    JobId,
    Launch,
    LaunchShape,
    Progress,
    Raised,
    Recording,
    Timeout,
    WorkerExit,
    WorldSize,
)  # fmt: skip

_PER_SAVE = re.compile(r"(?i)(?<=/)[^/]*(?:rank|node|shard|step|iter|epoch|checkpoint|ckpt|\b\d+(?=/))[^/]*(?:/.*)?$")
"""The part of a checkpoint's path that may differ between the saves and ranks of one job."""
_APART = 30
"""Seconds between two files in which the same rank writes, from which on they are two runs."""
_LONGEST_WAIT = 3 * 3600
"""The same for a file of steps and a file of errors, which a timeout lies between."""
_FAR_APART = 15 * 3600
"""The same for files of different ranks, whose hosts may even keep different time zones."""


@dataclass
class Job:
    id: str | None
    transcripts: list[Transcript]
    span: tuple[datetime, datetime] | None = None
    voices: set[tuple[int, bool]] = field(default_factory=set)
    """Each rank that writes here, and whether it is trouble that it prints, which may go to a file of its own."""
    marks: dict[tuple[object, ...], object] = field(default_factory=dict)
    """Things of which a job has only one, such as rank 3's pid: two jobs differ in them."""
    kernel_logs: list[Transcript] = field(default_factory=list)
    account: Account | None = None

    @property
    def modified(self) -> float:
        return max((transcript.modified or 0 for transcript in self.transcripts), default=0)

    @property
    def end(self) -> datetime | None:
        """By any time stamp, even that of an ordinary line above an error that has none."""
        clocks = [event.at.clock for transcript in self.transcripts for event in transcript.events.all[-1:]]
        times = list(filter(None, [*(self.span or ()), *clocks]))
        return latest(times) if times else None

    def has(self, kind: type[Event]) -> bool:
        return any(transcript.events.has(kind) for transcript in self.transcripts)

    def absorb(self, other: "Job") -> None:
        self.id = self.id or other.id
        self.transcripts += other.transcripts
        self.voices |= other.voices
        self.marks |= other.marks
        ends = [*(self.span or ()), *(other.span or ())]
        self.span = (earliest(ends), latest(ends)) if ends else None


def split_jobs(transcripts: list[Transcript]) -> list[Job]:
    """The jobs in these files, oldest first. A kernel log outlives jobs, so every job gets it."""
    kernel_logs = [transcript for transcript in transcripts if transcript.is_kernel_log]
    logs = [transcript for transcript in transcripts if not (transcript.is_kernel_log or transcript.is_dump)]
    jobs: list[Job] = []
    for unit in sorted(_units(logs), key=lambda unit: (unit.id is None, unit.span is None, unit.transcripts[0].file)):
        fitting = [job for job in jobs if not _conflict(job, unit)]
        if fitting:
            min(fitting, key=lambda job: _distance(job, unit)).absorb(unit)
        else:
            jobs.append(unit)
    _add_dumps(jobs, [transcript for transcript in transcripts if transcript.is_dump])
    jobs = jobs or [Job(None, [])]
    for job in jobs:
        job.kernel_logs = kernel_logs
    return _oldest_first(jobs)


def one_job(transcripts: list[Transcript], account: Account) -> Job:
    """The job that the scheduler says these files are of."""
    logs = [transcript for transcript in transcripts if not transcript.is_kernel_log]
    kernel_logs = [transcript for transcript in transcripts if transcript.is_kernel_log]
    return Job(account.id, logs, kernel_logs=kernel_logs, account=account)


def _units(transcripts: list[Transcript]) -> list[Job]:
    """Files whose names show that they belong together: an .out and its .err, or one node's --log-dir."""
    units: dict[str, Job] = {}
    numbers = filenames.likely_job_numbers([transcript.file for transcript in transcripts])
    for transcript in sorted(transcripts, key=lambda transcript: transcript.file):
        name = filenames.without_stream(transcript.file)
        single = Job(_job_id(transcript), [transcript], transcript.span, *_traits(transcript))
        if not single.id and (number := numbers.get(transcript.file)) and not _names_its_host(transcript, number):
            single.marks["number in its name",] = number
        if name in units:
            units[name].absorb(single)
        else:
            units[name] = single
    return list(units.values())


def _job_id(transcript: Transcript) -> str | None:
    if named := filenames.job_id(transcript.file):
        return named
    events = transcript.events
    stated: list[Cancelled | CgroupKill | JobId] = [*events.of(Cancelled), *events.of(CgroupKill), *events.of(JobId)]
    return next((event.job for event in reversed(stated) if event.job), None)


def _names_its_host(transcript: Transcript, number: str) -> bool:
    hosts = {event.at.writer.host for event in transcript.events.all}
    hosts |= {exit_.host for exit_ in transcript.events.of(WorkerExit)}
    return any(number in host for host in hosts if host)


def _traits(transcript: Transcript) -> tuple[set[tuple[int, bool]], dict[tuple[object, ...], object]]:
    events, path = transcript.events, PurePath(re.sub(r"^[\w.-]+:(?=/)", "", transcript.file))
    voices = {
        (rank, kind is not Progress)
        for kind in (Raised, Timeout, Progress)
        for event in events.of(kind)
        for rank in (event.at.writer.rank, event.rank)
        if rank is not None
    }
    ranks = {rank for rank, _ in voices}
    marks: dict[tuple[object, ...], object] = {}
    for exit_ in events.of(WorkerExit):
        if exit_.in_summary:
            marks["pid", exit_.rank] = exit_.pid
    for timeout in events.of(Timeout):
        if timeout.work and timeout.at.writer.rank is not None:
            marks.setdefault(("timeout", timeout.at.writer.rank), timeout.work.seq)
    for raised in events.of(Raised):
        if raised.at.writer.rank is not None and raised.fate == "fatal" and raised.frames:
            marks.setdefault(("death", raised.at.writer.rank), raised.links[-1].text[:60])
    for communicator in events.of(Communicator):
        seat = communicator.at.writer.host, communicator.bus_id, communicator.size, communicator.group_rank
        marks["seat", seat] = communicator.at.writer.pid
    for checkpoint in events.of(Checkpoint)[-1:]:
        marks["saves to",] = _PER_SAVE.sub("", checkpoint.path).rpartition("/")[0]
    if (family := filenames.family(transcript.file)) and not _is_part_of_a_job(events, ranks):
        marks |= {("opens a run", kind): family for kind in (Launch, LaunchShape, WorldSize) if events.has(kind)}
    # A file in which a launcher starts and rank 0 trains is a whole run, or the first node of one.
    if events.of(Launch) and 0 in ranks and len(ranks) > 1:
        marks["first node",] = transcript.file
    if not filenames.LOG_DIR.search(transcript.file) and events.has(Progress, Raised):
        marks["folder of", path.name, min(ranks, default=None)] = None if _numbered(path.parent) else path.parent
    return voices, marks


def _is_part_of_a_job(events: Events, ranks: set[int]) -> bool:
    """Whether a file shows that its job has other nodes, or waits for ranks that may write elsewhere."""
    exits = events.of(WorkerExit)
    return (
        (bool(ranks) and 0 not in ranks)
        or any(exit_.rank not in (None, exit_.local_rank) for exit_ in exits)
        or any((shape.nodes or 1) > 1 for shape in events.of(LaunchShape))
        or events.has(Timeout, Communicator)
    )


def _numbered(folder: PurePath) -> bool:
    return bool(re.search(r"(?i)(?:rank|node|host|worker|task|gpu)\D{0,3}\d+$|^\d{0,4}$", folder.name))


def _conflict(job: Job, unit: Job) -> bool:
    if job.id and unit.id:
        return job.id != unit.id
    if any(job.marks.get(key, value) != value for key, value in unit.marks.items()):
        return True
    gap = _gap(job, unit)
    if gap <= _APART:
        return False
    unlabelled = not (job.voices or unit.voices) and job.has(Progress) and unit.has(Progress)
    if unlabelled or not job.voices.isdisjoint(unit.voices) or (job.has(Launch) and unit.has(Launch)):
        return True
    return gap > (_FAR_APART if job.voices and unit.voices else _LONGEST_WAIT)


def _gap(job: Job, other: Job) -> float:
    """Seconds between two spans; none where they overlap or are unknown."""
    if not (job.span and other.span):
        return 0
    return max(0, seconds_between(job.span[1], other.span[0]), seconds_between(other.span[1], job.span[0]))


def _distance(job: Job, unit: Job) -> tuple[int, float, float]:
    here, there = PurePath(job.transcripts[0].file).parent.parts, PurePath(unit.transcripts[0].file).parent.parts
    shared = next((n for n, (a, b) in enumerate(zip(here, there, strict=False)) if a != b), min(len(here), len(there)))
    return -shared, _gap(job, unit), abs((job.transcripts[0].modified or 0) - unit.modified)


def _add_dumps(jobs: list[Job], dumps: list[Transcript]) -> None:
    """Dumps of one prefix are one set. A set joins the nearest job, unless that job ran at another time."""
    sets: dict[str, list[Transcript]] = defaultdict(list)
    for dump in dumps:
        sets[re.sub(r"\d+(?=(?:\.[a-z]\w*)*$)|(?<=[a-z_.-])\d+(?=/[^/]*$)", "", dump.file)].append(dump)
    for files in sets.values():
        created = [op.created_ns for file in files for dump in file.events.of(Recording) for op in dump.operations[-1:]]
        time = datetime.fromtimestamp(max(created) / 1e9) if created and 0 < max(created) < 1 << 62 else None
        unit = Job(None, files, (time, time) if time else None)
        fitting = [job for job in jobs if _gap(job, unit) < _FAR_APART and not job.transcripts[-1].is_dump]
        if fitting:
            min(fitting, key=lambda job: _distance(job, unit)).transcripts += files
        else:
            jobs.append(unit)


def _oldest_first(jobs: list[Job]) -> list[Job]:
    """By the logs' own times where all have them, else by the scheduler's ids, else by the files' times."""
    ends = [end for job in jobs if (end := job.end)]
    if len(ends) == len(jobs):
        dated = sorted(
            zip(ends, jobs, strict=True), key=lambda pair: (seconds_between(ends[0], pair[0]), pair[1].modified)
        )
        return [job for _, job in dated]
    if all(job.id for job in jobs):
        return sorted(jobs, key=lambda job: [int(part) for part in (job.id or "").split("_")])
    return sorted(jobs, key=lambda job: job.modified)
