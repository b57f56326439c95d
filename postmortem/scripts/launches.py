"""How work that was launched on a GPU can fail or hang."""

import re
import time

from postmortem.scripts.gpus import Gpu

GPU_FAULT = re.compile(
    r"uncorrectable|hardware error|illegal (memory access|instruction)|misaligned address|unspecified launch failure"
    r"|hardware stack error|invalid program counter|launch timed out|CUDA error: unknown error"
)
"""Errors that a correct program gets only on a broken GPU. After one of them, its process can use no GPU."""
HANG_SECONDS, LEAST_HANG_SECONDS = 30.0, 5.0


class GpuHangError(Exception):
    pass


def await_gpu(gpu: Gpu, seconds: float) -> None:
    """Wait for what has been launched. Only this wait is timed: loading or compiling a kernel can take minutes.

    Call it after each launch, as the next may block the host behind a kernel that hangs.
    """
    import torch

    seconds, event = max(seconds, LEAST_HANG_SECONDS), torch.cuda.Event()
    event.record(torch.cuda.current_stream(gpu.ordinal))
    deadline = time.monotonic() + seconds
    while True:
        is_late = time.monotonic() > deadline  # read first, as this process may be held up between the two
        if event.query():
            return
        if is_late:
            raise GpuHangError(f"it had not ended after {seconds:.0f} s")
        time.sleep(0.001)


def first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0][:200]
