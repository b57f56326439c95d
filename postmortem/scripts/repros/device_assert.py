"""A label or a token id is out of range, and a kernel's assertion fails."""

import argparse

from postmortem.scripts.answers import require_room
from postmortem.scripts.rebuild import rebuild

CAUSES = ("class-label-out-of-range", "gpu-index-out-of-range")
GPUS = 1


def main(options: argparse.Namespace) -> None:
    import torch

    require_room(64)
    classes = 10
    indices = torch.tensor([3, classes - 1 if options.fixed else classes], device="cuda")
    if options.cause == "gpu-index-out-of-range":
        result = torch.nn.functional.embedding(indices, torch.randn(classes, 4, device="cuda"))
    else:
        result = torch.nn.functional.cross_entropy(torch.randn(2, classes, device="cuda"), indices)
    print(result.sum().item())  # kernels run later than their calls: the error surfaces only here


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cause", choices=CAUSES, default=CAUSES[0])
    rebuild(main, parser, gpus=GPUS)
