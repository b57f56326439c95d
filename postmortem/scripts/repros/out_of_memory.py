"""A batch does not fit the GPU; the same batch in pieces does. It uses at most 256 MiB."""

import argparse

from postmortem.scripts.answers import require_room
from postmortem.scripts.rebuild import rebuild

CAUSES = ("gpu-out-of-memory",)
GPUS = 1


def main(options: argparse.Namespace) -> None:
    import torch

    require_room(256)
    # A cap on this process stands in for a full GPU, so that others who use it lose nothing.
    torch.cuda.set_per_process_memory_fraction((256 << 20) / torch.cuda.get_device_properties(0).total_memory)
    model = torch.nn.Linear(16, 16_384).cuda()
    batch = torch.randn(8_192, 16, device="cuda")  # its activations take 512 MiB
    for piece in batch.chunk(32 if options.fixed else 1):
        model(piece).sum().backward()


if __name__ == "__main__":
    rebuild(main, argparse.ArgumentParser(description=__doc__), gpus=GPUS)
