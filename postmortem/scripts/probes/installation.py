"""Compare the driver, CUDA, NCCL and the GPUs' architecture with what torch was built for."""

import argparse
import importlib
from pathlib import Path

from postmortem.scripts.answers import answer, conclude, require
from postmortem.scripts.gpus import nvidia_smi

GPUS = 1
OLDEST_DRIVER = {"11": 450, "12": 525, "13": 580}
"""By CUDA's major version."""


def misfits(cuda: str | None, built_for: list[str], gpus: list[list[str]]) -> list[str]:
    """`gpus` holds each GPU's name, driver version and compute capability."""
    if cuda is None:
        return ["this machine has GPUs, but torch is a build without CUDA"]
    targets = [(kind, int(number.rstrip("af"))) for kind, _, number in (arch.partition("_") for arch in built_for)]
    faults = []
    for name, driver, capability in gpus:
        if int(driver.split(".")[0]) < (oldest := OLDEST_DRIVER.get(cuda.split(".")[0], 0)):
            faults.append(f"CUDA {cuda} needs driver {oldest} or later, and this is {driver}")
        # Machine code runs on later GPUs of its own major version, and PTX on any later GPU.
        own = int(capability.replace(".", ""))
        if targets and not any(n <= own and (kind == "compute" or n // 10 == own // 10) for kind, n in targets):
            faults.append(f"torch has no kernels for the {name} (sm_{own}), only for {' '.join(built_for)}")
    return list(dict.fromkeys(faults))


def main() -> None:
    require("torch")
    try:
        torch = importlib.import_module("torch")
    except (ImportError, OSError) as error:
        conclude([f"torch cannot be imported: {error}"], "")
    build = f"torch {torch.__version__}, CUDA {torch.version.cuda}"
    gpus = nvidia_smi("--query-gpu=name,driver_version,compute_cap")
    if not (gpus or torch.cuda.is_available() or Path("/dev/nvidiactl").exists()):
        answer("not-testable", f"{build} imports, but there is no GPU or driver here to compare it with")
    if gpus and (faults := misfits(torch.version.cuda, torch.cuda.get_arch_list(), gpus)):
        conclude(faults, "", "cuda", build)
    try:
        for index in range(max(1, torch.cuda.device_count())):
            torch.ones(8, device=f"cuda:{index}").sum().item()
    except (RuntimeError, AssertionError) as error:
        if "out of memory" in str(error):
            raise
        conclude([f"torch cannot use the GPU: {str(error).splitlines()[0]}"], "", "cuda", build)
    if not torch.distributed.is_nccl_available():
        conclude(["torch is built without NCCL"], "", "cuda", build)
    nccl = ".".join(map(str, torch.cuda.nccl.version()))
    conclude([], f"{build} and NCCL {nccl} run on every visible GPU", "cuda")


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    main()
