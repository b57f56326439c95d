"""Time postmortem beside other tools, on logs made for the purpose, and print the ratios as a Markdown table.

It needs ripgrep, gzip and GNU time, and 2 GB of temporary space. Each verdict is checked.
"""

import argparse
import compileall
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from job import Job
from logs import NOISE, write_dumps, write_logs, write_nan_log, write_reports, write_unreadable_samples

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent
RG = ["rg", "-i", "-c", "error|traceback|watchdog|nccl warn"]
PANDAS = [sys.executable, "-c", "import pandas"]
PASTE = ROOT / "sample_logs/straggler/train.log"
JOB = Job(1024)
Command = Sequence[str | Path]
Row = tuple[str, "Cost", str]


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: int
    """Of the largest process."""
    output: str


def run(command: Command, patience: int = 600) -> Cost:
    timed = ["/usr/bin/time", "-f", "%e %M", "timeout", str(patience), *command]
    result = subprocess.run(timed, capture_output=True, text=True, check=False)
    found_nothing = command[0] == "rg" and result.returncode == 1
    if result.returncode not in (0, 124) and not found_nothing:
        raise SystemExit(f"{command[0]} failed: {result.stderr[-2000:]}")
    seconds, kilobytes = result.stderr.split()[-2:]
    return Cost(max(float(seconds), 0.01), int(kilobytes) // 1000, result.stdout)


def race(rounds: int, *commands: Command) -> list[Cost]:
    """The best of each, taking turns, so that all meet the same machine."""
    return [min(costs) for costs in zip(*([run(command) for command in commands] for _ in range(rounds)), strict=True)]


def analyze(path: Path) -> Command:
    return [BIN / "postmortem", "analyze", path, "--format", "json"]


def checked(cost: Cost, culprit: int) -> Cost:
    verdict = json.loads(cost.output)["verdict"]
    if (verdict["category"], verdict["culprit_ranks"]) != ("straggler", [culprit]):
        raise SystemExit(f"wrong verdict: {verdict['summary']}")
    return cost


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder, "logs")


def against_grep(rounds: int, megabytes: int, noise: str = "steps", *, merged: bool = False) -> Row:
    with scratch() as logs:
        write_logs(logs, JOB, megabytes, noise, merged=merged)
        ours, rg, wc = race(rounds, analyze(logs), [*RG, logs], ["wc", "-l", *logs.iterdir()])
    name = f"{megabytes:,} MB of {noise}, 1,024 ranks, {'one file' if merged else '128 files'}"
    ratios = f"{ours.seconds / rg.seconds:.2f}x rg; wc -l takes {wc.seconds / rg.seconds:.2f}x rg"
    return name, checked(ours, JOB.culprit), ratios


def size(rounds: int) -> Iterator[Row]:
    yield (large := against_grep(rounds, 2000))
    yield against_grep(rounds, 2000, merged=True)
    _, small, _ = against_grep(rounds, 200)
    ratios = f"{large[1].seconds / small.seconds:.1f}x the time, {large[1].megabytes / small.megabytes:.2f}x the memory"
    yield "ten times the bytes: 2,000 MB against 200", large[1], ratios


def noise(rounds: int) -> Iterator[Row]:
    yield from (against_grep(rounds, 1000, kind) for kind in NOISE if kind != "steps")


def nan(rounds: int) -> Iterator[Row]:
    with scratch() as logs:
        onset = write_nan_log(logs, 2000)
        ours, rg = race(rounds, analyze(logs), [*RG, logs])
    verdict = json.loads(ours.output)["verdict"]
    is_found = f"at step {onset} " in verdict["summary"] and verdict["culprit_ranks"] == [5]
    if not (is_found and any(f"from ckpt/step-{onset // 1000 * 1000}," in step for step in verdict["steps"])):
        raise SystemExit(f"wrong verdict: {verdict['summary']} {verdict['steps'][:2]}")
    yield "2,000 MB with a NaN from the middle on, found to the step", ours, f"{ours.seconds / rg.seconds:.2f}x rg"


def ranks(rounds: int) -> Iterator[Row]:
    with scratch() as logs:
        write_logs(logs, job := Job(16_384))
        ours, pandas = race(rounds, analyze(logs), PANDAS)
    yield (
        "16,384 ranks, 2,048 files",
        checked(ours, job.culprit),
        f"{ours.seconds / pandas.seconds:.0f}x importing pandas",
    )


def paste(rounds: int) -> Iterator[Row]:
    with scratch() as log:
        write_unreadable_samples(log, PASTE.read_text())
        ours, pandas, errors = race(3 * rounds, analyze(PASTE), PANDAS, analyze(log))
    yield "one pasted log", checked(ours, 2), f"{ours.seconds / pandas.seconds:.2f}x importing pandas"
    name = "the same after 1 MB of logged OSErrors, each with another file name"
    yield name, checked(errors, 2), f"{errors.seconds / ours.seconds:.1f}x the paste"


def gzipped(rounds: int) -> Iterator[Row]:
    with scratch() as logs:
        write_logs(logs, JOB, 500, merged=True)
        subprocess.run(["gzip", "-r", logs], check=True)
        ours, gzip = race(rounds, analyze(logs), ["gzip", "-t", *logs.iterdir()])
    name = "500 MB of steps, 1,024 ranks, one .gz"
    yield name, checked(ours, JOB.culprit), f"{ours.seconds / gzip.seconds:.2f}x gzip -t"


def history(_rounds: int) -> Iterator[Row]:
    report, costs = run(analyze(ROOT / "sample_logs/cascade")).output, []
    for count in (2_000, 20_000):
        with scratch() as folder:
            write_reports(folder, report, count)
            costs.append(run([BIN / "postmortem", "history", folder]))
        if str(count) not in costs[-1].output.replace(",", "").split():
            raise SystemExit(f"history did not count {count} jobs: {costs[-1].output[:200]}")
    few, many = costs
    yield "history over 20,000 reports", many, f"{many.megabytes / few.megabytes:.2f}x the memory of 2,000"


def dumps(rounds: int) -> Iterator[Row]:
    with scratch() as folder:
        write_dumps(folder, 2048, 200)
        (ours,) = race(rounds, analyze(folder))
        patience = round(31 * ours.seconds)
        theirs = run([BIN / "torchfrtrace", folder, "--prefix", "trace_"], patience)
    ratio = f"{'over ' * (theirs.seconds >= patience)}{theirs.seconds / ours.seconds:.0f}x faster than torchfrtrace"
    yield "Flight Recorder, 2,048 ranks of 200 entries", checked(ours, Job(2048).culprit), ratio


def main() -> None:
    suites = {suite.__name__: suite for suite in (size, noise, nan, ranks, paste, gzipped, history, dumps)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=suites, default=list(suites))
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if missing := [tool for tool in ("rg", "/usr/bin/time") if not shutil.which(tool)]:
        parser.error(f"{missing[0]} is not installed")
    compileall.compile_dir(ROOT / "postmortem", quiet=1)  # as pip does for a wheel
    print("| work | time | memory | ratio |\n| --- | --- | --- | --- |")
    for suite in options.only:
        for name, cost, ratios in suites[suite](options.rounds):
            print(f"| {name} | {cost.seconds:.1f} s | {cost.megabytes} MB | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
