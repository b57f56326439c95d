"""How a script answers, and finds out whether it can."""

import importlib.util
import json
import os
import socket
import sys
from typing import NoReturn


def say(lines: str) -> None:
    """Print in one write. `print` uses two, and under torchrun another task's line can come between them."""
    sys.stdout.write(f"{lines}\n")
    sys.stdout.flush()


def answer(outcome: str, detail: str, device: str = "host", **facts: object) -> NoReturn:
    """End the script. The first line of `detail` stands alone; `device` is what was tested: host, cuda or cpu."""
    result = {"outcome": outcome, "detail": detail, "device": device, "host": this_host(), **facts}
    say(f"{outcome}: {detail}\nRESULT {json.dumps(result)}")
    sys.stderr.flush()
    os._exit(0)  # Python's own exit would wait for a GPU that hangs


def conclude(faults: list[str], healthy: str, device: str = "host", notes: str = "", **facts: object) -> NoReturn:
    detail = f"{'; '.join(faults) or healthy}\n{notes}".rstrip()
    answer("confirmed" if faults else "not-reproduced", detail, device, **facts)


def this_host() -> str:
    return os.environ.get("SLURMD_NODENAME") or socket.gethostname()


def require(module: str) -> None:
    if importlib.util.find_spec(module) is None:
        answer("not-testable", f"{sys.executable} has no {module}; name the job's Python with --python")


def count_gpus(at_least: int = 0) -> int:
    require("torch")
    import torch

    count = torch.cuda.device_count() if torch.cuda.is_available() else 0
    if count < at_least:
        answer("not-testable", f"needs {at_least} GPU{'s' * (at_least > 1)}, and torch sees {count} here")
    return count


def require_room(mebibytes: int) -> None:
    """Answer `not-testable` unless the current GPU has so much free memory. A full one would fail a repro anyway."""
    import torch

    try:
        free = torch.cuda.mem_get_info()[0] >> 20
    except RuntimeError as error:
        answer("not-testable", f"cannot use the GPU: {str(error).splitlines()[0]}")
    if free < mebibytes:
        answer("not-testable", f"needs {mebibytes} MiB of the GPU, and {free} are free")
