"""What the names of log files say about the jobs that wrote them."""

import re
from collections import defaultdict
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

LOG_DIR = re.compile(r"((?:^|/)attempt_\d+)/(\d+)/[^/]+$")
"""The end of a path in torchrun's --log-dir."""
_STREAM = re.compile(r"[._-]?(?:std)?(?:out|err)(?:put|or)?(?:\.(?:log|txt|json))?$|\.[oe]$")
_SCHEDULERS_NAME = re.compile(r"slurm[-_](\d+(?:_\d+)?)|\.[oe](\d{3,})$")
_ENDS_IN_AN_ID = re.compile(r"(?<![\d.])(\d{5,9})(?:_\d+_log)?\.(?:out|err)$|\.(\d{5,9})\.[oe]$")
_RUN = re.compile(r"(?i)(?<![a-z])(?:run|try|trial|exp(?:eriment)?|seed|v)(?:[._-]?\d{1,4}|[_-][a-z])(?![a-z\d])")
_NUMBERED_FOLDER = re.compile(r"(?i)(?:rank|node|host|worker|task|gpu)\D{0,3}\d+$|^\d{0,4}$")
_ROLE = re.compile(r"(?i)(?<![a-z])(?:rank|node|host|worker|master|head|chief|launcher|agent|task|pod)(?![a-z])")
_WANDB = re.compile(r"run-\d{8}_\d{6}-\w+/files/output\.log$")
_BATCH_OUTPUT = re.compile(r"\.(?:out|err|o|e)$")
_NUMBER = re.compile(r"(?<![^._-])\d+(?=[._-])")
_OTHER_NUMBER = re.compile(
    r"(?i)(?:rank|node|host|worker|task|gpu|pid)[._-]\d+"
    r"|20\d\d-?[01]\d-?[0-3]\d(?:[T_-][\d_-]+\d)?"  # a date, and perhaps a time
)


class WorkerFolder(NamedTuple):
    folder: str
    """That of one attempt on one node."""
    local_rank: int


@lru_cache(maxsize=1 << 14)  # asked for each writer of a file
def worker_folder(file: str) -> WorkerFolder | None:
    """
    >>> worker_folder("run/attempt_0/3/stderr.log"), worker_folder("run/attempt_0/2026/stderr.log")
    (WorkerFolder(folder='run/attempt_0', local_rank=3), None)
    """
    found = LOG_DIR.search(file)
    return WorkerFolder(file[: found.end(1)], int(found[2])) if found and len(found[2]) <= 3 else None


def without_stream(file: str) -> str:
    """What an .out and its .err share, as do the files of one node's --log-dir."""
    return _STREAM.sub("", LOG_DIR.sub("", file))


def family(file: str) -> str | None:
    """What the names of one job's like files share. None for a name that says which part of a job it holds.

    >>> family("logs/run2-7.log"), family("logs/run3-12.log"), family("logs/sft.err"), family("logs/worker-a.log")
    ('run#-#.log', 'run#-#.log', 'sft', None)
    """
    return None if names_a_part(file) else pattern(file)


def pattern(file: str) -> str:
    return re.sub(r"\d+", "#", PurePath(without_stream(file)).name)


def names_a_part(file: str) -> bool:
    """Whether a name says which rank or node of a job the file is of."""
    return bool(_ROLE.search(PurePath(file).name) or LOG_DIR.search(file))


def run_in(file: str) -> str | None:
    """
    >>> run_in("run_a.log"), run_in("sft-seed3-gpu01.log"), run_in("run-gpu01.log"), run_in("eval.log")
    ('run_a', 'seed3', None, None)
    """
    found = _RUN.search(PurePath(without_stream(file)).name)
    return found[0] if found else None


def is_numbered(folder: str) -> bool:
    """As the folders of one job's ranks or nodes are."""
    return bool(_NUMBERED_FOLDER.search(folder))


def is_a_schedulers(file: str) -> bool:
    """Whether it has the name that SLURM or PBS gives a job's output."""
    return bool(_SCHEDULERS_NAME.search(PurePath(file).name))


def is_one_process(file: str) -> bool:
    """wandb copies the output of the process that called it, however many failed with it."""
    return bool(_WANDB.search(file))


def job_id(file: str) -> str | None:
    """
    >>> job_id("slurm-42_7.out"), job_id("sft.o4812"), job_id("sft-48120.err"), job_id("sft.48120.e"), job_id("7.out")
    ('42_7', '4812', '48120', '48120', None)
    """
    name = PurePath(file).name
    named = _SCHEDULERS_NAME.search(name) or _ENDS_IN_AN_ID.search(name)
    return named[named.lastindex or 1] if named else None


def likely_job_numbers(files: list[str]) -> dict[str, str]:
    """The one long number in a batch output's name. Where like names count up from small ones, it is a rank.

    >>> likely_job_numbers(["4812_sft.out", "sft-4813-8gpu.out", "t-3.out", "t-1023.out", "20260504_091230.out"])
    {'4812_sft.out': '4812', 'sft-4813-8gpu.out': '4813'}
    """
    alike: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for file in filter(_BATCH_OUTPUT.search, files):
        name = _OTHER_NUMBER.sub("", PurePath(file).name)
        long = [digits for digits in _NUMBER.findall(name) if 4 <= len(digits) <= 9 and digits[0] != "0"]
        alike[_NUMBER.sub("#", name)][file] = long
    whole = (names for names in alike.values() if all(len(long) == 1 for long in names.values()))
    return {file: long[0] for names in whole for file, long in names.items()}
