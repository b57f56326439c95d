"""All that kubectl printed of one pod, put together, and what its name, labels and variables say of its place."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from postmortem.parse.pods import Container, Pod, Status
from postmortem.util import limits

JOB_LABELS = (
    "training.kubeflow.org/job-name", "jobset.sigs.k8s.io/jobset-name", "batch.kubernetes.io/job-name", "job-name",
)  # fmt: skip
"""A JobSet's pods also have the labels of its several Jobs, so the first counts."""
_RANDOM_ENDING = re.compile(r"(?<=\d)-(?!\d+$)[a-z0-9]{5}$|-[bcdfghjklmnpqrstvwxz2456789]{5}$")
_INDEXED = re.compile(
    r"(.+?)(?:-(master|workers?|launcher|node|leader|head|chief|trainer|driver)(?:-\d{1,6})??)?(?:-(\d{1,6}))?"
)
_TRAINERS = ("pytorch", "node", "trainer")
_SIDECAR = re.compile(r"proxy|sidecar|exporter|fluent|logg|log-|shipper|agent|metrics|tensorboard|fuse|tcpx|sync")
_GPUS = re.compile(r".*/(?:gpu|gaudi|Ascend\w+)")
_PER_NODE = re.compile(r"--nproc[-_]per[-_]node[= ]+(\S+)")


class Name(NamedTuple):
    job: str
    role: str | None
    number: int | None
    host: str
    """The pod's host name, which its replacement has too."""


def read_name(name: str) -> Name:
    """
    >>> read_name("sft-worker-3")
    Name(job='sft', role='worker', number=3, host='sft-worker-3')
    >>> read_name("sft-2-node-0-3-x7k2p")
    Name(job='sft-2', role='node', number=3, host='sft-2-node-0-3')
    >>> read_name("sft-2-3-x7k2p")
    Name(job='sft-2', role=None, number=3, host='sft-2-3')
    """
    host = _RANDOM_ENDING.sub("", name)
    job, role, index = parts.groups() if (parts := _INDEXED.fullmatch(host)) else (name, None, None)
    return Name(job, role, int(index) if index else None, host if index else name)


