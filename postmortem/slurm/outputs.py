"""Find the files that a job wrote its output to."""

import glob
import os
import re
import time
from contextlib import suppress
from pathlib import Path

from postmortem.model.jobs.slurm_job import SlurmJob
from postmortem.read.evidence import GATHERED, OWN_LINE, POINTER
from postmortem.slurm.records import Record, ask_for_all_of
from postmortem.util.errors import PostmortemError

_SYMBOL = re.compile(r"%(\d*)([A-Za-z%])")
_JOB_SYMBOLS = set("jxuAaS")
"""The `%` symbols that differ between jobs. The others, such as %N and %t, differ between one job's files."""
_LOG_NAME = re.compile(r"(?!.*\.postmortem\.).*\.(?:out|err|log|txt|[oe]\d+)$")
_JUST_NOW = 120
_LONGEST_TEARDOWN = 15 * 60
_POINTER_WITHIN = 1 << 20


def locate(job: str) -> tuple[list[Path], SlurmJob]:
    """The logs of a job, and what SLURM knows about it."""
    if not re.fullmatch(r"\d+([_+]\d+)?", job):
        raise PostmortemError(f"{job!r} is not a SLURM job id; name the files or folder that hold its logs")
    known = ask_for_all_of(job)
    job = job.partition("+")[0]
    array, _, task = job.partition("_")
    record = known or Record(SlurmJob(job), symbols={"A": array, "a": task} if task else {"j": job, "A": job, "a": "-"})
    if not (files := output_files(record)):
        who = "SLURM knows the job, but" if known else "neither scontrol nor sacct knows it, and"
        raise PostmortemError(f"no logs of job {job}: {who} no file in {record.work_dir} has its id; name the files")
    return [*files, *watched_evidence(files)], record.account


def watched_evidence(outputs: list[Path]) -> list[Path]:
    """The files that `watch` gathered, from the last folder that it names in each of the job's logs."""
    pointer = re.compile(re.escape(f"{OWN_LINE}{POINTER}").encode() + rb"(/.*)")
    folders: set[Path] = set()
    for file in outputs:
        with suppress(OSError):
            folders.update(Path(os.fsdecode(name)) for name in pointer.findall(_tail(file, _POINTER_WITHIN))[-1:])
    return sorted(file for folder in folders for pattern in GATHERED for file in folder.glob(pattern))


def output_files(record: Record) -> list[Path]:
    """The job's stdout, then its stderr, then the files of its steps and tasks."""
    work_dir = Path(record.work_dir)
    found = [file for pattern in record.outputs for file in _matches(pattern, record)]
    if not record.outputs or (len(record.outputs) == 1 and not found):
        found += _matches("slurm-%j.out", record) or _matches("slurm-%A_%a.out", record)
    folders = dict.fromkeys([*(file.parent for file in found), work_dir, work_dir / "logs"])
    return list(
        dict.fromkeys([*found, *(file.absolute() for folder in folders for file in _bearing_its_id(folder, record))])
    )


def _matches(pattern: str, record: Record) -> list[Path]:
    def expand(symbol: re.Match[str]) -> str:
        width, letter = int(symbol[1] or 0), symbol[2]
        if letter == "J" and "j" in record.symbols:
            return record.symbols["j"].zfill(width) + "*"
        value = "%" if letter == "%" else record.symbols.get(letter)
        return "*" if value is None else glob.escape(value.zfill(width) if value.isdigit() else value)

    literal = "\\" in pattern  # a backslash turns expansion off
    name = glob.escape(pattern.replace("\\", "")) if literal else _SYMBOL.sub(expand, glob.escape(pattern))
    matches = Path("/").glob(str(Path(glob.escape(str(Path(record.work_dir).absolute())), name)).lstrip("/"))
    files = sorted(file for file in matches if file.is_file() and ".postmortem." not in file.name)
    letters = set() if literal else {letter for _, letter in _SYMBOL.findall(pattern)}
    is_certain = letters & _JOB_SYMBOLS <= record.symbols.keys() or ("j" in letters and "j" in record.symbols)
    if not is_certain:
        return _just_ended(files, record.account.id)
    return files if "A" in letters else [file for file in files if not _was_reused(file, record.account)]


def _was_reused(file: Path, job: SlurmJob) -> bool:
    """Whether a later job has written to this file, as it can if the name lacks the job's id."""
    is_late = job.ended is not None and file.stat().st_mtime > job.ended.timestamp() + _LONGEST_TEARDOWN
    return is_late and job.id not in str(file)


def _just_ended(files: list[Path], job: str) -> list[Path]:
    """The one file that must be this job's, or none. Without scontrol, an epilog knows no job name or array index."""
    recent = [file for file in files if time.time() - file.stat().st_mtime < _JUST_NOW]
    if len(recent) > 1:
        recent = [file for file in recent if re.search(rb"(?:JOB |STEP |StepId=)%s\b" % job.encode(), _tail(file))]
    return recent if len(recent) == 1 else []


def _tail(file: Path, size: int = 65_536) -> bytes:
    with file.open("rb") as stream:
        stream.seek(max(0, file.stat().st_size - size))
        return stream.read(size)


def _bearing_its_id(folder: Path, record: Record) -> list[Path]:
    """The logs in a folder whose name has the job's id as its first number. SLURM does not record srun's --output."""
    symbols, started = record.symbols, record.account.started
    names = {record.account.id, *record.components, f"{symbols.get('A')}_{symbols.get('a')}"}
    found = []
    with suppress(OSError):
        for file in sorted(folder.iterdir()):
            number = re.search(r"(?:(?<![A-Za-z0-9])|(?<=\.[oe]))0*(\d+(?:_\d+)?)(?![A-Za-z0-9])", file.name)
            is_its = number and number[1] in names and _LOG_NAME.match(file.name) and file.is_file()
            if is_its and not (started and file.stat().st_mtime < started.timestamp()):
                found.append(file)
    return found
