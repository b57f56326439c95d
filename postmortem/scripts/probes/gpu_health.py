"""Write patterns to each GPU's memory, compare a matmul across GPUs, and read ECC errors and remapped rows."""

import argparse
from collections.abc import Callable
from typing import Any

from postmortem.scripts.answers import conclude, count_gpus
from postmortem.scripts.gpus import nvidia_smi

GPUS = 1
HANG_CONFIRMS = True
PATTERNS = (0, -1, 0x5555555555555555, -0x5555555555555556)


def exercise(devices: dict[str, int], matmul: Callable[[Any, Any], Any]) -> list[str]:
    """The faults of these devices, each with the bytes of it that may be used."""
    import torch

    # Small integers multiply and add exactly, so every healthy device gives the very same product.
    left, right = torch.randint(-4, 5, (2, 1024, 1024)).float()
    expected, faults = left @ right, []
    for device, room in devices.items():
        try:
            memory = torch.empty(room // 8, dtype=torch.int64, device=device)
            if flipped := sum(int((memory.fill_(pattern) != pattern).count_nonzero()) for pattern in PATTERNS):
                faults.append(f"{device}: {flipped} words of memory changed")
            if not all(torch.equal(matmul(left.to(device), right.to(device)).cpu(), expected) for _ in range(5)):
                faults.append(f"{device}: a matmul differs from the true product")
        except RuntimeError as error:
            if "out of memory" not in str(error):
                faults.append(f"{device}: {str(error).splitlines()[0]}")
    return faults


def counters() -> tuple[list[str], str]:
    """What the driver has recorded against the GPUs, and what of it could not be read."""
    ecc = nvidia_smi("--query-gpu=pci.bus_id,ecc.errors.uncorrected.volatile.total")
    rows = nvidia_smi("--query-remapped-rows=gpu_bus_id,remapped_rows.pending,remapped_rows.failure")
    faults = [f"{bus}: {count} uncorrected ECC errors" for bus, count in ecc or () if count.isdigit() and int(count)]
    for bus, pending, failed in rows or ():
        states = (("waits for a reset to remap rows", pending), ("failed to remap a row", failed))
        faults += (f"{bus}: {state}" for state, flag in states if flag in ("1", "Yes"))
    unread = [name for name, table in (("ECC counters", ecc), ("remapped rows", rows)) if table is None]
    return faults, f"nvidia-smi gave no {' or '.join(unread)}, so they are unknown" if unread else ""


def main() -> None:
    recorded, notes = counters()
    if recorded:
        conclude(recorded, "", "cuda", notes)
    count = count_gpus(at_least=GPUS)
    import torch

    try:
        rooms = {f"cuda:{n}": min(torch.cuda.mem_get_info(n)[0] // 8, 2 << 30) for n in range(count)}
    except RuntimeError as error:
        if "out of memory" in str(error) or "busy" in str(error):
            raise
        conclude([str(error).splitlines()[0]], "", "cuda", notes)
    healthy = f"{count} GPUs hold patterns in {min(rooms.values()) >> 20} MiB or more each, and multiply alike"
    conclude(exercise(rooms, torch.matmul), healthy, "cuda", notes)


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    main()
