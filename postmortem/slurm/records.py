"""Ask SLURM about a job: through scontrol, through sacct, or from an epilog's environment."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field

from postmortem.model.jobs.slurm_job import SlurmJob
from postmortem.normalise.times import parse_time
from postmortem.util.hostlists import expand

SEARCH_PATH = "/usr/bin:/bin:/usr/local/bin:/opt/slurm/bin:/usr/local/slurm/bin"
"""An epilog gets no PATH."""
_PATIENCE = 10
_FINAL_STATES = {"COMPLETED", "FAILED", "TIMEOUT", "CANCELLED", "OUT_OF_MEMORY", "NODE_FAIL", "PREEMPTED"}
_STATE_BY_REASON = {"TimeLimit": "TIMEOUT", "OutOfMemory": "OUT_OF_MEMORY", "NodeDown": "NODE_FAIL"}
"""While the epilog runs, the state is COMPLETING, and only the reason tells what it will be."""
_SACCT_FIELDS = {
    "JobIDRaw": "JobId", "JobID": "Task", "State": "JobState", "ExitCode": "ExitCode", "NodeList": "NodeList",
    "User": "UserId", "AllocTRES": "TRES", "Start": "StartTime", "End": "EndTime", "WorkDir": "WorkDir",
    "JobName": "JobName",
}  # fmt: skip


@dataclass(frozen=True)
class Record:
    account: SlurmJob
    work_dir: str = "."
    outputs: tuple[str, ...] = ()
    """Patterns for its stdout and stderr; none if they are the defaults or unknown."""
    symbols: Mapping[str, str] = field(default_factory=dict)
    """What is known of the patterns' `%j`, `%x`, `%A` and so on."""
    batch_host: str | None = None


def ask_slurm(job: str) -> Record | None:
    """None if neither scontrol nor sacct knows the job."""
    fields = _scontrol(job) or _sacct(job)
    return _record(fields) if fields else None


def from_epilog(environment: Mapping[str, str], exit_code: int) -> Record:
    """The environment fills in what scontrol does not say, or all, where there is no scontrol."""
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
    }
    fields = {name: value for name, value in known.items() if value} | (_scontrol(env["JOB_ID"]) or {})
    if nodes := known["NodeList"]:
        fields["NodeList"] = nodes  # scontrol lists only the nodes that are still completing
    if exit_code or status:
        fields["ExitCode"] = f"{exit_code or status >> 8 & 255}:{status & 127}"
    return _record(fields)


def program(name: str) -> str | None:
    return shutil.which(name, path=f"{os.environ.get('PATH') or SEARCH_PATH}:{SEARCH_PATH}")


def _run(*command: str) -> str:
    if (path := program(command[0])) is None:
        return ""
    try:
        return subprocess.run(
            [path, *command[1:]], capture_output=True, text=True, errors="replace", timeout=_PATIENCE, check=True
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return ""


def _scontrol(job: str) -> dict[str, str] | None:
    """Asked for an array's last task, whose id is the array's, scontrol prints all tasks."""
    records = [parse_scontrol(text) for text in re.split(r"\n\n(?=JobId=)", _run("scontrol", "show", "job", job))]
    return next((fields for fields in records if job in _names(fields)), None)


def parse_scontrol(text: str) -> dict[str, str]:
    """A name or a path runs to its line's end, spaces and all. Of two fields with one name, the first is SLURM's."""
    pairs = re.findall(r"(?:^|\s)(?:(JobName|WorkDir|StdOut|StdErr|Command|Comment)=(.*)|([\w:/]+)=(\S*))", text)
    return {(free or name): (text if free else value) for free, text, name, value in reversed(pairs)}


def _sacct(job: str) -> dict[str, str] | None:
    output = _run("sacct", "-X", "-n", "-P", "-j", job, "-o", ",".join(_SACCT_FIELDS))
    for row in reversed(output.splitlines()):
        fields = dict(zip(_SACCT_FIELDS.values(), row.split("|", len(_SACCT_FIELDS) - 1), strict=False))
        if "_" in fields.get("Task", ""):
            fields["ArrayJobId"], fields["ArrayTaskId"] = fields["Task"].split("_", 1)
        if job in _names(fields):
            return fields
    return None


def _names(fields: Mapping[str, str]) -> tuple[str | None, str]:
    return fields.get("JobId"), f"{fields.get('ArrayJobId')}_{fields.get('ArrayTaskId')}"


def _record(fields: Mapping[str, str]) -> Record:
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
    )
    symbols = {"j": account.id, "u": user, "x": fields.get("JobName"), "A": fields.get("ArrayJobId")}
    symbols["a"] = fields.get("ArrayTaskId")
    if "JobState" in fields and not symbols["A"]:
        symbols |= {"A": account.id, "a": "4294967294"}  # SLURM's values outside an array
    return Record(
        account,
        work_dir=fields.get("WorkDir", "."),
        outputs=tuple(dict.fromkeys(filter(None, (fields.get("StdOut"), fields.get("StdErr"))))),
        symbols={symbol: value for symbol, value in symbols.items() if value},
        batch_host=fields.get("BatchHost") or next(iter(account.nodes), None),
    )
