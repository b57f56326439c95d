"""A tiny data-parallel job on Gloo that fails on request.

torchrun --standalone --nproc-per-node 3 tests/jobs/train.py sleep
"""

import argparse
import ctypes
import faulthandler
import os
import signal
import sys
import time
import traceback
from datetime import timedelta
from pathlib import Path

import torch
import torch.distributed as dist

STEPS, FAULTY_STEP = 8, 4


def print_handled_error():
    try:
        Path("/no/such/folder/metrics.csv").read_text()
    except OSError:
        traceback.print_exc()


def validate():
    for done in range(600):
        bar = f"\rValidating: {done // 6:3}%|#   | {done}/600 [00:{done % 60:02}<09:00,  1.00it/s]"
        print(bar, end="", file=sys.stderr, flush=True)
        time.sleep(1)


def die(fault):
    """Faults that end the process without a traceback."""
    if fault == "exit":
        os._exit(3)  # after sys.exit, with the group still up, torch now and then aborts instead
    elif fault == "kill":
        os.kill(os.getpid(), signal.SIGKILL)
    else:
        faulthandler.enable()
        ctypes.string_at(8)


def read_batch(fault):
    """Faults that strike one rank between two collectives."""
    if fault in ("sleep", "sleep-with-stack"):
        if fault == "sleep-with-stack":
            faulthandler.dump_traceback_later(1)
        time.sleep(600)
    elif fault == "raise" or (fault == "raise-once" and os.environ["TORCHELASTIC_RESTART_COUNT"] == "0"):
        raise KeyError("labels")
    elif fault == "handled":
        print_handled_error()
    elif fault in ("exit", "kill", "segfault"):
        die(fault)
    elif fault == "validate":
        validate()
    return torch.randn(8, 16)


def average(loss, fault, pair):
    """Faults in which one rank makes another call than the rest."""
    if fault == "broadcast":
        dist.broadcast(loss, src=0)
    elif fault == "double":
        dist.all_reduce(loss.double())
    elif fault == "wrong-group":
        dist.all_reduce(loss, group=pair)
    else:
        dist.all_reduce(loss)
    return loss.item() / dist.get_world_size()


def train(options):
    rank, timeout = int(os.environ["RANK"]), timedelta(seconds=options.timeout)
    store, _, size = next(dist.rendezvous("env://"))
    store = dist.PrefixStore(os.environ.get("TORCHELASTIC_RESTART_COUNT", "0"), store)
    store.set(f"up{rank}", "")
    store.wait([f"up{other}" for other in range(size)])  # on a busy machine, starting takes longer than the timeout
    dist.init_process_group("gloo", store=store, rank=rank, world_size=size, timeout=timeout)
    pair = dist.new_group([0, 1], timeout=timeout)
    model = torch.nn.Linear(16, 1)
    print(f"[rank {rank}] world size {size}", flush=True)
    for step in range(STEPS):
        fault = options.fault if rank in options.ranks and step == FAULTY_STEP else None
        if fault == "finish":
            break
        loss = model(read_batch(fault)).square().mean().detach()
        mean = average(loss, fault, pair)
        print(f"[rank {rank}] step {step} loss {mean:.4f}\n", end="", flush=True)
    else:
        dist.barrier()
    print(f"[rank {rank}] training finished\n", end="", flush=True)
    dist.destroy_process_group()


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("fault")
    parser.add_argument("--ranks", type=int, nargs="+", default=[1], help="the ranks that the fault strikes")
    parser.add_argument("--timeout", type=float, default=5)
    parser.add_argument("--dumps", type=Path, help="where each rank that raises writes its Flight Recorder dump")
    options = parser.parse_args()
    try:
        train(options)
    except RuntimeError:
        if options.dumps:
            (options.dumps / f"trace_{os.environ['RANK']}").write_bytes(torch._C._distributed_c10d._dump_fr_trace())
        raise


if __name__ == "__main__":
    main()
