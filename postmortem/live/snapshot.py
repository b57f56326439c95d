"""`postmortem snapshot`: attach to a running job, by a pid or by its SLURM id."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

from postmortem.live.cluster import gather_everywhere, job_of_srun
from postmortem.live.deadlines import Unavailable
from postmortem.live.folder import Folder
from postmortem.live.node import Files, gather, ranks_among
from postmortem.live.proc import Process, Tree
from postmortem.slurm.outputs import output_files
from postmortem.slurm.records import Record, ask_slurm
from postmortem.util.errors import PostmortemError
from postmortem.util.hostlists import this_host

_TOGETHER = 120
"""Snapshots of other nodes in the same folder belong to this one if they are at most so many seconds old."""


class NoRanks(Unavailable):
    pass


def snapshot(output: Path, *, pid: int | None = None, job: str | None = None) -> Folder:
    """The folder with the evidence in it."""
    folder = Folder(output, f"{this_host()}-{pid}" if pid else "job")
    try:
        folder.create()
        files, logs = look_under(_own_process(pid), folder.label) if pid else _look_at(_running(job or ""))
        if not (pid and _is_being_filled_by_others(folder)):
            folder.set_aside()
        folder.write(files)
    except Unavailable as error:
        folder.discard()
        raise PostmortemError(f"{error.reason}. {error.remedy}".strip(". ")) from None
    except OSError as error:
        raise PostmortemError(f"cannot write to {output}: {error.strerror}") from None
    folder.add_logs({log: 0 for log in logs if output.resolve() not in log.resolve().parents})
    return folder


def look_under(root: Process, label: str, token: str = "") -> tuple[Files, list[Path]]:
    """The evidence on the job under this process, and the job's logs.

    The ranks that an srun starts are not its descendants, even on its own node. They are reached through SLURM.
    """
    family = [root, *Tree().descendants(root)]
    if job := next((job for each in family if each.name == "srun" and (job := job_of_srun(each))), None):
        return gather_everywhere(_running(job).account, token), root.output_files()
    if not (jobs := ranks_among(lambda _: family)):
        raise NoRanks(f"no Python runs in or under process {root.pid}", "Name the launcher, such as torchrun.")
    writers = [root, *(rank.process for rank in jobs[0])]
    logs = [log for writer in writers for log in writer.output_files() or _files_behind_pipe(writer)]
    return gather(jobs, label), logs


def _files_behind_pipe(writer: Process) -> list[Path]:
    """The files to which `tee` copies this process's output, as in `torchrun … | tee log`."""
    pipe = writer.link("fd/1")
    tees = (each for each in Tree().all if each.name == "tee" and pipe and each.link("fd/0") == pipe)
    return [path for tee in tees if (path := Path(tee.link("fd/3"))).is_file()]


def _look_at(record: Record) -> tuple[Files, list[Path]]:
    return gather_everywhere(record.account), output_files(record)


def _own_process(pid: int) -> Process:
    process = Process(pid)
    if not process.is_alive:
        raise Unavailable(f"there is no process {pid}", "For a job that has ended, use `postmortem analyze`.")
    if os.getuid() not in (0, process.owner):
        raise Unavailable(f"process {pid} belongs to another user")
    return process


def _running(job: str) -> Record:
    if not (record := ask_slurm(job) if re.fullmatch(r"\d+(_\d+)?", job) else None):
        raise Unavailable(f"SLURM knows no job {job!r}")
    if not record.account.running:
        raise Unavailable(f"job {job} is not running", f"If it has ended, use `postmortem analyze --job {job}`.")
    return record


def _is_being_filled_by_others(folder: Folder) -> bool:
    """Whether the folder holds only fresh snapshots of other nodes, as when a user takes one on each."""
    with suppress(OSError):
        nodes = list(folder.path.glob("snapshot-*.json"))
        is_repeat = any(file.stem == f"snapshot-{folder.label}" for file in nodes)
        return not is_repeat and all(time.time() - file.stat().st_mtime < _TOGETHER for file in nodes)
    return False
