"""Find the bad or slow hosts of a SLURM allocation: each alone, then in pairs, then suspects beside healthy ones."""

# This is one host's part. `postmortem check hosts` starts it on each, and sends it trials. By itself it tries its host.

import argparse
import json
import math
import os
import signal
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NoReturn

from postmortem.scripts.answers import answer, require
from postmortem.scripts.children import START, START_SECONDS, in_child, open_store
from postmortem.scripts.collectives import connect, wrong_elements
from postmortem.scripts.gpus import Survey, survey
from postmortem.scripts.ranks import FAULTS, NO_ROOM, Place, Rank, run_ranks

GPUS = 1
SPANS_HOSTS = True
RANKS_ON_CPU = 2
REPEATS = 12
MOST_CHECKED = 1 << 22
"""The most elements whose values are checked. NCCL sends this many in the same way as any larger message."""
SIDE = {"cuda": 1024, "cpu": 256}
BATCH_SECONDS = 0.01
"""Products are timed in batches of about this long, so that the GPU's clock counts and not the launch."""


def timed(call: Callable[[], object], step: str, seconds: float, rank: Rank, batch: int = 1) -> Iterator[float]:
    import torch

    for _ in range(REPEATS):
        rank.begin(step, seconds)
        start = time.perf_counter()
        for _ in range(batch):
            call()
        if rank.device.type == "cuda":
            torch.cuda.synchronize()
        yield (time.perf_counter() - start) / batch


def multiply(seconds: float, rank: Rank) -> tuple[int, list[float]]:
    """The wrong rows, and the times. Small whole numbers multiply exactly, and row sums are cheap to check."""
    import torch

    rank.begin(START, START_SECONDS)  # loading cuBLAS can take long
    matrix = torch.randint(-1, 2, (SIDE[rank.device.type],) * 2).float()
    there = matrix.to(rank.device)
    product = there @ there
    rank.begin("a matmul", seconds)
    wrong = int((product.cpu().sum(1) != matrix @ matrix.sum(1)).sum())
    times = partial(timed, lambda: there @ there, "a matmul", seconds, rank)
    return wrong, list(times(batch=math.ceil(BATCH_SECONDS / next(times()))))


def measure(numel: int, seconds: float, is_alone: bool, rank: Rank) -> dict[str, Any]:
    import torch
    import torch.distributed as dist

    wrong, times, everyone = {}, {}, list(range(rank.size))
    if is_alone:
        wrong["a matmul"], times["matmul"] = multiply(seconds, rank)
        rank.begin(START, START_SECONDS)
        rank.meet("multiplied")
    wrong["an all-reduce"] = connect(rank, 2 * seconds)
    for turn in range(2):
        rank.begin("an all-reduce", seconds)
        wrong["an all-reduce"] += wrong_elements("all-reduce", min(numel, MOST_CHECKED), rank, everyone, turn=turn)
    if rank.size > 1:
        tensor = torch.zeros(numel).to(rank.device)
        times["all-reduce"] = list(timed(lambda: dist.all_reduce(tensor), "an all-reduce", seconds, rank))
    rank.begin("an all-reduce", seconds)
    rank.leave()
    return {"wrong": [step for step, count in wrong.items() if count], "times": times}


def trial(gpus: list[Any], first: int, size: int, store: list[Any], numel: int, seconds: float) -> dict[str, Any]:
    """Run this host's part of a trial, with the ranks from `first` on. The times are those of its slowest rank."""
    places = [Place(first + offset, size, gpu, *store) for offset, gpu in enumerate(gpus)]
    state, detail, results = run_ranks(partial(measure, numel, seconds, size == len(gpus)), places)
    if wrong := [step for result in results for step in result["wrong"]]:
        state, detail = "wrong", f"gave wrong values in {wrong[0]}"
    elif state != "passed" and NO_ROOM.search(detail):
        state = "no-room"
    timings = {}
    for name in results[0]["times"] if state == "passed" else ():
        by_rank = [result["times"][name] for result in results]
        timings[name] = [max(map(min, by_rank)), max(map(statistics.median, by_rank))]
    return {"state": state, "detail": detail, "timings": timings}


def serve(found: Survey, gpus: list[Any], port: int) -> NoReturn:
    """Say what this host is, and answer each trial. Empty lines show that the host still lives."""

    def reply(**facts: object) -> None:
        os.write(1, f"RESULT {json.dumps(facts)}\n".encode())

    signal.signal(signal.SIGALRM, lambda *_: os.write(1, b"\n"))
    signal.setitimer(signal.ITIMER_REAL, 1, 1)
    about = {"models": [gpu.name for gpu in found.visible], "coverage": found.coverage(found.visible)}
    reply(**about, **found.facts(found.visible), unusable=found.unusable, ranks=len(gpus), port=port)
    for order in sys.stdin:
        reply(**trial(gpus, **json.loads(order)))
    os._exit(0)


def main(options: argparse.Namespace) -> NoReturn:
    require("torch")
    import torch  # noqa: F401  once, for all forks

    port, found = open_store(), in_child(survey)
    gpus: list[Any] = [gpu.ordinal for gpu in found.visible] or [None] * RANKS_ON_CPU
    if options.serve:
        serve(found, gpus, port)
    alone = trial(gpus, 0, len(gpus), ["127.0.0.1", port, "alone"], MOST_CHECKED, options.seconds)
    outcome = "confirmed" if alone["state"] in FAULTS else "not-reproduced" if alone["timings"] else "not-testable"
    detail = f"this host alone {alone['detail']}\n{found.coverage(found.visible)}"
    answer(outcome, detail, "cuda" if found.visible else "cpu")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=30, help="after which one call has hung")
    parser.add_argument("-s", dest="serve", action="store_true", help=argparse.SUPPRESS)
    main(parser.parse_args())
