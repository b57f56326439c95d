"""Ask SLURM about a job: through scontrol, through sacct, or from an epilog's environment."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from postmortem.model.jobs.slurm_job import SlurmJob
from postmortem.normalise.times import parse_time
from postmortem.util.hostlists import expand

SEARCH_PATH = "/usr/bin:/bin:/usr/local/bin:/opt/slurm/bin:/usr/local/slurm/bin"
"""Where to look for SLURM's commands, since an epilog gets no PATH."""
_PATIENCE = 10
_FINAL_STATES = {"COMPLETED", "FAILED", "TIMEOUT", "CANCELLED", "OUT_OF_MEMORY", "NODE_FAIL", "PREEMPTED"}
_STATE_BY_REASON = {"TimeLimit": "TIMEOUT", "OutOfMemory": "OUT_OF_MEMORY", "NodeDown": "NODE_FAIL"}
"""While the epilog runs, the state is COMPLETING, and only the reason tells what it will be."""
_SACCT_FIELDS = {
    "JobIDRaw": "JobId", "JobID": "Task", "State": "JobState", "ExitCode": "ExitCode", "NodeList": "NodeList",
    "User": "UserId", "AllocTRES": "TRES", "Start": "StartTime", "End": "EndTime", "WorkDir": "WorkDir",
}  # fmt: skip
_SINCE_24_05 = {"StdOut": "StdOut", "StdErr": "StdErr"}
"""An older sacct fails if it is asked for these fields."""

Fields = dict[str, str]
"""A job's fields, under scontrol's names."""


@dataclass(frozen=True)
class Record:
    account: SlurmJob
    work_dir: str = "."
    outputs: tuple[str, ...] = ()
    """Patterns for its stdout and stderr; none if they are the defaults or unknown."""
    symbols: Mapping[str, str] = field(default_factory=dict)
    """What is known of the patterns' `%j`, `%x`, `%A` and so on."""
    batch_host: str | None = None
    components: tuple[str, ...] = ()
    """The ids of a heterogeneous job's further components."""


def ask_slurm(job: str) -> Record | None:
    """The job's record, or None if neither scontrol nor sacct knows it. Of a heterogeneous job, one component."""
    fields = _pick(job, _scontrol(job)) or _pick(job, _sacct(job))
    return _record(fields) if fields else None


def ask_for_all_of(job: str) -> Record | None:
    """Like `ask_slurm`, but any component of a heterogeneous job gives the whole job."""
    for ask in (_scontrol, _sacct):
        if fields := _pick(job, ask(job)):
            components = _components(fields, ask(fields["HetJobId"])) if "HetJobId" in fields else []
            return _whole(components or [fields])
    return None


def from_epilog(environment: Mapping[str, str], exit_code: int) -> Record:
    """The job's record from scontrol. The epilog's environment fills in what is missing, or all without scontrol."""
    env = {name.removeprefix("SLURM_"): value for name, value in environment.items() if name.startswith("SLURM")}
    status = int(env.get("JOB_EXIT_CODE") or 0) or int(env.get("JOB_DERIVED_EC") or 0)
    known = {
        "JobId": env["JOB_ID"],
        "JobName": env.get("JOB_NAME"),
        "UserId": env.get("JOB_USER"),
        "ArrayJobId": env.get("ARRAY_JOB_ID"),
        "ArrayTaskId": env.get("ARRAY_TASK_ID"),
        "NodeList": env.get("JOB_NODELIST") or env.get("NODELIST"),
        "WorkDir": env.get("JOB_WORK_DIR") or env.get("SUBMIT_DIR"),
        "StdOut": env.get("JOB_STDOUT"),
        "StdErr": env.get("JOB_STDERR"),
        "SLUID": env.get("JOB_SLUID"),
    }
    shown = _scontrol(env["JOB_ID"])
    fields = {name: value for name, value in known.items() if value} | (_pick(env["JOB_ID"], shown) or {})
    if nodes := known["NodeList"]:
        fields["NodeList"] = nodes  # scontrol lists only the nodes that are still completing
    if exit_code or status:
        fields["ExitCode"] = f"{exit_code or status >> 8 & 255}:{status & 127}"
    if further := _components(fields, shown)[1:]:
        return _whole([fields, *further])
    if "HET_JOB_ID" in env or "HET_SIZE" in env:
        fields["NodeList"] = ""  # those of its first component are not all
    return _record(fields)


def program(name: str) -> str | None:
    return shutil.which(name, path=f"{os.environ.get('PATH') or SEARCH_PATH}:{SEARCH_PATH}")


def _run(*command: str) -> str:
    if (path := program(command[0])) is None:
        return ""
    try:
        return subprocess.check_output(
            [path, *command[1:]],
            stderr=subprocess.DEVNULL,
            env=os.environ | {"SLURM_TIME_FORMAT": "standard"},
            text=True,
            errors="replace",
            timeout=_PATIENCE,
        )
    except (OSError, subprocess.SubprocessError):
        return ""


def _scontrol(job: str) -> list[Fields]:
    return [parse_scontrol(text) for text in re.split(r"\n\n(?=JobId=)", _run("scontrol", "show", "job", job))]


