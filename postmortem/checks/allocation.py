"""The SLURM allocation in which postmortem runs."""

import os
import re
import shutil
import subprocess
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from postmortem.util.errors import PostmortemError
from postmortem.util.hostlists import expand, short_host

_NODES = re.compile(r"^ +Nodes=(\S+) CPU_IDs=.*?GRES=(.*)$", re.MULTILINE)
_GPUS = re.compile(r"(?:^|,)(gpu(?::[^:,(]+)?:(\d+))\b")


class Node(NamedTuple):
    name: str
    address: str
    gres: str = ""
    """The job's GPUs on this node, for srun's `--gres`. Without it, a step lacks the GPUs that `--exclusive` added."""
    gpus: int = 0


@dataclass(frozen=True)
class Allocation:
    job: str
    nodes: list[Node]

    def on(self, hosts: Collection[str]) -> "Allocation":
        return Allocation(self.job, [node for node in self.nodes if short_host(node.name) in hosts])


def current_allocation() -> Allocation | None:
    """The allocation that this process runs in. None outside one, or without SLURM's commands (in a container)."""
    if not ((job := os.environ.get("SLURM_JOB_ID")) and shutil.which("srun") and shutil.which("scontrol")):
        return None
    allotted = allotted_gpus(_scontrol("--details", "show", "job", job), job)
    if not allotted:  # the job has ended
        return None
    listing = _scontrol("--oneliner", "show", "nodes", ",".join(allotted))
    addresses = dict(re.findall(r"^NodeName=(\S+).* NodeAddr=(\S+)", listing, re.MULTILINE))
    return Allocation(job, [Node(name, addresses.get(name, name), *gpus) for name, gpus in allotted.items()])


def allotted_gpus(records: str, job: str) -> dict[str, tuple[str, int]]:
    """Asked for an array's last task, whose id is the array's, scontrol prints all tasks.

    >>> allotted_gpus("JobId=7 JobName=a\\n   Nodes=n[1-2] CPU_IDs=0-3 Mem=0 GRES=gpu:h100:8(IDX:0-7),nic:1", "7")
    {'n1': ('gpu:h100:8', 8), 'n2': ('gpu:h100:8', 8)}
    """
    record = next((each for each in re.split(r"\n\n(?=JobId=)", records) if each.startswith(f"JobId={job} ")), "")
    allotted: dict[str, tuple[str, int]] = {}
    for nodes, gres in _NODES.findall(record):
        kinds = _GPUS.findall(gres)
        gpus = ",".join(kind for kind, _ in kinds), sum(int(count) for _, count in kinds)
        allotted |= dict.fromkeys(expand(nodes), gpus)
    return allotted


def _scontrol(*arguments: str) -> str:
    try:
        return subprocess.run(
            ["scontrol", *arguments], capture_output=True, text=True, errors="replace", timeout=60, check=False
        ).stdout
    except subprocess.TimeoutExpired:
        raise PostmortemError("scontrol did not answer within 60 s") from None
