"""Collectives whose results are known. Values are made and compared on the CPU, so only the transport is tested."""

from typing import Any

from postmortem.scripts.ranks import SET_UP, Rank

OPS = {
    "allreduce": "all-reduce",
    "allgather": "all-gather",
    "alltoall": "all-to-all",
    "reducescatter": "reduce-scatter",
    "broadcast": "broadcast",
    "send": "send and receive",
    "recv": "send and receive",
}
NEVER = 3600
"""The backend's timeout, in seconds. The ranks' parent notices a hang sooner."""
PERIOD = 251
"""Values repeat after so many elements. It is prime, so a block that arrives in the wrong place shows."""


def op_named(name: str) -> str:
    """The op to run for a log's OpType. If none is close, an all-reduce."""
    word = name.lower().replace("_", "")
    return next((op for start, op in OPS.items() if word.startswith(start)), "all-reduce")


def connect(rank: Rank, seconds: float) -> int:
    """Form the default group and make a first call, at which NCCL connects. Returns that call's wrong elements."""
    rank.begin(SET_UP, seconds)
    rank.join(NEVER)
    return wrong_elements("all-reduce", 1024, rank, list(range(rank.size)))


def wrong_elements(op: str, numel: int, rank: Rank, members: list[int], group: Any = None, turn: int = 0) -> int:
    """Run the op, and return how many elements are wrong.

    `numel` is the size of the larger tensor. Each `turn` uses other values, so that a lost write shows.
    """
    import torch
    import torch.distributed as dist

    size, me = len(members), members.index(rank.number)
    numel = max(1, numel // size) * size if op in ("all-gather", "all-to-all", "reduce-scatter") else numel
    ramp = torch.arange(PERIOD, dtype=torch.float32).repeat(numel // PERIOD + 1)[:numel]
    # Small whole numbers add up exactly, in any order.
    offsets = [1 + turn + member % 64 for member in range(size)]
    mine, result = (ramp + offsets[me]).to(rank.device), torch.zeros(numel).to(rank.device)
    if op == "broadcast":
        dist.broadcast(result := mine, members[0], group)
        expected = ramp + offsets[0]
    elif op == "all-gather":
        dist.all_gather(list(result.chunk(size)), mine.chunk(size)[me], group)
        expected = ramp + torch.tensor(offsets).repeat_interleave(numel // size)
    elif op == "all-to-all":
        dist.all_to_all_single(result, mine, group=group)
        expected = torch.cat([ramp.chunk(size)[me] + offset for offset in offsets])
    elif op == "reduce-scatter":
        dist.reduce_scatter(result := result.chunk(size)[me], list(mine.chunk(size)), group=group)
        expected = ramp.chunk(size)[me] * size + sum(offsets)
    elif op == "send and receive":
        ends = (dist.isend, mine, members[(me + 1) % size]), (dist.irecv, result, members[me - 1])
        for transfer in dist.batch_isend_irecv([dist.P2POp(*end, group) for end in ends]):
            transfer.wait()
        expected = ramp + offsets[me - 1]
    else:
        dist.all_reduce(result := mine, group=group)
        expected = ramp * size + sum(offsets)
    return int((result.cpu() != expected).sum())
