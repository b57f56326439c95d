"""Two ranks use one GPU, as when neither calls `torch.cuda.set_device(local_rank)`."""

import argparse
import os

from postmortem.scripts.answers import say
from postmortem.scripts.ranks import Rank
from postmortem.scripts.rebuild import rebuild_ranks

CAUSES = ("ranks-share-a-gpu",)
GPUS = 2


def main(options: argparse.Namespace, rank: Rank) -> None:
    import torch
    import torch.distributed as dist

    if not options.fixed:
        rank.device = torch.device("cuda:0")
        torch.cuda.set_device(rank.device)
        os.environ["LOCAL_RANK"] = "0"  # which nccl2 goes by
    rank.join(timeout=30)
    total = torch.ones(1, device=rank.device)
    dist.all_reduce(total)
    say(f"[rank {rank.number}] sum {total.item()}")


if __name__ == "__main__":
    rebuild_ranks(main, argparse.ArgumentParser(description=__doc__), ranks=GPUS, needs_gpus=True, NCCL_DEBUG="WARN")
