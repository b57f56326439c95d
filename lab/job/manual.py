"""Parallelism written by hand, as Megatron does it, on any of the axes pp, dp, and tp or ep."""

from collections.abc import Callable
from typing import Any

import torch
import torch.distributed as dist

from lab.job.context import JOB, LOCAL_RANK, RANK, TIMEOUT, WORLD
from lab.job.faults import embed, strikes
from lab.job.model import average_gradients, make_model


def device_mesh() -> Any:
    from torch.distributed.device_mesh import init_device_mesh  # since 2.2

    return init_device_mesh("cuda", tuple(JOB.mesh.values()), mesh_dim_names=tuple(JOB.mesh))


def own_groups() -> dict[str, dist.ProcessGroup]:
    """This rank's group on each axis."""
    if JOB.device_mesh:
        mesh = device_mesh()
        return {axis: mesh.get_group(axis) for axis in JOB.mesh}
    grid, groups = torch.arange(WORLD).reshape(*JOB.mesh.values()), {}
    for dimension, (axis, size) in reversed(list(enumerate(JOB.mesh.items()))):
        for ranks in grid.movedim(dimension, -1).reshape(-1, size).tolist():
            group = dist.new_group(ranks, timeout=None if JOB.long_group_timeout else TIMEOUT)
            if RANK in ranks:
                groups[axis] = group
    return groups


class Manual:
    def __init__(self) -> None:
        self.model = make_model()
        self.groups = own_groups()
        if "pp" in self.groups:  # all members must take part in a group's first operation
            dist.barrier(self.groups["pp"], device_ids=[LOCAL_RANK])

    def __call__(self, batch: torch.Tensor, step: int) -> None:
        self.transfer(dist.irecv, batch, stages=-1)
        embed(step)
        if strikes("extra-in-group", step):
            average_gradients(self.model, self.groups["dp"])
        hidden = self.forward(batch)
        self.transfer(dist.isend, hidden.detach(), stages=1)
        self.transfer(dist.irecv, torch.empty_like(batch), stages=1)
        if not strikes("skip-backward", step):
            hidden.sum().backward()
        self.transfer(dist.isend, batch, stages=-1)
        if "dp" in self.groups:
            average_gradients(self.model, self.groups["dp"])

    def forward(self, hidden: torch.Tensor) -> torch.Tensor:
        for block in self.model:
            hidden = block(hidden)
            if "tp" in self.groups:
                dist.all_reduce(hidden.detach(), group=self.groups["tp"])
            if "ep" in self.groups:
                dist.all_to_all_single(torch.empty_like(hidden), hidden.detach(), group=self.groups["ep"])
        return hidden

    def transfer(self, call: Callable[..., Any], tensor: torch.Tensor, stages: int) -> None:
        """Send to, or receive from, the rank that many stages on, if there is one."""
        group = self.groups.get("pp")
        if group is None or not 0 <= (stage := dist.get_rank(group) + stages) < JOB.mesh["pp"]:
            return
        peer = dist.get_global_rank(group, stage)
        if JOB.eager:
            for work in dist.batch_isend_irecv([dist.P2POp(call, tensor, peer, group)]):
                work.wait()
        else:
            call(tensor, peer, group).wait()
