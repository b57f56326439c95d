"""One rank never joins an all-reduce, and the others time out."""

import argparse
import time

from postmortem.scripts.answers import say
from postmortem.scripts.ranks import Rank
from postmortem.scripts.rebuild import rebuild_ranks

CAUSES = ("straggling-rank",)


def main(options: argparse.Namespace, rank: Rank) -> None:
    import torch
    import torch.distributed as dist

    rank.join(timeout=10)
    gradients = torch.ones(min(options.numel, 1 << 24), device=rank.device)
    dist.all_reduce(gradients)
    if rank.number == rank.size - 1 and not options.fixed:
        time.sleep(600)  # stuck in a read, a lock or a branch of its own
    dist.all_reduce(gradients)
    say(f"[rank {rank.number}] training finished, sum {gradients[0].item()}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--numel", type=int, default=1024)
    rebuild_ranks(main, parser, ranks=3)
