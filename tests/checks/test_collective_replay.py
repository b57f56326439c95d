"""collective-replay on Gloo: it passes on a healthy machine however it is started, and finds what is planted."""

import json
import os
import subprocess
import sys

import pytest

from postmortem.scripts.probes.collective_replay import judge

pytest.importorskip("torch")
PLANT = """
import time, torch.distributed as dist
real = dist.{function}
def planted(*arguments, **options):
    {fault}
    return real(*arguments, **options)
dist.{function} = planted
"""


@pytest.fixture
def replay(run):
    def replay(*arguments, **settings):
        environment = os.environ | {"CUDA_VISIBLE_DEVICES": ""} | settings
        return json.loads(run("check", "collective-replay", "--format=json", *arguments, env=environment).stdout)

    return replay


@pytest.mark.parametrize(
    ("op", "name"),
    [
        ("_ALLGATHER_BASE", "all-gather"),
        ("ALLTOALL_BASE", "all-to-all"),
        ("_REDUCE_SCATTER_BASE", "reduce-scatter"),
        ("BROADCAST", "broadcast"),
        ("RECV", "send and receive"),
    ],
)
def test_passes(replay, op, name):
    result = replay(f"--collective={op}", "--group-size=3", "--numel=1000")
    assert (result["outcome"], result["device"]) == ("not-reproduced", "cpu"), result["detail"]
    assert result["detail"].startswith(f"{name} of 1000 elements, among 3 ranks")


def test_pod_with_rank_set_and_a_short_wait_confirms_nothing(replay):
    pod = {"RANK": "1", "LOCAL_RANK": "0", "WORLD_SIZE": "2", "MASTER_ADDR": "127.0.0.1", "MASTER_PORT": "29873"}
    assert replay("--seconds=0.001", **pod)["outcome"] == "not-reproduced"


@pytest.mark.parametrize(
    ("function", "fault", "outcome", "words"),
    [
        ("broadcast", "dist.get_rank() and time.sleep(600)", "confirmed", "hung in the broadcast"),
        ("broadcast", "return None", "confirmed", "wrong values"),
        ("broadcast", "raise RuntimeError('ProcessGroupGloo does not support it')", "not-testable", "does not support"),
        ("broadcast", "raise RuntimeError('CUDA out of memory')", "not-testable", "out of memory"),
        ("init_process_group", "raise RuntimeError('Gloo connectFullMesh failed')", "not-testable", "the set-up"),
        ("TCPStore", "raise RuntimeError('no port')", "not-testable", "could not start"),
    ],
)
def test_planted(replay, tmp_path, function, fault, outcome, words):
    (tmp_path / "sitecustomize.py").write_text(PLANT.format(function=function, fault=fault))
    result = replay("--collective=BROADCAST", "--group-size=2", "--seconds=1", PYTHONPATH=str(tmp_path))
    assert (result["outcome"], words in result["detail"]) == (outcome, True), result["detail"]


def test_written_out_it_runs_under_torchrun(tmp_path, run):
    (tmp_path / "replay.py").write_text(run("check", "collective-replay", "--source").stdout)
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--nproc-per-node=2"]
    output = subprocess.check_output([*torchrun, tmp_path / "replay.py"], text=True, timeout=200)
    assert output.count("not-reproduced: all-reduce of 1048576 elements, among 2 ranks") == 2


@pytest.mark.parametrize(
    ("states", "outcome", "blames_p2p"),
    [
        (["hung", "passed", "hung"], "confirmed", True),
        (["hung", "passed", "passed"], "not-testable", False),
        (["wrong", "passed", "passed"], "confirmed", False),
        (["hung", "hung"], "confirmed", False),
        (["unstarted"], "not-testable", False),
    ],
)
def test_transport_is_blamed_only_if_the_fault_comes_back(states, outcome, blames_p2p):
    tries = iter(states)
    result, story = judge(lambda **_: (next(tries), ""), ["P2P"])
    assert (result, "at fault" in story, list(tries)) == (outcome, blames_p2p, [])
