"""The commands that a report prints."""

import os
import re
import shlex
from collections.abc import Mapping, Sequence

from postmortem.scripts import HOSTS, Script
from postmortem.util.hostlists import compress

HOST_NAME = re.compile(r"[A-Za-z0-9][\w.-]*", re.ASCII)
_MOST_LISTED = 4
_MOST_PATHS = 2
_PLAIN_PATH = re.compile(r"(?!/dev/fd)[\w./][\w./ +=,@-]*")


def show_command(files: Sequence[str], given: Sequence[str], job: str | None) -> str:
    return shlex.join(["postmortem", "show", *logs_arguments(files, given, job)])


def logs_arguments(files: Sequence[str], given: Sequence[str], job: str | None) -> list[str]:
    """For a job's files or their folder, or else for what was `given`. `LOGS` stands for unusable names."""
    own = files if len(files) <= _MOST_PATHS else sorted({file.rpartition("/")[0] or "." for file in files})
    paths = next(
        (paths for paths in (own, given) if 0 < len(paths) <= _MOST_PATHS and all(map(_is_usable, paths))), ["LOGS"]
    )
    chosen = ["--job", job] if job and _PLAIN_PATH.fullmatch(job) and paths is not files else []
    return [*paths, *chosen]


def _is_usable(path: str) -> bool:
    return bool(_PLAIN_PATH.fullmatch(path)) and os.access(path, os.R_OK)


def without_cut_values(step: str, values: Mapping[str, str]) -> str:
    """A value that was shortened cannot be pasted, so in code its name stands for it.

    >>> without_cut_values("Look at {path}: `ls -l {path}`.", {"path": "/data/a…"})
    'Look at {path}: `ls -l PATH`.'
    """
    cut = [name for name, value in values.items() if "…" in value]
    parts = step.split("`")
    for name in cut:
        parts[1::2] = [code.replace(f"{{{name}}}", name.upper()) for code in parts[1::2]]
    return "`".join(parts)


def check_command(
    script: Script,
    arguments: Sequence[str],
    hosts: Sequence[str] = (),
    *,
    elsewhere: bool,
    python: str | None = None,
    on_gpus: bool = True,
) -> str:
    """`elsewhere`: as typed on a login node, for these hosts or for any with enough GPUs."""
    names = [host for host in hosts if HOST_NAME.fullmatch(host)]
    command = ["postmortem", "check", script.name, *arguments, *([f"--python={python}"] if python else [])]
    on_all = [*command, "--all-hosts"] if len(names) > 1 and script.name != HOSTS else command
    if not elsewhere or (script.name == HOSTS and not names):
        return shlex.join(on_all)
    listed = compress(names) if len(names) > _MOST_LISTED else ",".join(names)
    where = [f"--nodelist={listed}", f"--nodes={len(names)}"] if names else []
    if not script.gpus:
        return shlex.join(["srun", *where, "--ntasks-per-node=1", *command])
    # With --exclusive a batch script gets all of a node's GPUs, but a step of srun only as many as were asked for.
    gpus = ["--exclusive", f"--gpus-per-node={1 if names else script.gpus}"] if on_gpus else []
    return shlex.join(["sbatch", "--wait", "--time=15", *where, *gpus, "--wrap", shlex.join(on_all)])
