"""The model that every layout trains."""

import torch
import torch.distributed as dist
from torch import nn

from lab.job.context import DEVICE, JOB, WIDTH


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.up = nn.Linear(WIDTH, WIDTH // 4, bias=False)
        self.down = nn.Linear(WIDTH // 4, WIDTH, bias=False)

    def forward(self, hidden: torch.Tensor) -> torch.Tensor:
        scratch = torch.empty(1, device=DEVICE)
        for _ in range(JOB.kernels):
            scratch.add_(1)
        return self.down(self.up(hidden))


def make_model() -> nn.Sequential:
    return nn.Sequential(*(Block() for _ in range(JOB.layers))).to(DEVICE)


def average_gradients(model: nn.Module, group: dist.ProcessGroup) -> None:
    dist.all_reduce(torch.cat([weight.grad.flatten() for weight in model.parameters()]), group=group)
