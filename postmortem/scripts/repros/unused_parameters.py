"""A layer takes no part in the loss, so DDP waits for its gradient."""

import argparse

from postmortem.scripts.ranks import Rank
from postmortem.scripts.rebuild import rebuild_ranks

CAUSES = ("ddp-unused-parameters",)


def main(options: argparse.Namespace, rank: Rank) -> None:
    import torch

    rank.join(timeout=30)
    layer = torch.nn.Linear(8, 1)
    layer.add_module("spare_head", torch.nn.Linear(8, 1))  # `forward` never calls it
    model = torch.nn.parallel.DistributedDataParallel(layer.to(rank.device), find_unused_parameters=options.fixed)
    for batch in torch.randn(3, 4, 8, device=rank.device):
        model(batch).sum().backward()


if __name__ == "__main__":
    rebuild_ranks(main, argparse.ArgumentParser(description=__doc__), ranks=2)
