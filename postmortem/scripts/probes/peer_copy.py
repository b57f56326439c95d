"""Copy between every pair of GPUs, directly and through the host, and compare bit for bit."""

import argparse
import itertools
import subprocess
from pathlib import Path
from typing import Any

from postmortem.scripts.answers import require
from postmortem.scripts.gpus import Gpu, survey
from postmortem.scripts.launches import GPU_FAULT, HANG_SECONDS, GpuHangError, await_gpu, first_line

GPUS = 2
WORDS = 1 << 20
MOST_PEERS = 8
"""Without an NVSwitch, CUDA maps no more for one GPU."""


class Copies:
    """The copies between all pairs of GPUs. Values get to a GPU and back only by copies, so no kernel affects them."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.originals: dict[Gpu, Any] = {}
        self.uploaded: dict[Gpu, Any] = {}
        self.cells: dict[tuple[Gpu, Gpu], str] = {}
        self.faults: dict[tuple[Gpu, ...], str] = {}
        """The faults of each GPU or pair."""
        self.notes: list[str] = []

    def run(self, gpus: list[Gpu]) -> None:
        """Test all pairs. Stop at a hang or a sticky error, after which healthy GPUs would fail too."""
        if all(map(self.upload, gpus)) and all(itertools.starmap(self.compare, self.pairs())):
            return
        self.notes.append("No GPU can be trusted in this process after that, so pairs marked ? are untested")

    def pairs(self) -> list[tuple[Gpu, Gpu]]:
        return list(itertools.permutations(self.uploaded, 2))

    def upload(self, gpu: Gpu) -> bool:
        """Copy test values to the GPU. Returns whether the test can continue."""
        import torch

        self.originals[gpu] = torch.randint(1, 1 << 62, (WORDS,))
        try:
            tensor = self.originals[gpu].to(f"cuda:{gpu.ordinal}")
            if not torch.equal(tensor.cpu(), self.originals[gpu]):
                self.faults[(gpu,)] = f"a copy to {gpu} is corrupt even through the host"
            self.uploaded[gpu] = tensor
        except RuntimeError as error:
            if "uncorrectable" in (line := first_line(error)):  # a start fails for many other reasons
                self.faults[(gpu,)] = f"a copy to {gpu} failed with {line}"
                return False
            self.notes.append(f"{gpu} is untested: {line}")
        return True

    def compare(self, source: Gpu, target: Gpu) -> bool:
        """Test the copy from one GPU to another. Returns whether the test can continue."""
        pair, name = (source, target), f"{source.index}->{target.index}"
        try:
            if (source,) in self.faults or (target,) in self.faults:
                self.cells[pair] = "HOST"
            elif all(self.arrives(source, target, words) for words in (16, WORDS)):
                self.cells[pair] = "ok"
            else:
                self.cells[pair], self.faults[pair] = "BAD", f"{name} is corrupt when direct"
        except GpuHangError as error:
            self.cells[pair], self.faults[pair] = "HUNG", f"{name} hung: {error}"
            return False
        except RuntimeError as error:
            is_sticky = GPU_FAULT.search(line := first_line(error))
            if is_sticky or is_refusal(line, len(self.uploaded)):
                self.cells[pair], self.faults[pair] = "ERR", f"{name} failed with {line}"
            else:  # PyTorch 2.14 opens every visible GPU for a direct copy, so one that is busy stops them all
                self.notes.append(f"Some pairs are untested: {line}")
            return not is_sticky
        return True

    def arrives(self, source: Gpu, target: Gpu, words: int) -> bool:
        import torch

        # A block fresh from the allocator may hold the right bytes already, and would hide a lost write.
        landing = torch.zeros(words, dtype=torch.int64).to(f"cuda:{target.ordinal}")
        landing.copy_(self.uploaded[source][:words])
        await_gpu(target, self.seconds)
        return bool(torch.equal(landing.cpu(), self.originals[source][:words]))

    def matrix(self, gpus: list[Gpu]) -> list[str]:
        rows = ["from\\to " + "".join(f"{target.index:>5}" for target in gpus)]
        for source in gpus:
            cells = ("-" if target == source else self.cells.get((source, target), "?") for target in gpus)
            rows.append(f"{source.index:>7} " + "".join(f"{cell:>5}" for cell in cells))
        return rows


def is_refusal(error: str, gpus: int) -> bool:
    """Whether the error shows that peer access is broken. With many GPUs, this probe itself uses up CUDA's mappings."""
    return "peer access is not supported" in error or ("peer mapping resources" in error and gpus - 1 <= MOST_PEERS)


def to_blame(failures: list[tuple[Gpu, ...]]) -> set[Gpu]:
    """The GPUs that are in every failed copy, or else those that are in any."""
    sets = [set(gpus) for gpus in failures]
    return set.intersection(*sets) or set.union(*sets) if sets else set()


def staged(pairs: list[tuple[Gpu, Gpu]]) -> list[str]:
    import torch

    count = sum(not torch.cuda.can_device_access_peer(source.ordinal, target.ordinal) for source, target in pairs)
    return [f"Peer access: none for {count} of {len(pairs)} copies, which CUDA takes through the host"] * bool(count)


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


def main(seconds: float) -> None:
    require("torch")
    found, copies = survey(), Copies(seconds)
    if len(found.visible) < GPUS:
        found.conclude(
            [], "", [], [], [f"needs {GPUS} GPUs, and torch sees {len(found.visible)} here", *found.unusable]
        )
    access = staged(list(itertools.permutations(found.visible, 2)))
    copies.run(found.visible)
    tested = [gpu for gpu in found.visible if any(gpu in pair for pair in copies.cells)]
    notes = [*dict.fromkeys(copies.notes), *found.unusable]
    if tested:
        notes = [*copies.matrix(found.visible), *notes, *access, iommu(), acs()]
    left_out = len(tested) * (len(tested) - 1) - len(copies.cells)
    healthy = f"all copies among {len(tested)} GPUs are intact" + f", but for {left_out} untested" * bool(left_out)
    found.conclude(list(copies.faults.values()), healthy, tested, to_blame(list(copies.faults)), notes)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=HANG_SECONDS, help="a copy that takes longer has hung")
    main(parser.parse_args().seconds)
