"""One rank has fewer batches than the others; DDP's `join` fixes it."""

import argparse
from contextlib import nullcontext

from postmortem.scripts.ranks import join, leave
from postmortem.scripts.rebuild import rebuild

CAUSES = ("rank-finished-early",)


def main(options: argparse.Namespace) -> None:
    import torch

    rank, size, device = join(timeout=10)
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(8, 1).to(device))
    batches = torch.randn(3 if rank == size - 1 else 5, 4, 8, device=device)
    with model.join() if options.fixed else nullcontext():
        for batch in batches:
            loss = model(batch).sum()
            loss.backward()
            loss.item()
    print(f"[rank {rank}] training finished")
    leave()


if __name__ == "__main__":
    rebuild(main, argparse.ArgumentParser(description=__doc__), ranks=3)
