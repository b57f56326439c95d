"""Parallelism by PyTorch's own wrappers. Each imports what it needs, because old versions lack most of it."""

import torch
from torch import nn

from lab.job.context import JOB, LOCAL_RANK
from lab.job.faults import embed, strikes
from lab.job.manual import device_mesh
from lab.job.model import make_model


class Wrapped:
    def __init__(self) -> None:
        self.model = self.wrap(make_model())

    def wrap(self, model: nn.Sequential) -> nn.Module:
        raise NotImplementedError

    def __call__(self, batch: torch.Tensor, step: int) -> None:
        embed(step)
        loss = self.model(batch).sum()
        if not strikes("skip-backward", step):
            loss.backward()


class Replicated(Wrapped):
    def wrap(self, model: nn.Sequential) -> nn.Module:
        return nn.parallel.DistributedDataParallel(model, device_ids=[LOCAL_RANK])


class Sharded(Wrapped):
    """FSDP2. On a mesh of two axes it is HSDP: replicas along the first, shards along the second."""

    def wrap(self, model: nn.Sequential) -> nn.Module:
        return shard(model, device_mesh())


class TensorParallel(Wrapped):
    """DTensor's tensor parallelism along tp, and FSDP2 along dp."""

    def wrap(self, model: nn.Sequential) -> nn.Module:
        from torch.distributed.tensor.parallel import ColwiseParallel, RowwiseParallel, parallelize_module

        mesh = device_mesh()
        for block in model:
            parallelize_module(block, mesh["tp"], {"up": ColwiseParallel(), "down": RowwiseParallel()})
        return shard(model, mesh["dp"]) if "dp" in JOB.mesh else model


def shard(model: nn.Sequential, mesh: object) -> nn.Module:
    from torch.distributed._composable.fsdp import fully_shard

    for module in (*model, model):
        fully_shard(module, mesh=mesh)
    return model