class Listed:
    def __init__(self, accounts: list[Pod]) -> None:
        self.accounts = accounts
        self.name = accounts[0].name
        self.parts = read_name(self.name)
        self.namespace = next((each.namespace for each in accounts if each.namespace), None)
        self.node = next((each.node for each in accounts if each.node), None)
        self.address = next((each.address for each in accounts if each.address), None)
        self.labels = {key: value for each in accounts for key, value in each.labels.items()}
        self.statuses = [status for each in accounts for status in each.statuses]
        self.is_deleted = any(each.is_deleted for each in accounts)
        self._fullest = max(reversed(accounts), key=lambda each: sum(1 + bool(c.name) for c in each.containers[:1]))
        self.at = self._fullest.at

    @cached_property
    def trainer(self) -> Container:
        """The container that trains. Operators give their variables to the sidecars too."""

        def likelihood(each: Container) -> tuple[bool, ...]:
            has_gpus = any(map(_GPUS.fullmatch, each.limits))
            return not each.is_init, each.name in _TRAINERS, has_gpus, not _SIDECAR.search(each.name)

        return max(self._fullest.containers, key=likelihood, default=Container())

    @property
    def may_be_a_sidecar(self) -> bool:
        return self._fullest.has_sidecars

    @property
    def earlier_states(self) -> list[Status]:
        """The trainer's last state, or else its rows above the last one, as `get pods --watch` prints them."""
        if self.trainer.name:
            return list(filter(None, [self.trainer.last_state]))
        rows = (each for account in self.accounts for each in account.containers)
        return [each.state for each in rows if each.state and each is not self.trainer]

    @property
    def blocking_init(self) -> Container | None:
        """An init container that failed, and so keeps the trainer from starting."""
        state = self.trainer.state
        if state and not self.trainer.is_init and state.reason != "PodInitializing":
            return None
        inits = (each for each in self._fullest.containers if each.is_init)
        return next((each for each in inits if each.state and each.state.is_failure), None)

    @property
    def is_well(self) -> bool:
        state = self.trainer.state
        return state is not None and state.reason in ("Running", "Completed") and not self.is_deleted

    @property
    def has_failed(self) -> bool:
        return any(each and each.is_failure for each in (*self.statuses, self.trainer.state, *self.earlier_states))

    @property
    def labelled_job(self) -> str | None:
        return next(filter(None, map(self.labels.get, JOB_LABELS)), None)

    @property
    def may_train(self) -> bool:
        return bool(self.parts.role or self.gpus) or self.stated_node_rank is not None or self.index is not None

    @property
    def relays_others(self) -> bool:
        """Whether its log holds the lines of ranks that run elsewhere, as that of mpirun or Ray's head does."""
        return self.parts.role in ("launcher", "head", "driver")

    @property
    def place(self) -> tuple[str | None, ...]:
        """What it shares with a pod that replaces it."""
        return (self.parts.job, self.parts.role) if self.parts.number is None else (self.parts.host,)

    @property
    def index(self) -> int | None:
        """Among the pods of its role."""
        label = _number(self.labels.get("batch.kubernetes.io/job-completion-index"))
        return self.parts.number if label is None else label

    @property
    def stated_node_rank(self) -> int | None:
        """`RANK` is a node's too: a launcher sets it anew for its workers. An empty value comes from the index."""
        env = self.trainer.env
        for name in ("PET_NODE_RANK", "NODE_RANK", "RANK"):
            if name in env and ("job-completion-index" in env[name] or (name == "PET_NODE_RANK" and not env[name])):
                return self.index
            if (number := _number(env.get(name))) is not None:
                return number
        return None

    @property
    def gpus(self) -> int | None:
        return next((_rank_count(count) for name, count in self.trainer.limits.items() if _GPUS.fullmatch(name)), None)

    @property
    def stated_per_node(self) -> int | None:
        flag = _PER_NODE.search(self.trainer.command)
        count = flag[1] if flag else self.trainer.env.get("PET_NPROC_PER_NODE")
        return self.gpus if count in ("auto", "gpu") else _rank_count(count)

    @property
    def world_size(self) -> int | None:
        """Some operators count the nodes in it."""
        return _number(self.trainer.env.get("WORLD_SIZE"))

    @property
    def has_launcher(self) -> bool:
        return bool(re.search(r"torchrun|distributed\.(?:run|launch)|accelerate|deepspeed", self.trainer.command))

    @property
    def is_elastic(self) -> bool:
        """Such a rendezvous numbers the nodes anew."""
        settings = [self.trainer.command, *map("=".join, self.trainer.env.items())]
        return any(re.search(r"(?i)rdzv[-_]backend[= ]+(?!static)", each) for each in settings)


def merge(accounts: Iterable[Pod]) -> list[Listed]:
    """A table and an event may not name the namespace. Of a mere event's pod, only a failure is of interest."""
    by_name: dict[str, dict[str, list[tuple[int, Pod]]]] = defaultdict(dict)
    for place, account in enumerate(accounts):
        by_name[account.name].setdefault(account.namespace or "", []).append((place, account))
    pods = (
        Listed([each for _, each in sorted(alike.get("", []) + (alike[namespace] if namespace else []))])
        for alike in by_name.values()
        for namespace in sorted(filter(None, alike)) or [""]
    )
    return [pod for pod in pods if pod.has_failed or pod.trainer.state or not all(s.is_event for s in pod.statuses)]


def _rank_count(text: str | None) -> int | None:
    return count if (count := _number(text)) is not None and count <= limits.POD_RANKS else None


def _number(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"[0-9]{1,5}", text) else None
