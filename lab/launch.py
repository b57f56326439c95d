"""Run one scenario, on the stand-in or on this machine's GPUs, and check that it went as planned."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from lab import LabError
from lab.hosts import APP, LIMIT, NEVER_ENDED
from lab.scenario import Scenario

LAB = Path(__file__).parent
NAMESPACES = ("unshare", "--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc")
SYSTEM_PATH = "/usr/bin:/bin:/usr/sbin:/sbin"
# Importing torch is nearly all that a job costs. If too many ranks do it at once, those of other jobs miss timeouts.
STARTING = threading.Semaphore(2)


@dataclass(frozen=True)
class Truth:
    """The global ranks of each host, and of each process group by its name, as the job itself had them."""

    hosts: dict[str, list[int]]
    groups: dict[str, list[int]]


def why_no_hosts() -> str | None:
    if os.geteuid() != 0:
        return "the lab's hosts are namespaces, which need root"
    if missing := [tool for tool in ("unshare", "ip", "mount", "hostname") if not shutil.which(tool, path=SYSTEM_PATH)]:
        return f"the lab's hosts need {missing[0]}"
    refused = subprocess.run([*NAMESPACES, "true"], capture_output=True, check=False).returncode
    return "this system allows no new namespaces" if refused else None


def run_on_standin(scenario: Scenario, python: Path, logs: Path) -> Truth:
    """Run the scenario on the stand-in. `python` is one that `lab.setup` has built."""
    with tempfile.TemporaryDirectory() as stage:
        command = [*NAMESPACES, sys.executable, "-m", "lab.hosts", stage, str(python.parent)]
        own = {"PATH": SYSTEM_PATH, "HOME": str(APP), "PYTHONPATH": str(LAB.parent), "STANDIN_DIR": f"{APP}/notes"}
        own |= {"STANDIN_COMPUTE": "0", "STANDIN_SOCKETS": str(int(scenario.sockets))}
        groups = run_staged(scenario, Path(stage), command, own | settings(scenario, APP), logs)
    return Truth(scenario.placement, groups)


def run_on_gpus(scenario: Scenario, python: Path, logs: Path) -> Truth:
    """All ranks run on this host, whatever the scenario says, each on a GPU of its own."""
    with tempfile.TemporaryDirectory() as stage:
        torchrun = [str(python), "-m", "torch.distributed.run", "--standalone"]
        torchrun += [f"--nproc_per_node={scenario.world_size}", "train.py"]
        command = ["sh", "-c", 'exec "$@" >logs/train.log 2>&1', "sh", "timeout", str(LIMIT), *torchrun]
        groups = run_staged(scenario, Path(stage), command, os.environ | settings(scenario, Path(stage)), logs)
    return Truth({socket.gethostname(): list(range(scenario.world_size))}, groups)


def settings(scenario: Scenario, stage: Path) -> dict[str, str]:
    """The job's environment variables. `stage` is its folder as the job sees it."""
    variables = {"LAB_SCENARIO": scenario.to_json(), "LAB_NOTES": f"{stage}/notes"}
    if scenario.dumps:
        variables["TORCH_NCCL_TRACE_BUFFER_SIZE"] = "2000"
        variables["TORCH_NCCL_DUMP_ON_TIMEOUT"] = "1"
        variables["TORCH_NCCL_DEBUG_INFO_TEMP_FILE"] = f"{stage}/logs/trace_"
    if not scenario.default_pause:
        variables["TORCH_NCCL_WAIT_TIMEOUT_DUMP_MILSEC"] = "2000"  # the watchdog pauses four times as long
        variables["TORCH_SYMBOLIZE_MODE"] = "dladdr"  # else 2.14 first runs addr2line, for 10 s or more on each rank
    return variables | scenario.env


def run_staged(
    scenario: Scenario, stage: Path, command: list[str], variables: dict[str, str], logs: Path
) -> dict[str, list[int]]:
    """Copy the job to `stage`, run it there, copy its logs to `logs`, and return its groups."""
    shutil.copytree(LAB, stage / "lab", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(LAB / "job/train.py", stage)
    notes = stage / "notes"
    notes.mkdir()
    (stage / "logs").mkdir()
    with STARTING:
        job = subprocess.Popen(command, env=variables, cwd=stage)
        while job.poll() is None and not ranks_that(notes, "arrived"):
            time.sleep(0.5)
    job.wait()
    shutil.copytree(stage / "logs", logs)
    if len(ranks_that(notes, "arrived")) < scenario.world_size or ranks_that(notes, "struck") != scenario.planted:
        raise LabError(f"{scenario.name} failed before its faults struck; see {logs}")
    if job.returncode == NEVER_ENDED:
        raise LabError(f"{scenario.name} still ran after {LIMIT} seconds; see {logs}")
    return noted_groups(notes)


def ranks_that(notes: Path, subject: str) -> list[int]:
    return sorted(int(path.name.rpartition("-")[2]) for path in notes.glob(f"{subject}-*"))


def noted_groups(notes: Path) -> dict[str, list[int]]:
    """The members of each group, by name. In PyTorch 2.5 to 2.9, split_group gives sibling groups one name."""
    members: dict[str, set[int]] = defaultdict(set)
    for path in notes.glob("groups-*"):
        for name, ranks in json.loads(path.read_text()).items():
            members[name].update(ranks)
    return {name: sorted(members[name]) for name in sorted(members, key=lambda name: (len(name), name))}
