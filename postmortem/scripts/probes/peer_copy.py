"""Copy between every pair of GPUs, directly and through the host, and compare bit for bit."""

import argparse
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from postmortem.scripts.answers import conclude, count_gpus

GPUS = 2
HANG_CONFIRMS = True


def compare_pairs(devices: list[str], direct: Callable[[Any, int, int], Any]) -> NoReturn:
    """`direct(tensor, source, target)` makes the copy that is under test."""
    import torch

    faults, rows = [], ["from\\to " + "".join(f"{target:>5}" for target in range(len(devices)))]
    for source, device in enumerate(devices):
        cells = []
        for target, other in enumerate(devices):
            original = torch.randint(1, 1 << 62, (1 << 20,))
            tensor = original.to(device)
            if target == source:
                cells.append("-")
            elif not torch.equal(tensor.cpu().to(other).cpu(), original):
                cells.append("HOST")
                faults.append(f"{source}->{target} is corrupt even through the host")
            elif not all(torch.equal(direct(tensor[:n], source, target).cpu(), original[:n]) for n in (16, 1 << 20)):
                cells.append("BAD")
                faults.append(f"{source}->{target} is corrupt when direct")
            else:
                cells.append("ok")
        rows.append(f"{source:>7} " + "".join(f"{cell:>5}" for cell in cells))
    faults = [*faults[:4], f"and {len(faults) - 4} more pairs"] if len(faults) > 5 else faults
    conclude(faults, f"all copies among {len(devices)} GPUs are intact", "cuda", "\n".join([*rows, iommu(), acs()]))


def iommu() -> str:
    modes = {path.read_text().strip() for path in Path("/sys/kernel/iommu_groups").glob("*/type")}
    if any(mode.startswith("DMA") for mode in modes):
        return "IOMMU: translating, which can break direct copies"
    return "IOMMU: pass-through" if modes else "IOMMU: off, or hidden from this container"


def acs() -> str:
    try:
        listing = subprocess.run(["lspci", "-vvv"], capture_output=True, text=True, timeout=30, check=False).stdout
    except (OSError, subprocess.SubprocessError):
        listing = ""
    if "ACSCtl" not in listing:
        return "ACS: unknown; `sudo lspci -vvv | grep ACSCtl` shows it"
    bridges = listing.count("ACSCtl:\tSrcValid+")
    return f"ACS: on at {bridges} bridges, which can break direct copies" if bridges else "ACS: off"


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    gpus = [f"cuda:{n}" for n in range(count_gpus(at_least=GPUS))]
    compare_pairs(gpus, lambda tensor, _source, target: tensor.to(gpus[target]))
