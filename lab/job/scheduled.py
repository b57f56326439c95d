"""A pipeline run by torch.distributed.pipelining along pp, with replicas along dp."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from lab.job.context import BATCH, DEVICE, JOB, WIDTH
from lab.job.faults import embed
from lab.job.manual import device_mesh
from lab.job.model import average_gradients, make_model

MICROBATCHES = 4


class VoteOnHost(TorchFunctionMode):
    """In 2.14 the stages agree that their shapes are given by multiplying integers, which the stand-in cannot."""

    def __torch_function__(self, call: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if call is torch.Tensor.mul and all(getattr(factor, "dtype", None) == torch.int32 for factor in args):
            return (args[0].cpu() * args[1].cpu()).to(DEVICE)
        return call(*args, **(kwargs or {}))


class Scheduled:
    def __init__(self, schedule: str) -> None:
        from torch.distributed import pipelining  # since 2.4

        self.model, self.mesh = make_model(), device_mesh()
        index = self.mesh.get_local_rank("pp")
        # With the shapes given, the stages need not work them out in kernels, which compute nothing on the stand-in.
        taken, given = (
            torch.empty(BATCH // MICROBATCHES, WIDTH, device=DEVICE, requires_grad=needed)
            for needed in (index > 0, True)
        )
        self.stage = pipelining.PipelineStage(
            self.model, index, JOB.mesh["pp"], DEVICE, (taken,), (given,), group=self.mesh.get_group("pp")
        )
        self.schedule = getattr(pipelining, schedule)(self.stage, MICROBATCHES, loss_fn=torch.nn.functional.mse_loss)

    def __call__(self, batch: torch.Tensor, step: int) -> None:
        embed(step)
        inputs = (batch,) if self.stage.is_first else ()
        with VoteOnHost() if step == 1 else nullcontext():
            self.schedule.step(*inputs, target=batch if self.stage.is_last else None)
        if "dp" in JOB.mesh:
            average_gradients(self.model, self.mesh.get_group("dp"))
