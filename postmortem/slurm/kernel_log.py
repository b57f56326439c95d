"""What this node's kernel logged during a job. Only root may read that, so only the job's share is passed on."""

import re
import shutil
import subprocess
from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path

from postmortem.model.jobs.slurm_job import SlurmJob
from postmortem.normalise.prefixes import Peeler
from postmortem.normalise.times import seconds_between
from postmortem.slurm.records import SEARCH_PATH

_MOST_LINES = 200


def during(account: SlurmJob, source: str) -> str:
    """The Xids since the job's start, and its own OOM kills only. `source` is `dmesg`, or a syslog file."""
    wanted = re.compile(rf"Xid \(|oom-kill:.*/(?:{'|'.join(map(re.escape, account.cgroups))})[/,]")
    if source == "dmesg":
        command = [shutil.which("dmesg", path=SEARCH_PATH) or "dmesg", "--time-format=iso"]
        lines = subprocess.check_output(command, text=True, errors="replace", timeout=10).splitlines()
        return _in_span(filter(wanted.search, lines), account)
    with Path(source).open(errors="replace") as file:
        return _in_span(filter(wanted.search, file), account)


def _in_span(lines: Iterable[str], account: SlurmJob) -> str:
    start, peeler = account.started or datetime.now() - timedelta(hours=1), Peeler()
    timed = ((peeler.peel(line.rstrip()).time, line.rstrip()) for line in lines)
    return "\n".join([line for time, line in timed if time and seconds_between(start, time) >= 0][:_MOST_LINES])
