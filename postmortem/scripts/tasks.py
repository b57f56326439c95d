"""This process among those that torchrun or srun started. Without either, it is the only task."""

import json
import os
import subprocess
from datetime import timedelta
from typing import Any

from postmortem.scripts.answers import answer, require, this_host
from postmortem.scripts.children import START_SECONDS, in_child, open_store
from postmortem.scripts.gpus import Gpu, Survey, survey
from postmortem.scripts.ranks import Place


class Tasks:
    def __init__(self, joins: bool = False) -> None:
        """Meet the launcher's other tasks.

        `RANK` alone does not show a launcher, since every shell in a pod has it. `joins` says that other pods will
        come.
        """
        require("torch")
        import torch.distributed as dist

        self._gathered = 0
        try:
            self.number, self.count, self._address, port = _launched(joins)
            is_served = port and os.environ.get("TORCHELASTIC_USE_AGENT_STORE") == "True"
            port = port if self.number or is_served else open_store(port)
            self._store = dist.TCPStore(self._address, port, is_master=False, timeout=timedelta(seconds=START_SECONDS))
            self.survey: Survey = in_child(survey)
        except (RuntimeError, OSError, LookupError, ValueError, subprocess.SubprocessError) as error:
            answer("not-testable", f"it could not start: {type(error).__name__}: {str(error).splitlines()[0][:200]}")
        self._seen = self.gather([this_host(), len(self.survey.visible)])
        self.hosts = list(dict.fromkeys(host for host, _ in self._seen))

    def gather(self, value: Any, seconds: float = START_SECONDS) -> list[Any]:
        """Each task's value."""
        self._gathered += 1
        keys = [f"check/{self._gathered}/{task}" for task in range(self.count)]
        try:
            self._store.set(keys[self.number], json.dumps(value))
            self._store.wait(keys, timedelta(seconds=seconds))
            values = [json.loads(self._store.get(key)) for key in keys]
            self._store.set(f"{keys[self.number]}/read", "")
            if self.number == 0:  # the store ends with it
                self._store.wait([f"{key}/read" for key in keys], timedelta(seconds=seconds))
        except RuntimeError:
            answer("not-testable", f"not all of the {self.count} tasks came within {seconds:.0f} s")
        return values

    def gpus_for(self, least: int, most: int | None = None, on_cpu: int = 0) -> list[list[Any]]:
        """Each task's GPUs: a host's only task gets up to `most`, and one of several gets one.

        With too few for `least` ranks, None stands for the CPU, on which a lone task runs `on_cpu` or `least` ranks.
        """
        hosts, counts = [host for host, _ in self._seen], [count for _, count in self._seen]
        if min(counts) < (least if self.count == 1 else 1):
            return [[None] * (on_cpu or least)] if self.count == 1 else [[None]] * self.count
        chosen = []
        for task, (host, count) in enumerate(self._seen):
            if hosts.count(host) > count > 1:  # with one, each task may see a GPU of its own
                answer("not-testable", f"{host} has {hosts.count(host)} tasks for {count} GPUs, which NCCL refuses")
            is_only = hosts.count(host) == 1
            chosen.append(list(range(count))[:most] if is_only else [hosts[:task].count(host) % count])
        return chosen

    def tested(self, ordinals: list[Any]) -> tuple[list[Gpu], list[str]]:
        """The GPUs of this host that its tasks used, and one line for each host on the GPUs that were tested."""
        own = [gpu for gpu in self.survey.visible if gpu.ordinal in ordinals]
        used: dict[str, list[Gpu]] = {}
        lines = {}
        for host, on_host, gpus in self.gather([this_host(), self.survey.on_host, own]):
            used.setdefault(host, []).extend(Gpu(*gpu) for gpu in gpus)
            lines[host] = f"{host}: " * (len(self.hosts) > 1) + Survey([], on_host, []).coverage(used[host])
        return used[this_host()], list(lines.values())

    def places(self, gpus: list[list[Any]]) -> list[Place]:
        """This task's places in a new group, which has a rank for each task's GPUs; None is the CPU."""
        first, size = sum(map(len, gpus[: self.number])), sum(map(len, gpus))
        store = self._address, self._store.port, f"check/{self._gathered}/ranks"
        return [Place(first + offset, size, gpu, *store) for offset, gpu in enumerate(gpus[self.number])]


def _launched(joins: bool) -> tuple[int, int, str, int]:
    """This task's number, how many there are, and the address and port at which they meet."""
    env = os.environ
    if joins or ("TORCHELASTIC_RUN_ID" in env and "CHECK_ALONE" not in env):
        return int(env["RANK"]), int(env["WORLD_SIZE"]), env["MASTER_ADDR"], int(env["MASTER_PORT"])
    if (count := int(env.get("SLURM_STEP_NUM_TASKS", 1))) > 1 and "CHECK_ALONE" not in env:
        hosts = ["scontrol", "show", "hostnames", env["SLURM_STEP_NODELIST"]]
        address = env.get("MASTER_ADDR") or subprocess.check_output(hosts, text=True).split()[0]
        port = 20_000 + (97 * int(env["SLURM_JOB_ID"]) + int(env["SLURM_STEP_ID"])) % 10_000
        return int(env["SLURM_PROCID"]), count, address, port
    return 0, 1, "127.0.0.1", 0
