"""Write patterns to each GPU's memory, check a matmul, and read what the driver has recorded against the GPUs."""

import argparse
import importlib.util
import os
import re
import sys
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from postmortem.scripts.children import Child, first_to_fail, in_child
from postmortem.scripts.gpus import (
    Card,
    Gpu,
    Survey,
    chosen_indices,
    driver_devices,
    host_cards,
    nvidia_smi,
    place,
    plain_bus,
    torch_devices,
)
from postmortem.scripts.launches import GPU_FAULT, HANG_SECONDS, GpuHangError, await_gpu, first_line

GPUS = 1
PATTERNS = (0, -1, 0x5555555555555555, -0x5555555555555556)
RECORDS = (
    ("ECC counters", "--query-gpu=pci.bus_id,ecc.errors.uncorrected.volatile.total", "has {} uncorrected ECC errors"),
    ("pending remaps", "--query-remapped-rows=gpu_bus_id,remapped_rows.pending", "waits for a reset to remap rows"),
    ("failed remaps", "--query-remapped-rows=gpu_bus_id,remapped_rows.failure", "failed to remap a row"),
    ("recovery action", "--query-gpu=pci.bus_id,gpu_recovery_action", "needs the recovery action {}"),
)
"""Each is a separate query, since a driver that does not know one field answers none."""
BAD_RECORD = re.compile(r"[1-9]\d*|Yes|[\w ]*(Reset|Reboot)[\w ]*")


class Trial(NamedTuple):
    fault: str = ""
    obstacle: str = ""
    """Why the GPU could not be tested."""
    room: int = 0


def exercise(gpu: Gpu, seconds: float, _pipe: object) -> Trial:
    """Test one GPU. Run it in its own process, so that one GPU's sticky error is not blamed on another."""
    import torch

    room = 0
    try:
        torch.cuda.set_device(gpu.ordinal)
        room = min(torch.cuda.mem_get_info(gpu.ordinal)[0] // 8, 2 << 30)
        return Trial(" and ".join(wrong_values(gpu, room, seconds)), room=room)
    except GpuHangError as error:
        return Trial(f"hung in a kernel: {error}")
    except RuntimeError as error:
        line = first_line(error)
        is_fault = GPU_FAULT.search(line) if room else "uncorrectable" in line  # a start fails for many reasons
        return Trial(f"failed with {line}") if is_fault else Trial(obstacle=line)


def wrong_values(gpu: Gpu, room: int, seconds: float) -> list[str]:
    import torch

    def ended(result: Any) -> Any:
        await_gpu(gpu, seconds)
        return result

    device, faults, flipped = torch.device("cuda", gpu.ordinal), [], 0
    memory = torch.empty(room // 8, dtype=torch.int64, device=device)
    for pattern in PATTERNS:
        flipped = max(flipped, int(ended(ended(ended(memory.fill_(pattern)) != pattern).count_nonzero())))
    if flipped:
        faults.append(f"changed {flipped} words of its memory")
    # Small integers multiply and add exactly, even in TF32, so every healthy device gives the very same product.
    left, right = torch.randint(-4, 5, (2, 1024, 1024)).float()
    expected, left, right = left @ right, left.to(device), right.to(device)
    if not all(torch.equal(ended(left @ right).cpu(), expected) for _ in range(5)):
        faults.append("gave a wrong matrix product")
    return faults


def exercise_all(gpus: list[Gpu], seconds: float) -> dict[Gpu, Trial]:
    children = {gpu: Child(partial(exercise, gpu, seconds)) for gpu in gpus}
    for child in children.values():
        child.seconds += seconds
        first_to_fail([child])
    return {
        gpu: child.result or Trial(obstacle=child.error or f"its test had not ended after {child.seconds:.0f} s")
        for gpu, child in children.items()
    }


def recorded(cards: list[Card]) -> tuple[list[tuple[Card, str]], list[str]]:
    """The faults that the driver has recorded for each GPU, and a note on the records that could not be read."""
    working = {card.gpu.bus_id: card for card in cards if not card.trouble}
    faults, unread = [(card, card.trouble) for card in cards if card.trouble], []
    for name, query, sentence in RECORDS:
        rows = [(working[bus], cell) for text, cell in nvidia_smi(query) if (bus := plain_bus(text)) in working]
        faults += ((card, f"{card.gpu} {sentence.format(cell)}") for card, cell in rows if BAD_RECORD.fullmatch(cell))
        if all(cell.startswith(("[", "N/A")) for _, cell in rows):
            unread.append(name)
    return faults, [f"nvidia-smi gave no {' or '.join(unread)}, so that is unknown"] if unread else []


def concerns_the_job(card: Card, found: Survey) -> bool:
    chosen = os.environ.get("CUDA_VISIBLE_DEVICES")
    if card.is_lost or any(gpu.bus_id == card.gpu.bus_id for gpu in found.visible):
        return True
    if found.visible and not card.trouble:
        return False
    # CUDA leaves out a GPU that requires a reset, or did not start, so ask whether the job was to have it.
    is_short = bool(card.trouble and chosen and len(found.visible) <= chosen.count(","))
    return chosen is None or is_short or card.gpu.index in (chosen_indices() or ())


def find_devices() -> tuple[list[tuple[str | None, str]], str]:
    """The job's GPUs, and why torch cannot use them, if so. The driver's records can be read without it."""
    obstacle = f"{sys.executable} has no torch for the GPUs; name the job's Python with --python"
    try:
        if importlib.util.find_spec("torch"):
            importlib.import_module("torch")  # once, for all children
            if devices := in_child(torch_devices):
                return devices, ""
            obstacle = "needs 1 GPU, and torch sees 0 here"
    except (ImportError, OSError) as error:
        obstacle = f"torch cannot be imported: {first_line(error)}"
    except RuntimeError as error:
        return [], first_line(error)
    with suppress(RuntimeError):
        return in_child(driver_devices), obstacle
    return [], obstacle


def main(seconds: float) -> None:
    cards, (devices, obstacle) = host_cards(), find_devices()
    found, (records, unread) = place(devices, cards), recorded(cards)
    trials = {} if obstacle else exercise_all(found.visible, seconds)
    faults = [(card.gpu, sentence) for card, sentence in records if concerns_the_job(card, found)]
    faults += ((gpu, f"{gpu} {trial.fault}") for gpu, trial in trials.items() if trial.fault)
    notes = [obstacle] if obstacle else []
    notes += (f"{gpu} is untested: {trial.obstacle}" for gpu, trial in trials.items() if trial.obstacle)
    notes += (f"{text}; the job does not see it" for card, text in records if not concerns_the_job(card, found))
    tested = [gpu for gpu, trial in trials.items() if not trial.obstacle]
    least = min((trials[gpu].room for gpu in tested), default=0) >> 20
    healthy = f"patterns hold in {least} MiB or more of each GPU, and products are right"
    found.conclude([text for _, text in faults], healthy, tested, [gpu for gpu, _ in faults], notes + unread)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=HANG_SECONDS, help="a kernel that takes longer has hung")
    main(parser.parse_args().seconds)
