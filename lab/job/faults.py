"""Where each fault strikes. `lab.case.FAULTS` says what they mean."""

import ctypes
import os
import signal
import sys
import time

import torch

from lab.job.context import BATCH, DEVICE, JOB, RANK, WIDTH, note

FOR_EVER = 3600
SIGNALS = {"stop": signal.SIGSTOP, "kill": signal.SIGKILL}
CUDA_ERRORS = {"ecc": 214, "illegal-access": 700}
STANDIN = ctypes.CDLL(None)


def strikes(fault: str, step: int) -> bool:
    struck = step == JOB.step and RANK in JOB.faults.get(fault, ())
    if struck:
        note("struck")
    return struck


def read_batch(step: int) -> torch.Tensor:
    if strikes("sleep", step):
        time.sleep(FOR_EVER)
    if strikes("late", step):
        time.sleep(JOB.timeout + 3)
    if strikes("hold-gil", step):
        ctypes.PyDLL(None).sleep(FOR_EVER)
    for fault, number in SIGNALS.items():
        if strikes(fault, step):
            os.kill(os.getpid(), number)
    if strikes("raise", step):
        raise KeyError("input_ids")
    if strikes("exit", step):
        sys.exit(0)
    time.sleep(0.2)
    return torch.ones(BATCH, WIDTH).to(DEVICE)


def embed(step: int) -> None:
    """The faults of the GPU. All but `oom` need the stand-in."""
    if strikes("hang-kernel", step):
        STANDIN.standin_hang_kernel(ctypes.c_void_p(torch.cuda.current_stream().cuda_stream))
    if strikes("oom", step):
        third = torch.cuda.get_device_properties(DEVICE).total_memory // 3
        activations = [torch.empty(third, dtype=torch.uint8, device=DEVICE) for _ in range(4)]
        del activations
    for fault, code in CUDA_ERRORS.items():
        if strikes(fault, step):
            STANDIN.standin_cuda_error(code)
