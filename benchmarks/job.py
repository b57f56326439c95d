"""What a synthetic job prints as it starts and as it dies, in the wording of PyTorch 2.7 and NCCL 2.26.

Each host's ranks form a tensor-parallel group, and equal local ranks a data-parallel one. One rank stalls. Every other
rank then waits twice: in its own group, and in an all-reduce of the default group that it queued behind that.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

PER_HOST = 8
_LIBRARY = "/opt/venv/lib/python3.11/site-packages/torch"
_NATIVE_STACK = [
    f"Exception raised from checkTimeout at {_LIBRARY}/ProcessGroupNCCL.cpp:635 (most recent call first):",
    *(f"frame #{n}: <unknown function> + {n * 4099:#x} (0x7f3a1c0{n} in {_LIBRARY}/libtorch.so)" for n in range(7)),
    "",
]


class Group(NamedTuple):
    """A process group as one member sees it, with the call in which it hangs."""

    number: int
    guid: int
    description: str
    size: int
    group_rank: int
    seq: int
    op: str

    @property
    def tag(self) -> str:
        return f"[PG ID {self.number} PG GUID {self.guid}({self.description}) Rank {self.group_rank}]"

    @property
    def timeout(self) -> str:
        gathered = 4096 * (self.size if self.op == "_REDUCE_SCATTER_BASE" else 1)
        return (
            f"[Rank {self.group_rank}] Watchdog caught collective operation timeout: WorkNCCL(SeqNum={self.seq}, "
            f"OpType={self.op}, NumelIn={gathered}, NumelOut=4096, Timeout(ms)=600000) ran for 600031 milliseconds "
            "before timing out."
        )


@dataclass(frozen=True)
class Job:
    ranks: int

    @property
    def culprit(self) -> int:
        return self.ranks * 3 // 4 + 1

    def host(self, rank: int) -> str:
        return f"gpu{rank // PER_HOST:04}"

    def pid(self, rank: int) -> int:
        return 70_000 + rank

    def start(self, rank: int) -> Iterator[str]:
        local = rank % PER_HOST
        device = f"cudaDev {local} nvmlDev {local} busId {local + 1}a000"
        head = f"{self.host(rank)}:{self.pid(rank)}:{self.pid(rank)} [{local}] NCCL INFO ncclCommInitRank"
        for group in self._groups(rank):
            for stage in ("START", "COMPLETE"):
                yield (
                    f"{head} comm {0x5A10C0 + 977 * rank:#x} rank {group.group_rank} nranks {group.size} {device} "
                    f"commId {0x9E3779B9 + group.guid:#x} - Init {stage}"
                )

    def death(self, rank: int) -> Iterator[str]:
        world, data, tensor = self._groups(rank)
        head = f"[rank{rank}]:[E504 09:22:30.{rank * 7919:09} ProcessGroupNCCL.cpp:632]"
        yield (
            f"{head} {world.tag} Received a dump signal due to a collective timeout from  rank 0 and we will try our "
            f"best to dump the debug info. Last enqueued NCCL work: {world.seq - (rank == self.culprit)}, "
            f"last completed NCCL work: {world.seq - 1}."
        )
        if rank == self.culprit:
            return
        own = tensor if self.host(rank) == self.host(self.culprit) else data
        for group in (own, world):
            yield f"{head} {group.timeout}"
            yield (
                f"{head} {group.tag}  failure detected by watchdog at work sequence id: {group.seq} PG status: "
                f"last enqueued work: {group.seq}, last completed work: {group.seq - 1}"
            )
        yield f"{head} [Rank {own.group_rank}] To avoid data inconsistency, we are taking the entire process down."
        echo = f"{own.tag} Process group watchdog thread terminated with exception: {own.timeout}"
        yield from (f"{head} {echo}", *_NATIVE_STACK)
        yield "terminate called after throwing an instance of 'c10::DistBackendError'"
        yield from (f"  what():  {echo}", *_NATIVE_STACK)

    def summary(self, rank: int) -> Iterator[str]:
        """torchrun's, if this rank is the first on its host to abort."""
        yield from ("Root Cause (first observed failure):", "[0]:", "  time      : 2026-05-04_09:22:36")
        yield f"  host      : {self.host(rank)}"
        yield f"  rank      : {rank} (local_rank: {rank % PER_HOST})"
        yield f"  exitcode  : -6 (pid: {self.pid(rank)})"
        yield f"  traceback : Signal 6 (SIGABRT) received by PID {self.pid(rank)}"

    def _groups(self, rank: int) -> tuple[Group, Group, Group]:
        node, local = divmod(rank, PER_HOST)
        return (
            Group(0, 0, "default_pg", self.ranks, rank, 213, "ALLREDUCE"),
            Group(1, 1 + local, "mesh_dp", self.ranks // PER_HOST, node, 808, "_REDUCE_SCATTER_BASE"),
            Group(2, 1 + PER_HOST + node, "mesh_tp", PER_HOST, local, 38_784, "ALLREDUCE"),
        )
