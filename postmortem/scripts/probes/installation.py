"""Launch a kernel on each GPU and, if that fails, say how the driver or the GPU does not fit the torch build."""

import argparse
import importlib
import os
import re
import sys
from typing import Any, NoReturn

from postmortem.scripts.answers import answer, require
from postmortem.scripts.gpus import Gpu, Survey, driver_devices, host_cards, nvidia_smi, place, survey
from postmortem.scripts.launches import GPU_FAULT, HANG_SECONDS, GpuHangError, await_gpu, first_line

GPUS = 1
OLDEST_DRIVER = {"11": 450, "12": 525, "13": 580}
"""By CUDA's major version. NVIDIA's forward-compatibility libraries lift this, so it only explains a failure."""
NO_KERNELS = re.compile(r"no kernel image|invalid device function|unsupported toolchain|NoBinaryForGpu")
BROKEN_DRIVER = re.compile(r"system not yet initialized|unsupported display driver|forward compatibility was attempted")
FAILED_START = re.compile(r"CUDA unknown error|CUDA driver initialization failed")
"""A fault only where nvidia-smi shows that this process may use a GPU."""
NOT_TORCHS_FAULT = re.compile(r"failed to map segment|[Cc]annot allocate memory|libcuda\.so")
"""Why an import may fail on a login node."""


def blame_torch(found: Survey, faults: list[str], tested: list[Gpu], notes: list[str]) -> NoReturn:
    """Report faults of the torch build. They count only if this is the job's Python, since another build could work."""
    if os.environ.get("CHECK_PYTHON_UNNAMED") == "1":
        advice = f"{sys.executable} may not be the job's Python; name that with --python"
        answer("not-testable", "\n".join([advice, *faults, *notes]))
    found.conclude(faults, "", tested, [], notes)


def import_torch() -> Any:
    require("torch")
    try:
        return importlib.import_module("torch")
    except (ImportError, OSError, ValueError) as error:  # the last, if it finds none of NVIDIA's libraries
        fault = f"torch cannot be imported: {first_line(error)}"
        if NOT_TORCHS_FAULT.search(fault):
            answer("not-testable", fault)
        blame_torch(place([], host_cards()), [fault], [], [])


def start_cuda(torch: Any, build: str) -> None:
    """Start CUDA, or end the script with the reason why it does not start."""
    if not (torch.version.cuda or torch.version.hip):
        found = place(driver_devices(), host_cards())
        if found.visible or found.on_host:
            blame_torch(found, ["this machine has GPUs, but torch is a build without CUDA"], [], [build])
        answer("not-testable", f"{build} imports, but there is no GPU or driver here to compare it with")
    try:
        torch.cuda.init()
    except Exception as error:
        line, found = str(error).strip().partition("\n")[0], place([], host_cards())
        drivers = [version for _, version in nvidia_smi("--query-gpu=index,driver_version")]
        if "too old" in line:
            blame_torch(found, [old_driver(torch.version.cuda, drivers)], [], [line, build])
        if BROKEN_DRIVER.search(line) or (FAILED_START.search(line) and drivers):
            found.conclude([f"CUDA does not start: {line.rpartition('an error? ')[2]}"], "", [], [], [build])
        found.conclude([], "", [], [], [f"torch can use no GPU here: {first_line(error)}", *found.unusable, build])


def old_driver(cuda: str, drivers: list[str]) -> str:
    oldest = OLDEST_DRIVER.get(cuda.split(".")[0])
    if oldest and drivers and int(drivers[0].split(".")[0]) < oldest:
        return f"CUDA {cuda} needs driver {oldest} or later, and this is {drivers[0]}"
    return f"the libcuda that torch loads is too old for CUDA {cuda}"


def no_kernels(torch: Any, gpu: Gpu) -> str:
    properties = torch.cuda.get_device_properties(gpu.ordinal)
    own = properties.gcnArchName if torch.version.hip else f"sm_{properties.major}{properties.minor}"
    return f"torch has no kernels that run on {gpu}, {gpu.name} with {own}"


def launch_kernels(torch: Any, gpus: list[Gpu], seconds: float) -> tuple[list[Gpu], list[str], list[str]]:
    """The GPUs that were tested, the faults of the build, and why the other GPUs were not."""
    tested, faults, notes = [], [], []
    for gpu in gpus:
        try:
            torch.ones(8, device=f"cuda:{gpu.ordinal}")
            await_gpu(gpu, seconds)
            tested.append(gpu)
        except (RuntimeError, GpuHangError) as error:
            if NO_KERNELS.search(line := first_line(error)):
                tested.append(gpu)
                faults.append(no_kernels(torch, gpu))
            elif isinstance(error, GpuHangError) or GPU_FAULT.search(line):
                notes.append(f"a kernel failed on {gpu}, which is for gpu-health to test: {line}")
                break  # the GPUs after it would fail too
            else:
                notes.append(f"{gpu} is untested: {line}")
    return tested, faults, notes


def main(seconds: float) -> None:
    torch = import_torch()
    runtime = f"ROCm {torch.version.hip}" if torch.version.hip else f"CUDA {torch.version.cuda}"
    build = f"torch {torch.__version__}" + (f", {runtime}" if torch.version.hip or torch.version.cuda else "")
    start_cuda(torch, build)
    found = survey()
    tested, faults, notes = launch_kernels(torch, found.visible, seconds)
    notes += [*found.unusable, f"{build}, with kernels for {' '.join(torch.cuda.get_arch_list())}"]
    if not (torch.distributed.is_available() and torch.distributed.is_nccl_available()):
        faults.append("torch is built without NCCL")
    if faults:
        blame_torch(found, faults, tested, notes)
    nccl = ".".join(map(str, torch.cuda.nccl.version()))
    found.conclude([], f"{build} runs a kernel, and has NCCL {nccl}", tested, [], notes)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=HANG_SECONDS, help="how long to wait for a kernel")
    main(parser.parse_args().seconds)
