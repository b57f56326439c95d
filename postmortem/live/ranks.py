"""Which of some processes are a job's ranks, and their numbers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from postmortem.live.armed import Armed, armed_in
from postmortem.live.proc import Process, Tree

_NUMBERINGS = {
    "RANK": "WORLD_SIZE",
    "OMPI_COMM_WORLD_RANK": "OMPI_COMM_WORLD_SIZE",
    "PMI_RANK": "PMI_SIZE",
    "SLURM_PROCID": "SLURM_STEP_NUM_TASKS",
}
_GLOO_THREAD, _NCCL_THREAD = "gloo_tcp_loop", "pt_nccl_watchdg"
"""Each process group starts one such thread."""
_NO_RANKS = ("pt_elastic", "pt_data_worker")


@dataclass(eq=False)
class RankProcess:
    process: Process
    armed: Armed | None
    rank: int | None = None
    world_size: int | None = None
    guessed: bool = False

    def number_in(self, variable: str) -> int | None:
        value = self.process.environment.get(variable, "")
        return int(value) if value.isdecimal() and len(value) < 7 else None

    @property
    def uses_nccl(self) -> bool:
        return _NCCL_THREAD in self.process.threads.values()

    @property
    def gloo_groups(self) -> int | None:
        """How many Gloo groups it has. None if it also uses NCCL, where a stack does not show the pending call."""
        return None if self.uses_nccl else list(self.process.threads.values()).count(_GLOO_THREAD) or None


def find_ranks(candidates: Iterable[Process], tree: Tree) -> list[list[RankProcess]]:
    """The ranks among the candidates, by job and the newest job first. One MASTER_ADDR and port mean one job."""
    pythons = [each for each in candidates if each.is_python and each.name not in _NO_RANKS and not _is_ours(each)]
    chosen = {each for each in pythons if {_GLOO_THREAD, _NCCL_THREAD} & {*each.threads.values()} or armed_in(each)}
    # A rank's children have its variables too, and so has a launcher that SLURM or Kubernetes started.
    chosen |= _topmost_with({"LOCAL_RANK"}, pythons, chosen, tree)
    if not any("LOCAL_RANK" in each.environment for each in chosen):
        chosen |= _topmost_with(set(_NUMBERINGS), pythons, chosen, tree)
    jobs: dict[object, list[RankProcess]] = {}
    for process in sorted(chosen or pythons[:1], key=lambda each: (int(each.stat()[19]), each.pid)):
        is_launched = {"RANK", "LOCAL_RANK"} <= process.environment.keys()
        address = [process.environment.get(name) for name in ("MASTER_ADDR", "MASTER_PORT") if is_launched]
        jobs.setdefault(tuple(address), []).append(RankProcess(process, armed_in(process)))
    for ranks in jobs.values():
        _number(ranks)
    return list(jobs.values())[::-1]


def _topmost_with(variables: set[str], pythons: list[Process], known: set[Process], tree: Tree) -> set[Process]:
    """The ranks that have no process group yet."""
    related = known.union(*map(tree.descendants, known))
    marked = [each for each in pythons if each not in related and each.environment.keys() & variables]
    marked = [each for each in marked if known.isdisjoint(tree.descendants(each))]
    return set(marked).difference(*map(tree.descendants, marked))


def _is_ours(process: Process) -> bool:
    """Whether it is `watch` or a snapshot's task. Those have a rank's variables too, if srun started them."""
    return any(
        re.search(r"(?:^|/)postmortem(?:\.live\.task)?$", word) for word in process.read("cmdline").split("\0")[:3]
    )


def _number(ranks: list[RankProcess]) -> None:
    """Set each process's rank and world size.

    mp.spawn and Lightning tell a rank its number only after its start, where /proc does not show it. Those are guessed
    from the order of starting.
    """
    for variable, size in _NUMBERINGS.items():
        numbers = [each.number_in(variable) for each in ranks]
        if None not in numbers and len(set(numbers)) == len(ranks):
            for each, number in zip(ranks, numbers, strict=True):
                each.rank, each.world_size = number, each.number_in(size)
            break
    for each in ranks:
        if each.armed:
            each.rank, each.world_size = each.armed.rank, each.armed.world_size
    is_one_node = all((each.number_in("SLURM_JOB_NUM_NODES") or 1) == 1 for each in ranks)
    if is_one_node and len(ranks) > 1 and all(each.rank is None for each in ranks):
        for number, each in enumerate(ranks):
            each.rank, each.guessed = number, True


def gone(ranks: list[RankProcess]) -> list[int]:
    """The ranks that should run on this node, but have no process. torchrun numbers a node's ranks without gaps."""
    first = ranks[0]
    local, count = first.number_in("LOCAL_RANK"), first.number_in("LOCAL_WORLD_SIZE")
    if first.rank is None or local is None or count is None or first.rank != first.number_in("RANK"):
        return []
    missing = set(range(first.rank - local, first.rank - local + count)) - {each.rank for each in ranks}
    # A rank may begin as a shell script, and have no Python yet.
    scripts = (each.environment for each in (Tree().all if missing else ()) if not each.is_python)
    port = first.process.environment.get("MASTER_PORT")
    starting = {each.get("RANK") for each in scripts if each.get("MASTER_PORT") == port}
    return sorted(number for number in missing if str(number) not in starting)
