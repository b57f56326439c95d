"""Gather on all nodes of a SLURM job at once, in steps that overlap the job's own."""

import base64
import os
import re
import subprocess
import sys
import tempfile
import time
import zlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import IO

from postmortem.live.deadlines import Unavailable, output_of
from postmortem.live.node import Files
from postmortem.live.proc import Process
from postmortem.live.task import END
from postmortem.model.jobs.slurm_job import SlurmJob
from postmortem.parse.snapshots import NodeSnapshot
from postmortem.slurm.records import program
from postmortem.util.hostlists import this_host
from postmortem.util.srun import overlapping_step, step_environment

_MOST_STEPS = 16
"""One node that cannot start its task may fail its whole step, so each step takes only a share of the nodes."""
_FIRST_ANSWER, _LATER_ANSWERS = 90, 25
"""Seconds to wait for the first node, and then for the others. Load alone does not make a node that late."""
_LINE = re.compile(r"^(\S+) ([\w.-]+) ([\w+/=]*)\n", re.MULTILINE | re.ASCII)


def job_of_srun(srun: Process) -> str | None:
    """The id of the job that this srun runs in.

    An srun that made its own allocation has no variable for it. SLURM then knows it by the session that asked.
    """
    if job := srun.environment.get("SLURM_JOB_ID"):
        return job
    with suppress(Unavailable, OSError):
        rows = output_of([program("squeue") or "squeue", "--me", "-h", "-tR", "-S-i", "-OJobID:30,AllocSID:30"], 10)
        session = str(os.getsid(srun.pid))
        return next((row.split()[0] for row in rows.splitlines() if row.split()[1:] == [session]), None)
    return None


def gather_everywhere(job: SlurmJob, token: str = "") -> Files:
    """The snapshot files of all the job's nodes. Raises Unavailable if no node answers.

    `token` identifies the `watch` whose ranks are meant.
    """
    nodes, began = list(job.nodes), time.time()
    # One answer of RAS covers the job. Two nodes ask, in case one of them is frozen.
    task = [sys.executable, "-m", "postmortem.live.task", job.id, ",".join(nodes[:2]), token]
    answers, complaint = _ask(job, [nodes[start::_MOST_STEPS] for start in range(_MOST_STEPS)], task)
    if not answers:
        raise Unavailable(f"no node of job {job.id} answered: {complaint}")
    if len(nodes) > _MOST_STEPS and (rest := [[node] for node in nodes if node not in answers]):
        answers |= _ask(job, rest, task, _LATER_ANSWERS)[0]
    files = {name: data for each in answers.values() for name, data in each.items()}
    if silent := [node for node in nodes if node not in answers]:
        asker = NodeSnapshot(host=this_host(), job=job.id, taken=began, silent_hosts=silent)
        files["snapshot-unanswered.json"] = asker.model_dump_json().encode()
    return files


def _ask(
    job: SlurmJob, shares: Sequence[list[str]], task: list[str], seconds: float = _FIRST_ANSWER
) -> tuple[dict[str, Files], str]:
    """Each node's files, and srun's last error message."""
    with ExitStack() as stack:
        errors = stack.enter_context(tempfile.TemporaryFile("a+", errors="replace"))
        outputs = [stack.enter_context(tempfile.TemporaryFile("a+", errors="replace")) for share in shares if share]
        steps = [_start(job, share, task, file, errors) for share, file in zip(shares, outputs, strict=False)]
        for step in steps:
            stack.callback(step.wait)
            stack.callback(step.kill)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and any(step.poll() is None for step in steps):
            if any(os.fstat(file.fileno()).st_size for file in outputs):
                deadline = min(deadline, time.monotonic() + _LATER_ANSWERS)
            time.sleep(0.1)
        for file in (*outputs, errors):
            file.seek(0)
        complaint = errors.read().strip().rpartition("\n")[2] or f"none within {seconds} s"
        return _unpack("".join(file.read() for file in outputs)), complaint


def _start(
    job: SlurmJob, nodes: list[str], task: list[str], output: IO[str], errors: IO[str]
) -> subprocess.Popen[bytes]:
    if not (srun := program("srun")):
        raise Unavailable("there is no srun")
    return subprocess.Popen(
        [srun, *overlapping_step(job.id, nodes, minutes=3), "--chdir=/", *task],
        env=step_environment(),
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=errors,
        start_new_session=True,
    )


def _unpack(text: str) -> dict[str, Files]:
    """The files of each node whose output is complete."""
    chunks: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for host, name, chunk in _LINE.findall(text):
        chunks[host][name].append(chunk)
    answers = {}
    for host, files in chunks.items():
        if files.pop(END, None):
            with suppress(zlib.error, ValueError):
                answers[host] = {name: zlib.decompress(base64.b64decode("".join(each))) for name, each in files.items()}
    return answers
