"""The things of which a job has only one. Files that differ in one are of two jobs."""

import re
from pathlib import PurePath

from postmortem.model.jobs import filenames
from postmortem.model.logfile import Events, LogFile
from postmortem.parse.events import (
    Checkpoint,
    Communicator,
    Launch,
    LaunchShape,
    Progress,
    Raised,
    Snapshot,
    Timeout,
    WorkerExit,
    WorldSize,
)

_PER_SAVE = re.compile(r"(?i)(?<=/)[^/]*(?:rank|node|shard|step|iter|epoch|checkpoint|ckpt|\b\d+(?=/))[^/]*(?:/.*)?$")
"""The part of a checkpoint's path that may differ between the saves and ranks of one job."""

JobIdentity = dict[tuple[object, ...], object]
"""Each such thing, as rank 3's pid is, with its value."""


def facts_in(log: LogFile) -> JobIdentity:
    """A rank has one pid, GPU, first step, first timeout and death. A job has one size and one snapshot."""
    events = log.events
    facts: JobIdentity = {("pid", exit_.rank): exit_.pid for exit_ in events.of(WorkerExit) if exit_.in_summary}
    facts |= _timeouts(events)
    for raised in events.of(Raised):
        if raised.at.writer.rank is not None and raised.fate == "fatal" and raised.frames:
            facts.setdefault(("death", raised.at.writer.rank), raised.links[-1].text[:60])
    for line in events.of(Communicator):
        facts["member", line.at.writer.host, line.bus_id, line.size, line.group_rank] = line.at.writer.pid
    facts |= {("size", _without_digits(stated.at.text)): stated.size for stated in events.of(WorldSize)[-1:]}
    if events.has(Snapshot):
        facts["snapshot in",] = _path(log).parent
    return facts if filenames.LOG_DIR.search(log.file) else facts | _first_steps(events)


def _first_steps(events: Events) -> JobIdentity:
    """In one wording, since two loggers may stamp and round one step differently."""
    runs = (run for run in reversed(events.of(Progress)) if run.readings and not run.bar)
    firsts = {run.rank if run.at.writer.rank is None else run.at.writer.rank: run.readings[0] for run in runs}
    return {
        ("first step", rank, step.place, _without_digits(step.at.quote)): (step.at.time, step.loss)
        for rank, step in firsts.items()
        if rank is not None
    }


def _timeouts(events: Events) -> JobIdentity:
    facts: JobIdentity = {}
    for timeout in events.of(Timeout):
        if timeout.work and timeout.at.writer.rank is not None:
            facts.setdefault(("timeout", timeout.at.writer.rank), timeout.work.seq)
            if timeout.at.time and not (timeout.is_echo or timeout.at.zone):  # a zone is that of an export's stamp
                facts.setdefault(("timed out at", timeout.at.writer.rank), timeout.at.time)
    return facts


def hints_in(log: LogFile, ranks: set[int], *, has_peers: bool) -> JobIdentity:
    """A job saves to one folder, and the files in which it starts are named alike."""
    events, path = log.events, _path(log)
    hints: JobIdentity = {}
    for saved in [checkpoint.path for checkpoint in events.of(Checkpoint) if checkpoint.path][-1:]:
        hints["saves to",] = _PER_SAVE.sub("", saved).rpartition("/")[0]
    # Without a start, `run_3` may be a rank's.
    if (run := filenames.run_in(log.file)) and (run[-1].isalpha() or events.has(Launch, LaunchShape, WorldSize)):
        hints["run",] = run
    if family := filenames.family(log.file):
        may_be_a_node = has_peers or min(ranks, default=0) > 0
        for kind in events.classes & {Launch, LaunchShape, WorldSize}:
            hints |= {("starts", kind, rank): family for rank in (ranks if may_be_a_node else (None, *ranks))}
    if not filenames.LOG_DIR.search(log.file) and events.has(Progress, Raised):
        folder = None if filenames.is_numbered(path.parent.name) else path.parent
        hints["folder of", path.name, min(ranks, default=None)] = folder
    return hints


def _without_digits(text: str) -> bytes:
    return text.encode(errors="replace").translate(None, b"0123456789")


def _path(log: LogFile) -> PurePath:
    """Without the host that an extract puts in front."""
    return PurePath(re.sub(r"^[\w.-]+:(?=/)", "", log.file))
