"""Write the synthetic logs, dumps and reports that the benchmark reads."""

import json
import pickle
import random
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from pathlib import Path
from string import ascii_lowercase

from job import PER_HOST, Job

STALL = datetime(2026, 5, 4, 9, 12, 30)
STEP = (
    "{time} [rank {rank}] iteration {step:6}/900000 | elapsed time per iteration (ms): 4021.7 | "
    "lm loss: 2.{step:06}E+00 | grad norm: 0.514 | number of skipped iterations: 0 | number of nan iterations: 0 |\n"
)
HANDLED = """Traceback (most recent call last):
  File "/app/train.py", line 140, in upload
    report(metrics)
  File "/app/train.py", line 97, in report
    writer.add_scalar("accuracy", metrics["accuracy"])
  File "/opt/venv/lib/python3.11/site-packages/torchmetrics/collections.py", line 551, in __getitem__
    return self._modules[key]
KeyError: 'accuracy'
"""
NOISE = {
    "steps": STEP,
    "bars": "\r 41%|████▏     | {step}/900000 [2:53:51<13:40:24,  2.41s/it]",
    "nccl-info": "{host}:{pid}:{pid} [0] NCCL INFO AllReduce: opCount {step:x} sendbuff 0x7f3a00 recvbuff 0x7f3a00 "
    "count 262144 datatype 9 op 0 root 0 comm 0x5a10 [nranks=8] stream 0x55d0\n",
    "warnings": STEP + "[rank {rank}] UserWarning: Error detected in the cache of step {step}, which is rebuilt\n",
    "tracebacks": STEP + HANDLED,
}


def write_logs(folder: Path, job: Job, megabytes: int = 0, noise: str = "steps", *, merged: bool = False) -> None:
    """A file for each host, or one for all. Every rank prints the noise at every step."""
    hosts = [range(first, first + PER_HOST) for first in range(0, job.ranks, PER_HOST)]
    line = NOISE[noise]
    each = len(line.format(time=STALL, rank=job.culprit, step=1000, host=job.host(0), pid=job.pid(0)).encode())
    steps = max(2, megabytes * 10**6 // job.ranks // each)
    folder.mkdir(parents=True)
    for ranks in [range(job.ranks)] if merged else hosts:
        writers = [(rank, job.host(rank), job.pid(rank)) for rank in ranks]
        with (folder / f"{job.host(ranks[0])}.log").open("w", encoding="utf-8", newline="") as file:
            file.writelines(_ended(text for rank in ranks for text in job.start(rank)))
            for step in range(1, steps + 1):
                time = str(STALL - timedelta(seconds=4 * (steps - step)))
                file.writelines(line.format(time=time, step=step, rank=r, host=h, pid=p) for r, h, p in writers)
            file.writelines(_ended(["", *(text for rank in ranks for text in job.death(rank))]))
            file.writelines(_ended(text for rank in ranks[::PER_HOST] for text in job.summary(rank)))


def _ended(lines: Iterable[str]) -> Iterator[str]:
    return (f"{line}\n" for line in lines)


def write_unreadable_samples(path: Path, ending: str) -> None:
    """1 MB of errors that a data loader logs and survives, each with another file's name."""
    choices = random.Random(0).choices
    with path.open("w") as file:
        while file.tell() < 10**6:
            name = "".join(choices(ascii_lowercase, k=16))
            file.write(f"Skipping a sample: OSError: [Errno 5] Input/output error: '/data/images/{name}.jpg'\n")
        file.write(ending)


def write_reports(folder: Path, report: str, count: int) -> None:
    """Copies of a JSON report, as those of as many jobs."""
    folder.mkdir(parents=True)
    fields = json.loads(report)
    for number in range(count):
        fields["job"] |= {"id": str(100_000 + number), "ended": (STALL + timedelta(hours=number)).isoformat()}
        (folder / f"{number}.json").write_text(json.dumps(fields))


def write_nan_log(folder: Path, megabytes: int) -> int:
    """One file of 8 ranks, with a checkpoint every 1,000 steps. Gives the step at which rank 5's loss turns NaN."""
    steps = megabytes * 10**6 // len(STEP.format(time=STALL, rank=0, step=0)) // PER_HOST
    onset = steps // 2 + 137
    folder.mkdir(parents=True)
    with (folder / "train.log").open("w") as file:
        for step in range(1, steps):
            time = str(STALL + timedelta(seconds=4 * step))
            for rank in range(PER_HOST):
                line = STEP.format(time=time, rank=rank, step=step)
                is_nan = step > onset or (step, rank) == (onset, 5)
                file.write(line.replace(f"2.{step:06}E+00", "NAN").replace("0.514", "nan") if is_nan else line)
            if step % 1000 == 0:
                file.write(f"Saved checkpoint to ckpt/step-{step}\n")
    return onset


def write_dumps(folder: Path, ranks: int, entries: int) -> None:
    folder.mkdir(parents=True)
    frames = [{"name": f"step_{n}", "filename": "/app/train.py", "line": 61 + n} for n in range(8)]
    group = {"name": "0", "desc": "default_pg", "ranks": str(list(range(ranks)))}
    for rank in range(ranks):
        issued = entries - (rank == Job(ranks).culprit)
        recorded = [
            {
                "record_id": seq - 1, "pg_id": 0, "process_group": ("0", "default_pg"), "collective_seq_id": seq,
                "p2p_seq_id": 0, "op_id": seq, "is_p2p": False, "profiling_name": "nccl:all_reduce",
                "time_created_ns": 1777886550 * 10**9 + seq, "input_sizes": [[4096]], "input_dtypes": ["Float"],
                "output_sizes": [[4096]], "output_dtypes": ["Float"], "timeout_ms": 600000, "frames": list(frames),
                "state": "completed" if seq < entries else "scheduled", "retired": seq < entries,
                "time_discovered_started_ns": None, "time_discovered_completed_ns": None,
            }
            for seq in range(1, issued + 1)
        ]  # fmt: skip
        status = {"last_enqueued_collective": issued, "last_completed_collective": entries - 1}
        dump = {"version": "2.10", "pg_config": {"0": group}, "pg_status": {"0": status}, "entries": recorded}
        (folder / f"trace_{rank}").write_bytes(pickle.dumps(dump))
