"""A tiny job with a 30-minute timeout, in which one rank stalls on request. It runs on Gloo, or on NCCL with --nccl.

torchrun --standalone --nproc-per-node 3 tests/jobs/stall.py dataloader
"""

import argparse
import ctypes
import os
import signal
import sys
import threading
import time
from datetime import timedelta
from pathlib import Path

import torch
import torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel
from torch.utils.data import DataLoader

FAULTY_STEP, FOR_EVER = 5, 3600


class Samples:
    def __init__(self, steps, deadlocks):
        self.steps, self.deadlocks, self.lock = steps, deadlocks, threading.Lock()

    def __len__(self):
        return self.steps

    def __getitem__(self, index):
        if self.deadlocks and index == FAULTY_STEP:
            self.lock.acquire()
            self.lock.acquire()  # stalls: worker
        return torch.ones(4)


def compute(seconds):
    matrix, end = torch.ones(200, 200), time.monotonic() + seconds
    while time.monotonic() < end:
        matrix @ matrix


def stall(fault, options):
    if fault == "sleep":
        time.sleep(options.seconds)  # stalls: sleep
    elif fault == "read":
        os.read(os.pipe()[0], 1)  # stalls: read
    elif fault == "gil":
        ctypes.PyDLL(None).sleep(FOR_EVER)  # stalls: gil
    elif fault == "stop":
        os.kill(os.getpid(), signal.SIGSTOP)  # stalls: stop
    elif fault == "uninterruptible":
        ctypes.CDLL(options.library).stall()  # stalls: uninterruptible
    elif fault == "collective":
        dist.broadcast(torch.zeros(1, device=options.device), src=0)  # stalls: collective
    elif fault == "compute":
        compute(options.seconds)


def train(options):
    rank, size = dist.get_rank(), dist.get_world_size()
    pairs = [dist.new_group([first, first + 1]) for first in range(0, size, 2)] if options.pairs else None
    fault = options.fault if rank in options.ranks else None
    model = DistributedDataParallel(torch.nn.Linear(4, 1).to(options.device)) if options.ddp else None
    samples = Samples(options.steps, fault == "dataloader")
    for step, batch in enumerate(DataLoader(samples, num_workers=options.fault == "dataloader")):  # stalls: dataloader
        if step == FAULTY_STEP:
            Path(f"arrived-{rank}").touch() if options.mark else None
            if fault == "raise":
                raise KeyError("labels")
            stall(fault, options)
        loss = batch.to(options.device)
        if pairs:
            dist.all_reduce(loss, group=pairs[rank // 2])
        if model:
            model(loss).sum().backward()
        dist.all_reduce(loss)
        loss.tolist()
        if rank == 0:
            print(f"{time.strftime('%F %T')} step {step} loss {3 / (step + 1):.3f}", flush=True)
        time.sleep(options.pause)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("fault")
    parser.add_argument("--ranks", type=int, nargs="+", default=[1], help="the ranks that the fault strikes")
    parser.add_argument("--seconds", type=float, default=FOR_EVER, help="for which a rank sleeps or computes")
    parser.add_argument("--steps", type=int, default=12)
    parser.add_argument("--pause", type=float, default=0.05, help="seconds after each step")
    parser.add_argument("--pairs", action="store_true", help="reduce within pairs of ranks first")
    parser.add_argument("--ddp", action="store_true", help="train a model, so that ranks wait in its backward pass")
    parser.add_argument("--mark", action="store_true", help="make a file when the faulty step begins")
    parser.add_argument("--library", help="with a function `stall` that sleeps uninterruptibly")
    parser.add_argument("--nccl", action="store_true")
    options = parser.parse_args()
    options.device = f"cuda:{os.environ['LOCAL_RANK']}" if options.nccl else "cpu"
    if options.nccl:
        torch.cuda.set_device(options.device)
    dist.init_process_group("nccl" if options.nccl else "gloo", timeout=timedelta(minutes=30))
    train(options)
    dist.barrier()
    print("training finished\n" * (dist.get_rank() == 0), end="", flush=True)
    dist.destroy_process_group()
    os._exit(sys.stdout.flush() or 0)  # Gloo now and then aborts in Python's shutdown


if __name__ == "__main__":
    main()
