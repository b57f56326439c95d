"""The checks that test a verdict, and the commands that run them."""

import os
import re
import shlex
from collections.abc import Mapping, Sequence

from postmortem.knowledge.cause import Cause
from postmortem.report.schema import Check
from postmortem.scripts import Script, scripts

HOST_NAME = re.compile(r"[A-Za-z0-9][\w.-]*", re.ASCII)
_NUMBER_OR_NAME = re.compile(r"[\w./][\w./-]{0,199}", re.ASCII)
"""All that may pass from a log to a script."""
_MOST_HOSTS = 8
_MOST_PATHS = 2
_PLAIN_PATH = re.compile(r"(?!/dev/fd)[\w./][\w./ +=,@-]*")


def plan_checks(cause: Cause, values: Mapping[str, str], hosts: Sequence[str]) -> list[Check]:
    checks = []
    for script in (scripts()[name] for name in cause.checks):
        given = {option: values.get(option.replace("-", "_"), "") for option in script.options}
        arguments = [f"--{option}={value}" for option, value in given.items() if _NUMBER_OR_NAME.fullmatch(value)]
        command = check_command(script, arguments, hosts, elsewhere=bool(hosts) and script.kind == "probe")
        checks.append(Check(name=script.name, kind=script.kind, arguments=arguments, command=command))
    return checks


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


def check_command(script: Script, arguments: Sequence[str], hosts: Sequence[str] = (), *, elsewhere: bool) -> str:
    """`elsewhere`: as typed on a login node, for these hosts or for any with enough GPUs."""
    command = ["postmortem", "check", script.name, *arguments]
    if not elsewhere:
        return shlex.join(command)
    names = [host for host in hosts if HOST_NAME.fullmatch(host)][:_MOST_HOSTS]
    where = [f"--nodelist={','.join(names)}", f"--nodes={len(names)}"] if names else []
    # The whole node, so that the suspect GPU is among those that the step gets.
    gpus = ["--exclusive", f"--gpus-per-node={script.gpus}"] if script.gpus else []
    return shlex.join(["srun", *where, "--ntasks-per-node=1", *gpus, *command])
