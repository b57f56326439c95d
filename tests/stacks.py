"""Synthetic stacks, in the words of py-spy and of a snapshot. Frames run from the innermost to the outermost."""

import json
import re
from datetime import datetime

TAKEN = datetime(2026, 5, 4, 9, 13).timestamp()
WAITS = ["all_reduce (torch/distributed/distributed_c10d.py:2950)", "main (train.py:52)", "<module> (train.py:70)"]
LOADS = [
    "Queue.get (multiprocessing/queues.py:113)",
    "_MultiProcessingDataLoaderIter._try_get_data (torch/utils/data/dataloader.py:1291)",
    "main (train.py:44)",
    "<module> (train.py:70)",
]
SYNCHRONISES = ["0x7f01 (libcuda.so.550.54.15)", "cudaStreamSynchronize (libcudart.so.12)"]


def at(line, *inner):
    return [*inner, f"main (train.py:{line})", "<module> (train.py:70)"]


def py_spy(pid, *frames, state="idle"):
    heading = (
        f'Process {pid}: python train.py\nPython v3.12.3 (/usr/bin/python3)\n\nThread {pid} ({state}): "MainThread"\n'
    )
    return heading + "".join(f"    {frame}\n" for frame in frames) + "\n"


def thread(frames, **fields):
    parts = (re.fullmatch(r"(.*) \((.*?)(?::(\d+))?\)", frame) for frame in frames)
    return {"frames": [{"name": part[1], "filename": part[2], "line": int(part[3] or 0)} for part in parts], **fields}


def process(rank, frames, *, later=None, others=(), state="S", wchan="futex_wait", grows=None, gil=None, **fields):
    """Two samples, 3 s apart. `later` are the frames of the second, and `grows` has its counters."""
    usage = {"state": state, "wchan": wchan}
    first = {"usage": {"time": TAKEN, **usage}, "threads": [thread(frames, owns_gil=gil), *others] if frames else []}
    second = {"usage": {"time": TAKEN + 3, **usage, **(grows or {})}, "threads": later and [thread(later)]}
    return {"pid": 7100 + rank, "rank": rank, "samples": [first, second], **fields}


def snapshot(*processes, **fields):
    known = {"host": "gpu01", "taken": TAKEN, "world_size": len(processes), "processes": processes}
    return json.dumps({"postmortem_snapshot": 1, **known, **fields})
