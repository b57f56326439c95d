"""The checks that run several ranks, on NCCL: healthy, and with a fault planted in the stand-in."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

pytestmark = pytest.mark.cuda

NCCL2 = "TORCH_DIST_USE_NCCL2=1"
POD = "RANK=1 LOCAL_RANK=0 WORLD_SIZE=2 MASTER_ADDR=127.0.0.1 MASTER_PORT=29873"
REPLAY = "collective-replay --group-size=2 --numel=100000 --seconds=1"
HEALTHY = {
    **{
        op: (f"{REPLAY} --collective={op}", "")
        for op in ("ALLREDUCE", "_ALLGATHER_BASE", "ALLTOALL_BASE", "_REDUCE_SCATTER_BASE", "BROADCAST", "SEND")
    },
    "nccl2": (REPLAY, NCCL2),
    "pod": (REPLAY, POD),
}
REPROS = {
    **{
        name: (name, "")
        for name in ("straggler", "mismatched-collective", "uneven-inputs", "unused-parameters", "shared-gpu")
    },
    "shared-gpu on nccl2": ("shared-gpu", NCCL2),
}
PLANTED = {
    "corrupt": (REPLAY, "STANDIN_BAD_LINK=p2p:corrupt", "confirmed", "passes only with NCCL_P2P_DISABLE=1"),
    "corrupt on nccl2": (REPLAY, f"STANDIN_BAD_LINK=all:corrupt {NCCL2}", "confirmed", "wrong values"),
    "hang": (REPLAY, "STANDIN_BAD_LINK=all:hang", "confirmed", "NCCL_P2P_DISABLE=1 did not help"),
    "error": (REPLAY, "STANDIN_BAD_LINK=all:error", "confirmed", "NCCL error"),
    "slow": (REPLAY, "STANDIN_BAD_LINK=all:slow", "not-reproduced", "tested GPUs 0-3, all of this host's"),
    "busy": (REPLAY, "STANDIN_BAD_GPU=1:busy", "not-testable", "busy or unavailable"),
    "some GPUs": (REPLAY, "CUDA_VISIBLE_DEVICES=1,2", "not-reproduced", "tested only GPUs 1-2 of this host's 4"),
}


def check(python, command, settings):
    environment = os.environ | {"STANDIN_GPUS": "4"} | dict(each.split("=", 1) for each in settings.split())
    call = [sys.executable, "-m", "postmortem", "check", *command.split(), "--python", python, "--format=json"]
    return json.loads(subprocess.check_output(call, env=environment))


@pytest.fixture(scope="module", autouse=True)
def meeting_place(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STANDIN_DIR", str(tmp_path_factory.mktemp("standin")))
        yield


@pytest.fixture(scope="module")
def planted(standin_python):
    """Most of them wait, so they run side by side."""
    with ThreadPoolExecutor(3) as pool:
        yield {name: pool.submit(check, standin_python, *case[:2]) for name, case in PLANTED.items()}


@pytest.fixture
def python(cuda_python, real_gpus):
    if 0 < real_gpus < 3:
        pytest.skip("it needs three GPUs")
    return cuda_python


@pytest.mark.parametrize("name", HEALTHY)
def test_replay_passes_on_a_healthy_host(python, name):
    result = check(python, *HEALTHY[name])
    assert (result["outcome"], result["device"]) == ("not-reproduced", "cuda"), result["detail"]
    assert len(result["gpus"]) > 2


@pytest.mark.parametrize("name", PLANTED)
def test_replay_with_a_planted_fault(planted, name):
    result, (_, _, outcome, words) = planted[name].result(), PLANTED[name]
    assert (result["outcome"], words in result["detail"]) == (outcome, True), result["detail"]


@pytest.mark.parametrize("name", REPROS)
def test_repro(python, name):
    result = check(python, *REPROS[name])
    assert (result["outcome"], result["device"]) == ("reproduced", "cuda"), result["detail"]


@pytest.mark.parametrize(("gpus", "answer"), [(2, "3 tasks for 2 GPUs"), (1, "invalid usage")])
def test_two_tasks_on_one_gpu_are_no_fault_of_the_host(standin_python, tmp_path, run, gpus, answer):
    (tmp_path / "replay.py").write_text(run("check", "collective-replay", "--source").stdout)
    torchrun = [standin_python, "-m", "torch.distributed.run", "--standalone", "--nproc-per-node=3"]
    environment = os.environ | {"STANDIN_GPUS": str(gpus)}
    output = subprocess.check_output([*torchrun, tmp_path / "replay.py"], env=environment, text=True)
    answers = [line for line in output.splitlines() if line.startswith("not-testable: ")]
    assert [answer in line for line in answers] == [True] * 3, output


def test_script_of_check_hosts_tries_its_own_host(standin_python, tmp_path, run):
    (tmp_path / "alone.py").write_text(run("check", "hosts", "--source").stdout)
    environment = os.environ | {"STANDIN_GPUS": "2", "STANDIN_BAD_LINK": "p2p:corrupt"}
    output = subprocess.check_output([standin_python, tmp_path / "alone.py"], env=environment, text=True)
    assert output.startswith("confirmed: this host alone gave wrong values in an all-reduce")
