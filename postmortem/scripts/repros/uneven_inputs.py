"""One rank has fewer batches than the others; DDP's `join` fixes it."""

import argparse
from contextlib import nullcontext

from postmortem.scripts.answers import say
from postmortem.scripts.ranks import Rank
from postmortem.scripts.rebuild import rebuild_ranks

CAUSES = ("rank-finished-early",)


def main(options: argparse.Namespace, rank: Rank) -> None:
    import torch

    rank.join(timeout=10)
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(8, 1).to(rank.device))
    batches = torch.randn(3 if rank.number == rank.size - 1 else 5, 4, 8, device=rank.device)
    with model.join() if options.fixed else nullcontext():
        for batch in batches:
            loss = model(batch).sum()
            loss.backward()
            loss.item()
    say(f"[rank {rank.number}] training finished")


if __name__ == "__main__":
    rebuild_ranks(main, argparse.ArgumentParser(description=__doc__), ranks=3)
