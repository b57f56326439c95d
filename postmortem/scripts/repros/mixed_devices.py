"""An stft's window is a plain attribute, so `.to(device)` leaves it on the CPU."""

import argparse

from postmortem.scripts.answers import require_room
from postmortem.scripts.rebuild import rebuild

CAUSES = ("mixed-devices",)


def main(options: argparse.Namespace) -> None:
    import torch

    device = "cuda" if options.device == "cuda" else "meta"  # without a GPU, the device that holds no data stands in
    if device == "cuda":
        require_room(64)
    loss = torch.nn.Module()
    if options.fixed:
        loss.register_buffer("window", torch.hann_window(64))
    else:
        loss.window = torch.hann_window(64)
    loss.to(device)
    torch.stft(torch.randn(1024, device=device), 64, window=loss.window, return_complex=True)


if __name__ == "__main__":
    rebuild(main, argparse.ArgumentParser(description=__doc__))
