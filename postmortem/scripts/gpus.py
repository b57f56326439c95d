"""Which GPUs a script can use, which the host has, and which of those are broken."""

import ctypes
import os
import re
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, NoReturn

from postmortem.scripts.answers import answer, conclude

DRIVER_FOLDERS = (Path("/proc/driver/nvidia/gpus"), Path("/sys/bus/pci/drivers/nvidia"))
"""They name even the GPUs that a cgroup hides from nvidia-smi. A container's runtime may mask the first."""
LOST_GPU = re.compile(r"device handle for (?:GPU|gpu) ?(?:(\d+): )?([\dA-Fa-f:]+\.\d): (Unknown Error|GPU is lost)")


class Gpu(NamedTuple):
    ordinal: int
    """Its number in torch; -1 for a GPU that torch does not see."""
    index: int  # type: ignore[assignment]
    """Its number in nvidia-smi on the host, if that can be known."""
    bus_id: str | None
    name: str

    def __str__(self) -> str:
        return f"GPU {self.index}" + (f" ({self.bus_id})" if self.bus_id else "")


class Card(NamedTuple):
    """A GPU as the driver lists it, whatever CUDA_VISIBLE_DEVICES says."""

    gpu: Gpu
    trouble: str = ""
    is_lost: bool = False


class Survey(NamedTuple):
    visible: list[Gpu]
    on_host: int | None
    unusable: list[str]
    """Sentences on the GPUs that are lost or require a reset. CUDA leaves those out."""

    def coverage(self, tested: list[Gpu]) -> str:
        count = len({gpu.index for gpu in tested})
        if not count:
            return "tested no GPU" + (f" of this host's {self.on_host}" if self.on_host else "")
        if self.on_host is None:
            return f"tested {name_gpus(tested)}; the host may have more"
        if count < self.on_host:
            return f"tested only {name_gpus(tested)} of this host's {self.on_host}"
        return f"tested {name_gpus(tested)}, " + ("all of this host's" if count > 1 else "this host's only one")

    def facts(self, tested: Iterable[Gpu], faulty: Iterable[Gpu] = ()) -> dict[str, object]:
        """The fields about GPUs for `answer`. A faulty GPU is listed even if it could not be tested."""
        states = {(gpu.index, gpu.bus_id or ""): False for gpu in tested}
        states.update({(gpu.index, gpu.bus_id or ""): True for gpu in faulty})
        gpus = [{"index": index, "bus_id": bus or None, "faulty": bad} for (index, bus), bad in sorted(states.items())]
        return {"gpus": gpus, "gpus_on_host": self.on_host}

    def conclude(
        self, faults: list[str], healthy: str, tested: list[Gpu], faulty: Iterable[Gpu], notes: list[str]
    ) -> NoReturn:
        """Answer with the coverage. If no GPU was tested and none is faulty, the first note must say why."""
        facts = self.facts(tested, faulty)
        if not (faults or tested):
            answer("not-testable", "\n".join(notes), "host", **facts)
        faults = [*faults[:4], f"and {len(faults) - 4} more"] if len(faults) > 5 else faults
        coverage = self.coverage(tested)
        conclude(faults and [*faults, coverage], f"{healthy}; {coverage}", "cuda", "\n".join(notes), **facts)


def name_gpus(gpus: Iterable[Gpu]) -> str:
    """As in "GPU 3" or "GPUs 0-2, 5"."""
    indices = sorted({gpu.index for gpu in gpus})
    runs = zip([n for n in indices if n - 1 not in indices], [n for n in indices if n + 1 not in indices])  # noqa: B905
    spans = ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)
    return f"GPU{'s' * (len(indices) > 1)} {spans}"


def survey() -> Survey:
    """The GPUs that torch sees, and the host's. It starts CUDA, so call it in a child if you will fork later."""
    return place(torch_devices(), host_cards())


def place(devices: list[tuple[str | None, str]], cards: list[Card]) -> Survey:
    """Find `devices`, each a bus id and a name, among the host's."""
    indices = {card.gpu.bus_id: card.gpu.index for card in cards}
    chosen = chosen_indices() or []
    visible = [
        Gpu(ordinal, indices.get(bus, chosen[ordinal] if ordinal < len(chosen) else ordinal), bus, name)
        for ordinal, (bus, name) in enumerate(devices)
    ]
    # A driver that has lost a GPU may list no other, and then the count is unknown.
    is_counted = any(not card.is_lost for card in cards)
    return Survey(visible, len(cards) if is_counted else None, [card.trouble for card in cards if card.trouble])


