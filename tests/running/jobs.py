"""Start `tests/jobs/stall.py`, by itself or watched, and look at what becomes of it."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from postmortem.live.ending import end
from postmortem.live.proc import Process
from tests.cluster import wait_for

SCRIPT = Path(__file__).parents[1] / "jobs/stall.py"
POSTMORTEM = [sys.executable, "-m", "postmortem"]
PY_SPY = Path(sysconfig.get_path("scripts"), "py-spy")
STALLS = {
    "sleep": (3, ["sleep"], 1, "is sleeping"),
    "read": (3, ["read", "--ddp"], 1, "is blocked on a pipe"),
    "dataloader": (3, ["dataloader"], 1, "is waiting for its DataLoader"),
    "gil": (3, ["gil"], 1, "is holding the GIL"),
    "stop": (3, ["stop"], 1, "is stopped by a signal"),
    "collective": (3, ["collective", "--ranks", "0"], 0, "rank 0 called broadcast"),
    "cascade": (4, ["sleep", "--pairs", "--ranks", "3"], 3, "is sleeping"),
}
"""The number of ranks, the script's arguments, the guilty rank, and words of the summary."""


def site_of(fault):
    """The line of the script that is marked as the one in which a fault stalls."""
    lines = SCRIPT.read_text().splitlines()
    return f"stall.py:{next(n for n, line in enumerate(lines, 1) if line.endswith(f'# stalls: {fault}'))} "


def assert_names_the_stall(report, name):
    _, arguments, rank, words = STALLS[name]
    verdict = report["verdict"]
    assert (verdict["culprit_ranks"], verdict["confidence"]) == ([rank], "high"), verdict
    assert verdict["site"].startswith(site_of(arguments[0]))
    assert words in verdict["summary"]
    assert "sitecustomize" not in str(report)


def torchrun(size, *arguments, python=sys.executable):
    launcher = [python, "-m", "torch.distributed.run", "--standalone", f"--nproc-per-node={size}"]
    return [*launcher, SCRIPT, *arguments, "--mark"]


def watched(command, *options):
    return [*POSTMORTEM, "watch", "--output", "out", *options, "--", *command]


def with_program(folder, name, script):
    """An environment in which a shell script takes a program's place."""
    (folder / "bin").mkdir(exist_ok=True)
    (folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / "bin" / name).chmod(0o755)
    return {"PATH": f"{folder}/bin:{os.environ['PATH']}"}


class Job:
    def __init__(self, folder, process):
        self.folder, self.process = folder, process

    def until_it_stalls(self):
        wait_for(lambda: any(self.folder.glob("arrived-*")) or self.process.poll() is not None)
        time.sleep(1)

    def snapshot(self, environment=None):
        self.until_it_stalls()
        command = [*POSTMORTEM, "snapshot", "--pid", str(self.process.pid), "--output", "out"]
        variables = os.environ | (environment or {})
        done = subprocess.run(command, cwd=self.folder, env=variables, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout

    @property
    def report(self):
        return json.loads((self.folder / "out/report.json").read_text())

    @property
    def log(self):
        return (self.folder / "job.log").read_text()

    @property
    def said(self):
        """The lines of `watch` itself."""
        return "\n".join(re.findall(r"^\[postmortem\] (.*)", self.log, re.MULTILINE))


@contextmanager
def running(folder, command, environment=None):
    with (folder / "job.log").open("a") as log:
        variables = os.environ | (environment or {})
        process = subprocess.Popen(list(map(str, command)), cwd=folder, env=variables, stdout=log, stderr=log)
    try:
        yield Job(folder, process)
    finally:
        if process.poll() is None:
            end(Process(process.pid))
        process.wait()


def run_to_its_end(folder, command, environment=None):
    with running(folder, command, environment) as job:
        job.process.wait(240)
    return job


def at_once(request, works):
    """The future of each work that a selected test has as its `name`. Such jobs mostly wait, so three share the cores."""
    items = (item for item in request.session.items if item.path == request.path and hasattr(item, "callspec"))
    names = dict.fromkeys(item.callspec.params["name"] for item in items if "name" in item.callspec.params)
    folders = request.getfixturevalue("tmp_path_factory")
    with ThreadPoolExecutor(3) as pool:
        yield {name: pool.submit(works[name], folders.mktemp(name)) for name in names}
