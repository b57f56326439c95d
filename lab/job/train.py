"""The script that torchrun starts. Its scenario comes as JSON in $LAB_SCENARIO."""

import importlib
import json
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

import torch
import torch.distributed as dist
from torch.distributed import distributed_c10d

from lab.job.context import DEVICE, JOB, LOCAL_RANK, RANK, TIMEOUT, WORLD, meet, note
from lab.job.faults import read_batch, strikes
from lab.job.manual import Manual
from lab.job.scheduled import Scheduled
from lab.job.wrapped import Replicated, Sharded, TensorParallel

LAYOUTS: dict[str, Callable[[], Callable[[torch.Tensor, int], None]]] = {
    "manual": Manual,
    "ddp": Replicated,
    "fsdp": Sharded,
    "dtensor": TensorParallel,
    "gpipe": partial(Scheduled, "ScheduleGPipe"),
    "1f1b": partial(Scheduled, "Schedule1F1B"),
}
# On a busy machine these take longer to import than the timeout allows, so they are imported before the group forms.
SLOW_IMPORTS = {
    "ddp": ["torch._dynamo"],
    "fsdp": ["torch._dynamo", "torch.distributed._composable.fsdp"],
    "dtensor": ["torch._dynamo", "torch.distributed._composable.fsdp", "torch.distributed.tensor.parallel"],
    "gpipe": ["torch._dynamo", "torch.distributed.pipelining"],
    "1f1b": ["torch._dynamo", "torch.distributed.pipelining"],
}
STEPS_AFTER_FAULT = 3


def say(text: str) -> None:
    if JOB.progress == "all" or (JOB.progress == "first" and RANK == 0):
        who = f"[rank {RANK}] " if JOB.progress == "all" else ""
        print(f"{datetime.now():%F %T} {who}{text}\n", end="")  # one write, so that lines of ranks do not mix


def join() -> None:
    for module in SLOW_IMPORTS.get(JOB.layout, []):
        importlib.import_module(module)
    meet("imported")
    if not JOB.long_group_timeout:
        distributed_c10d.default_pg_nccl_timeout = TIMEOUT  # init_device_mesh takes no timeout
    torch.cuda.set_device(DEVICE)
    dist.init_process_group("nccl", timeout=TIMEOUT, **({"device_id": DEVICE} if JOB.eager else {}))
    for _ in range(JOB.layers - 1):
        dist.barrier(device_ids=[LOCAL_RANK])


def note_groups() -> None:
    names = distributed_c10d._world.pg_names
    note("groups", json.dumps({name: dist.get_process_group_ranks(group) for group, name in names.items()}))


def log_metrics(step: int) -> None:
    if strikes("extra-collective", step):
        dist.broadcast(torch.zeros(4, device=DEVICE), 0)
    metrics = torch.zeros(5 if strikes("other-size", step) else 3, device=DEVICE)
    dist.all_reduce(metrics)
    metrics.tolist()
    say(f"step {step} loss {4 / (1 + step / 9):.4f}")


def save_checkpoint(step: int) -> None:
    if RANK == 0:
        path = Path(f"checkpoints/step-{step}.pt")
        path.parent.mkdir(exist_ok=True)
        torch.save({"step": step}, path)
        say(f"saved checkpoint to {path}")


def main() -> None:
    join()
    train_step = LAYOUTS[JOB.layout]()
    note_groups()
    if RANK == 0:
        say(f"torch {torch.__version__}, world size {WORLD}")
    for step in range(1, JOB.step + STEPS_AFTER_FAULT + 1):
        if step == JOB.step:
            note("arrived")
        if strikes("short-data", step):
            break
        train_step(read_batch(step), step)
        log_metrics(step)
        if JOB.checkpoint_every and step % JOB.checkpoint_every == 0:
            save_checkpoint(step)
    dist.barrier(device_ids=[LOCAL_RANK])
    if RANK == 0:
        print("Training finished")
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