def chosen_indices() -> list[int] | None:
    """The GPU numbers that the environment selects. None unless it selects GPUs by number."""
    names = ("CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES")
    chosen = next((os.environ[name] for name in names if name in os.environ), "").split(",")
    return [int(each) for each in chosen] if all(each.strip().isdigit() for each in chosen) else None


def torch_devices() -> list[tuple[str | None, str]]:
    import torch

    names = []
    with suppress(Exception):  # of many types, if CUDA cannot start; and older releases count GPUs that it leaves out
        torch.cuda.init()
        for ordinal in range(torch.cuda.device_count()):
            names.append(torch.cuda.get_device_name(ordinal))
    buses = {} if torch.version.hip or not names else dict(enumerate(bus for bus, _ in driver_devices()))
    return [(buses.get(ordinal), name) for ordinal, name in enumerate(names)]


def driver_devices() -> list[tuple[str | None, str]]:
    """The bus id and name of each GPU that CUDA shows this process. It needs no torch, and takes no GPU's memory."""
    devices: list[tuple[str | None, str]] = []
    with suppress(OSError, AttributeError):
        cuda, count, device = ctypes.CDLL("libcuda.so.1"), ctypes.c_int(0), ctypes.c_int(0)
        if cuda.cuInit(0) or cuda.cuDeviceGetCount(ctypes.byref(count)):
            return []
        for ordinal in range(count.value):
            bus, name = ctypes.create_string_buffer(32), ctypes.create_string_buffer(256)
            cuda.cuDeviceGet(ctypes.byref(device), ordinal)
            cuda.cuDeviceGetPCIBusId(bus, len(bus), device)
            cuda.cuDeviceGetName(name, len(name), device)
            devices.append((plain_bus(bus.value.decode()), name.value.decode()))
    return devices


def host_cards() -> list[Card]:
    output = ask_nvidia_smi("--query-gpu=pci.bus_id,index,pstate,temperature.gpu,name")
    shown = {bus: row for row in table_rows(output, 5) if (bus := plain_bus(row[0])) and row[1].isdigit()}
    lost = {bus: (index, why) for index, text, why in LOST_GPU.findall(output) if (bus := plain_bus(text))}
    listed = {bus for folder in DRIVER_FOLDERS for path in folder.glob("*") if (bus := plain_bus(path.name))}
    is_whole = listed <= {*shown, *lost}  # else nvidia-smi has numbered the GPUs that it sees from 0
    cards = []
    for position, bus in enumerate(sorted({*shown, *lost, *listed})):
        stated = shown[bus][1] if bus in shown else lost.get(bus, ("",))[0]
        gpu = Gpu(-1, int(stated) if stated and is_whole else position, bus, shown.get(bus, [""])[-1])
        cells = " ".join(shown.get(bus, ()))
        if bus in lost or "GPU is lost" in cells:
            cards.append(Card(gpu, f"{gpu} is lost: the driver cannot reach it", is_lost=True))
        else:
            cards.append(Card(gpu, f"{gpu} requires a reset" if "requires reset" in cells else ""))
    return cards


def plain_bus(text: str) -> str | None:
    """A PCI address as the kernel writes it. nvidia-smi uses capitals, and eight digits for the domain."""
    found = re.fullmatch(r"([\da-f]{4,8}):([\da-f]{2}:[\da-f]{2}\.\d)", text.lower())
    return f"{int(found[1], 16):04x}:{found[2]}" if found else None


def nvidia_smi(query: str) -> list[list[str]]:
    """The rows of a query. Empty if the tool is missing or lacks a field, which does not mean that all is well."""
    return table_rows(ask_nvidia_smi(query), query.count(",") + 1)


def table_rows(output: str, width: int) -> list[list[str]]:
    rows = ([cell.strip() for cell in line.split(",", width - 1)] for line in output.splitlines())
    return [row for row in rows if len(row) == width]


def ask_nvidia_smi(query: str) -> str:
    """All that nvidia-smi prints. Its exit status is ignored: with one broken GPU it fails, but lists the others."""
    command = ["nvidia-smi", query, "--format=csv,noheader,nounits"]
    try:
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    except OSError:
        return ""
    try:
        return process.communicate(timeout=30)[0].decode(errors="replace")
    except subprocess.TimeoutExpired:
        process.kill()  # and no wait: it may be stuck in the driver
        return ""
