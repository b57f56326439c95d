"""One rank calls another collective than the rest, or passes another size."""

import argparse

from postmortem.scripts.answers import say
from postmortem.scripts.ranks import Rank
from postmortem.scripts.rebuild import rebuild_ranks

CAUSES = ("mismatched-collective", "mismatched-tensors")


def main(options: argparse.Namespace, rank: Rank) -> None:
    import torch
    import torch.distributed as dist

    rank.join(timeout=30)
    gradients = torch.ones(min(options.numel, 1 << 24), device=rank.device)
    if rank.number < rank.size - 1 or options.fixed:
        dist.all_reduce(gradients)
    elif options.aspect == "size":
        dist.all_reduce(torch.cat([gradients, gradients]))
    elif options.aspect == "dtype":
        dist.all_reduce(gradients.double())
    else:
        dist.broadcast(gradients, src=0)
    say(f"[rank {rank.number}] training finished, sum {gradients[0].item()}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aspect", choices=["op", "sequence", "size", "dtype"], default="op")
    parser.add_argument("--numel", type=int, default=1024)
    # Without DETAIL the ranks would hang, or NCCL would silently mix up their data.
    rebuild_ranks(main, parser, ranks=3, TORCH_DISTRIBUTED_DEBUG="DETAIL")
