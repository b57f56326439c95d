"""Two ranks use one GPU, as when neither calls `torch.cuda.set_device(local_rank)`."""

import argparse

from postmortem.scripts.ranks import join, leave
from postmortem.scripts.rebuild import rebuild

CAUSES = ("ranks-share-a-gpu",)
GPUS = 2


def main(options: argparse.Namespace) -> None:
    import torch
    import torch.distributed as dist

    _, _, device = join(timeout=30, gpu=None if options.fixed else 0)
    total = torch.ones(1, device=device)
    dist.all_reduce(total)
    print(total.item())
    leave()


if __name__ == "__main__":
    rebuild(main, argparse.ArgumentParser(description=__doc__), ranks=2, gpus=GPUS, NCCL_DEBUG="WARN")
