"""What `postmortem watch` costs a busy Gloo job that prints every step into a pipe.

Wall times vary by more than the cost, so this also counts the CPU time of all that `watch` adds.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from postmortem.live.proc import Process, Tree

JOB = """
import sys, time, torch, torch.distributed as dist
dist.init_process_group("gloo")
matrix, began = torch.ones(400, 400), time.monotonic()
for step in range(int(sys.argv[1])):
    dist.all_reduce((matrix @ matrix)[0])
    print(f"step {step} loss 1.0\\n", end="")
print(f"took {time.monotonic() - began}\\n", end="")
"""


def added_cpu(watch: Process) -> float:
    """Seconds so far, of `watch`'s own processes and of its thread in each rank."""
    family = [watch, *Tree().descendants(watch)]
    own = [each.stat() for each in family if each.read("cmdline") == watch.read("cmdline")]
    threads = [
        each.stat(f"task/{tid}/stat") for each in family for tid, name in each.threads.items() if name == "postmortem"
    ]
    return sum(int(stat[11]) + int(stat[12]) for stat in own + threads) / 100


def run(command: list[str], folder: str, steps: int) -> tuple[float, float, float]:
    """The seconds of the training loop, and the CPU seconds added before it and within it."""
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as job:
        assert job.stdout
        cpu: dict[str, float] = {}
        for line in job.stdout:
            _, number, *rest = line.split()
            if not rest:
                took = float(number)
            elif number in ("0", str(steps - 200)):
                cpu.setdefault(number, added_cpu(Process(job.pid)))
    first, last = cpu.values()
    return took, first, last - first


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--steps", type=int, default=10_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "job.py").write_text(JOB)
        plain = [
            sys.executable,
            "-m",
            "torch.distributed.run",
            "--standalone",
            "--nproc-per-node=2",
            "job.py",
            str(options.steps),
        ]
        watched = [sys.executable, "-m", "postmortem", "watch", "--", *plain]
        rounds = [[run(command, folder, options.steps) for command in (plain, watched)] for _ in range(options.rounds)]
    alone, under = (sorted(pair[side][0] for pair in rounds) for side in (0, 1))
    start, running = (median(pair[1][field] for pair in rounds) for field in (1, 2))
    print(f"alone:   median {median(alone):.1f} s, from {alone[0]:.1f} to {alone[-1]:.1f}")
    print(f"watched: median {median(under):.1f} s, from {under[0]:.1f} to {under[-1]:.1f}")
    print(f"watch's CPU: {start:.2f} s to start, then {running / median(under):.2%} of one core")
    print(f"{2 * options.steps / median(under):.0f} lines a second")


if __name__ == "__main__":
    main()
