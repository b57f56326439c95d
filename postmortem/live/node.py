"""Gather all that this node shows of a job, as files by name. What cannot disturb the job is gathered first."""

import shutil
import subprocess
import time
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import TypeVar

from postmortem.live import gpus, ras, recorder
from postmortem.live.deadlines import Pending, Unavailable
from postmortem.live.proc import Process, Tree
from postmortem.live.ranks import RankProcess, find_ranks, gone
from postmortem.live.stacks import Target, sample
from postmortem.model.jobs.slurm_job import SlurmJob
from postmortem.parse import snapshots
from postmortem.parse.events import Gap
from postmortem.parse.snapshots import NodeSnapshot
from postmortem.slurm import kernel_log
from postmortem.util.hostlists import this_host

T = TypeVar("T")
Files = dict[str, bytes]

_TO_FIND, _KERNEL = 10, 11
"""Seconds. Reading /proc blocks for a process that is stuck with its memory map locked."""


def ranks_among(choose: Callable[[Tree], list[Process]]) -> list[list[RankProcess]]:
    """The ranks among the chosen processes, by job and the newest job first. Raises Unavailable."""
    tree = Tree()
    found = Pending(lambda: find_ranks(choose(tree), tree), _TO_FIND).result()
    if isinstance(found, Unavailable):
        raise Unavailable(f"cannot read /proc: {found.reason}")
    return found


def gather(jobs: list[list[RankProcess]], label: str, *, asks_ras: bool = True) -> Files:
    """The evidence on the first of the jobs, with the snapshot as the last file.

    `label` goes into the file names, to keep them apart from those of other nodes.
    """
    ranks = jobs[0]
    node = NodeSnapshot(
        host=this_host(),
        job=ranks[0].process.environment.get("SLURM_JOB_ID"),
        taken=time.time(),
        world_size=max(filter(None, (rank.world_size for rank in ranks)), default=None),
    )
    node.gone = _taken(Pending(partial(gone, ranks), _TO_FIND), "The list of missing ranks", node) or []
    if len(jobs) > 1:
        node.gaps.append(Gap("Older jobs", "only the newest was looked at", "Name the launcher of another with --pid."))
    from_kernel = Pending(partial(_kernel_lines, node.job, min(rank.process.started for rank in ranks)), _KERNEL)
    has_gpus = shutil.which("nvidia-smi") or any(rank.uses_nccl for rank in ranks)
    from_gpus = Pending(gpus.read_gpus, gpus.SECONDS) if has_gpus else None
    from_ras = _start_ras(ranks) if asks_ras else None

    targets = {rank: Target(rank.process, rank.armed) for rank in ranks}
    sampled = sample(list(targets.values()))
    files = _dumps({rank: target for rank, target in targets.items() if target.stood_still}, node)
    for number, report in enumerate(_taken(from_ras, "NCCL's RAS", node) or (), 1):
        files[f"ras-{label}-{number}.{'json' if report.lstrip().startswith(b'{') else 'txt'}"] = report
    if lines := _taken(from_kernel, "The kernel's log", node):
        files[f"kernel-{label}.log"] = lines.encode()
    state = _taken(from_gpus, "The state of the GPUs", node) or gpus.Gpus([], {})
    node.gpus = state.rows
    for rank, target in targets.items():
        node.processes += _described(rank, target, sampled, state)
        if not target.threads and (trouble := target.trouble):
            node.gaps.append(Gap("The stack", trouble.reason, trouble.remedy, rank.rank))
        elif trouble := target.native_trouble:
            node.gaps.append(Gap("The native part of the stack", trouble.reason, trouble.remedy, rank.rank))
    return files | {f"snapshot-{label}.json": node.model_dump_json(exclude_none=True).encode()}


def _taken(pending: Pending[T] | None, what: str, node: NodeSnapshot, rank: int | None = None) -> T | None:
    if isinstance(result := pending and pending.result(), Unavailable):
        node.gaps.append(Gap(what, result.reason, result.remedy, rank))
        return None
    return result  # type: ignore[return-value]


def _start_ras(ranks: Sequence[RankProcess]) -> Pending[list[bytes]] | None:
    address = ras.address_for(ranks)
    return address and Pending(partial(ras.reports, address, [rank.process for rank in ranks]), ras.SECONDS)


def _kernel_lines(job: str | None, started: float) -> str:
    try:
        return kernel_log.during(SlurmJob(job or "", started=datetime.fromtimestamp(started)), "dmesg")
    except subprocess.CalledProcessError:
        raise Unavailable("dmesg was refused", "Ask your admins for its lines with `Xid`.") from None


def _dumps(targets: dict[RankProcess, Target], node: NodeSnapshot) -> Files:
    """The Flight Recorder dumps of these ranks. They must not be moving, since a dump takes the GIL and calls CUDA."""
    started = {}
    for rank, target in targets.items():
        if target.answered is False:
            node.gaps.append(Gap("The Flight Recorder", "the rank cannot run any Python", "", rank.rank))
        elif rank.rank is not None:
            started[rank.rank] = Pending(partial(recorder.dump_of, rank), recorder.SECONDS)
    dumps = {number: _taken(pending, "The Flight Recorder", node, number) for number, pending in started.items()}
    return {f"trace_{number}": dump for number, dump in dumps.items() if dump}


def _described(rank: RankProcess, own: Target, sampled: list[Target], state: gpus.Gpus) -> list[snapshots.Process]:
    """The rank, and its DataLoader's workers."""
    return [
        snapshots.Process(
            pid=target.process.pid,
            rank=rank.rank,
            rank_guessed=rank.guessed,
            local_rank=rank.number_in("LOCAL_RANK"),
            parent=rank.process.pid if target.parent else None,
            groups=rank.gloo_groups,
            answered=target.answered,
            gpu=state.by_pid.get(target.process.pid),
            samples=[
                each.model_copy(update={"threads": None}) if before and before.threads == each.threads else each
                for before, each in zip([None, *target.samples], target.samples, strict=False)
            ],
        )
        for target in sampled
        if own in (target, target.parent)
    ]
