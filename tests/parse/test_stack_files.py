"""Each tool's stacks of one real, hung Gloo job, and the files that Ray Train's hang detector leaves."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from postmortem import analyze
from postmortem.live.proc import Process, Tree
from tests.cluster import BIN
from tests.nccl_job import write
from tests.running.jobs import SCRIPT, running, site_of
from tests.running.ras_server import Communicator, State
from tests.stacks import SYNCHRONISES, WAITS, at, process, py_spy, snapshot

TOOLS = {
    "py-spy": ["py-spy", "dump", "--pid"],
    "py-spy-locals": ["py-spy", "dump", "--locals", "--pid"],
    "py-spy-native": ["py-spy", "dump", "--native", "--pid"],
    "py-spy-json": ["py-spy", "dump", "--json", "--pid"],
    "pystack": ["pystack", "remote"],
    "pystack-native": ["pystack", "remote", "--native-all"],
}
WITH_FAULTHANDLER = """
import faulthandler, os, runpy, signal, sys
faulthandler.register(signal.SIGUSR2, open(f"faulthandler/rank{os.environ['RANK']}.txt", "w"))
runpy.run_path(sys.argv.pop(1), run_name="__main__")
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stacks")
    for name in [*TOOLS, "faulthandler", "subprocesses", "ctrl-c"]:
        (folder / name).mkdir()
    (folder / "start.py").write_text(WITH_FAULTHANDLER)
    launcher = [
        "env",
        "--default-signal=INT",
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--standalone",
        "--nproc-per-node=3",
    ]
    with running(folder, [*launcher, "start.py", SCRIPT, "dataloader", "--mark"]) as job:
        job.until_it_stalls()
        ranks = [each for each in Tree().descendants(Process(job.process.pid)) if each.name != "pt_data_worker"]
        for rank in ranks:
            os.kill(rank.pid, signal.SIGUSR2)
            for name, (program, *arguments) in TOOLS.items():
                dump = subprocess.check_output([BIN / program, *arguments, str(rank.pid)])
                (folder / name / f"rank{rank.environment['RANK']}.txt").write_bytes(dump)
        dump = subprocess.check_output([BIN / "py-spy", "dump", "--subprocesses", "--pid", str(job.process.pid)])
        (folder / "subprocesses/all.txt").write_bytes(dump)
        job.process.send_signal(signal.SIGINT)
        job.process.wait(120)
    (folder / "job.log").rename(folder / "ctrl-c/job.log")
    return folder


@pytest.mark.parametrize("tool", [*TOOLS, "faulthandler", "ctrl-c"])
def test_each_tool_gives_the_rank_and_its_line(folder, tool):
    verdict = analyze(folder / tool).verdict
    assert (verdict.cause, verdict.culprit_ranks) == ("rank-stuck", [1])
    assert f"is waiting for its DataLoader at {site_of('dataloader')}" in verdict.summary


def test_processes_without_ranks_are_named_by_pid_with_their_workers(folder):
    verdict = analyze(folder / "subprocesses").verdict
    assert verdict.culprit_ranks == []
    assert verdict.summary.startswith("Process ")
    assert "while 2 processes are waiting in all_reduce" in verdict.summary
    assert site_of("worker") in verdict.reasoning[0]


def test_folder_of_rays_hang_detector(tmp_path):
    """Its main thread only serves, and where py-spy is missing it prints Python's own stacks."""
    serves = "main_loop (ray/_private/worker.py:984)", "<module> (ray/_private/workers/default_worker.py:323)"
    trains = ["loop (train.py:55)", "train_fn (ray/train/v2/_internal/util.py:98)", "_bootstrap (threading.py:1002)"]
    waiter = 'Thread 9 (active): "TrainingThread"\n' + "".join(f"    {frame}\n" for frame in [*SYNCHRONISES, *trains])
    fallback = (
        "[py-spy unavailable: py-spy not installed; Python-only traceback follows]\n\n# Thread 1401\n"
        '  File "/usr/lib/python3.12/threading.py", line 1030, in _bootstrap\n    self._bootstrap_inner()\n'
        '  File "/app/train.py", line 31, in loop\n    time.sleep(delay)\n\n\n# Thread 1400\n'
        '  File "/venv/lib/python3.12/site-packages/ray/_private/workers/default_worker.py", line 323, in <module>\n    worker.main_loop()\n'
    )
    polls = [State([70, 71, 72], [Communicator("27a079b828ff1a75", {0: n, 1: n, 2: n - 1})]) for n in (5, 9, 9)]
    files = {f"stack_traces/rank_{n}.log": py_spy(70 + n, *serves).rstrip() + f"\n{waiter}" for n in range(2)}
    files |= {"stack_traces/rank_2.log": fallback, "nccl_ras/ncclras_report.txt": polls[-1].as_text()}
    files |= {f"nccl_ras/ncclras_20260504T09120{n}.000Z.json": poll.as_json() for n, poll in enumerate(polls)}
    files |= {"flight_recorder/rank_0.json": json.dumps({"dump_error": "timed out after 30s"})}
    files |= {
        "nvidia_smi/node_198.51.100.7.log": "GPU 00000000:1A:00.0\n    GPU Recovery Action : None\n    ECC Errors\n        Volatile\n            DRAM Uncorrectable : 0\n"
    }
    report = analyze(write(tmp_path / "hang_detector", files))
    assert (report.verdict.culprit_ranks, report.verdict.confidence, report.other_jobs) == ([2], "high", [])
    assert "is sleeping at train.py:31 (loop), while ranks 0 and 1 are waiting for the GPU" in report.verdict.summary


def test_stored_snapshot_of_version_1():
    verdict = analyze(Path(__file__).parents[1] / "stored/snapshot-1.json").verdict
    assert (verdict.cause, verdict.culprit_ranks, verdict.confidence) == ("rank-stuck", [1], "high")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (snapshot(process(0, WAITS))[:150], "a snapshot that is cut short"),
        (snapshot(process(0, WAITS), taken=1e300), "a snapshot that is cut short or damaged"),
        (snapshot(process(0, WAITS, gpu={"number": 0, "bus_id": 26})), "a snapshot that is cut short or damaged"),
        ('{"postmortem_snapshot": 2, "nodes": []}', "needs a newer postmortem"),
        ('[{"pid": 1, "thread_id": 2, "frames": [{"na', "a dump of py-spy that is cut short"),
        ('{"nccl_version": "2.30.7", "communicators": [{"hash": 3}]}', "RAS that is cut short"),
    ],
)
def test_bad_file_hides_no_other(text, reason, tmp_path):
    report = analyze(
        write(tmp_path, {"bad.json": text, "good.json": snapshot(process(0, WAITS), process(1, at(3), state="T"))})
    )
    assert report.verdict.culprit_ranks == [1]
    assert reason in report.inputs.skipped[0].reason