def parse_scontrol(text: str) -> Fields:
    """The fields of one job.

    A name or a path runs to the end of its line, and may hold spaces. If a field appears twice, the first is SLURM's.
    """
    pairs = re.findall(r"(?:^|\s)(?:(JobName|WorkDir|StdOut|StdErr|Command|Comment)=(.*)|([\w:/]+)=(\S*))", text)
    return {(free or name): (text if free else value) for free, text, name, value in reversed(pairs)}


def _sacct(job: str) -> list[Fields]:
    """The job's records, the newest first. The job's name is the last column, since it may hold the separator."""
    for asked in (_SACCT_FIELDS | _SINCE_24_05, _SACCT_FIELDS):
        names = asked | {"JobName": "JobName"}
        if output := _run("sacct", "-X", "-n", "-P", "-j", job, "-o", ",".join(names)):
            rows = (row.split("|", len(names) - 1) for row in reversed(output.splitlines()))
            return [_with_its_place(dict(zip(names.values(), row, strict=False))) for row in rows]
    return []


def _with_its_place(fields: Fields) -> Fields:
    """The fields, with the array task (`40_2` in sacct) or heterogeneous component (`5+1`) under scontrol's names."""
    for sign, names in (("_", ("ArrayJobId", "ArrayTaskId")), ("+", ("HetJobId", "HetJobOffset"))):
        if sign in fields.get("Task", ""):
            fields |= zip(names, fields["Task"].split(sign, 1), strict=True)
    return fields


def _pick(job: str, records: list[Fields]) -> Fields | None:
    """The record of exactly this job. For an array or a heterogeneous job, SLURM prints all its tasks or components."""

    def names(get: Callable[[str], str | None]) -> tuple[str | None, ...]:
        return get("JobId"), f"{get('ArrayJobId')}_{get('ArrayTaskId')}", f"{get('HetJobId')}+{get('HetJobOffset')}"

    return next((fields for fields in records if job in names(fields.get)), None)


def _components(fields: Fields, records: list[Fields]) -> list[Fields]:
    """The components of the heterogeneous job that `fields` is part of, in their order."""
    own = (each for each in reversed(records) if "HetJobId" in each and each["HetJobId"] == fields.get("HetJobId"))
    return [each for _, each in sorted({int(each["HetJobOffset"]): each for each in own}.items())]


def _whole(components: list[Fields]) -> Record:
    """One record for all components.

    The first runs the batch script. The job failed if any component did, and its nodes are known only if all are.
    """
    first, *further = map(_record, components)
    jobs = [each.account for each in (first, *further)]
    nodes = dict.fromkeys(node for job in jobs for node in job.nodes)
    account = replace(
        first.account,
        state=next((job.state for job in jobs if job.state not in (None, "COMPLETED")), first.account.state),
        exit_code=next(filter(None, (job.exit_code for job in jobs)), 0),
        nodes=tuple(nodes) if all(job.nodes for job in jobs) else (),
        gpus=sum(job.gpus or 0 for job in jobs) or None,
    )
    return replace(first, account=account, components=tuple(job.id for job in jobs[1:]))


def _record(fields: Fields) -> Record:
    state = fields.get("JobState", "").partition(" ")[0]
    codes = (re.fullmatch(r"(\d+):(\d+)", fields.get(name, "")) for name in ("ExitCode", "DerivedExitCode"))
    gpus = re.search(r"gres/gpu=(\d+)", fields.get("AllocTRES") or fields.get("TRES", ""))
    user = fields.get("UserId", "").partition("(")[0]
    nodes = fields.get("NodeList", "")
    account = SlurmJob(
        id=fields["JobId"],
        state=state if state in _FINAL_STATES else _STATE_BY_REASON.get(fields.get("Reason", "")),
        exit_code=next(filter(None, (int(code[1]) or -int(code[2]) for code in codes if code)), 0),
        nodes=() if nodes in ("(null)", "None assigned") else tuple(expand(nodes)),
        user=user or None,
        gpus=int(gpus[1]) if gpus else None,
        started=parse_time(fields.get("StartTime", "")),
        # A running job's EndTime is that of its limit.
        running=state == "RUNNING",
        ended=None if state in ("RUNNING", "PENDING") else parse_time(fields.get("EndTime", "")),
        sluid=fields.get("SLUID"),
    )
    symbols = {"j": account.id, "u": user, "x": fields.get("JobName"), "A": fields.get("ArrayJobId")}
    symbols |= {"a": fields.get("ArrayTaskId"), "S": account.sluid}
    if "JobState" in fields and not symbols["A"]:
        symbols |= {"A": account.id, "a": "4294967294"}  # SLURM's values outside an array
    return Record(
        account,
        work_dir=fields.get("WorkDir", "."),
        outputs=tuple(dict.fromkeys(filter(None, (fields.get("StdOut"), fields.get("StdErr"))))),
        symbols={symbol: value for symbol, value in symbols.items() if value},
        batch_host=fields.get("BatchHost") or next(iter(account.nodes), None),
    )
