"""The checks of one host's GPUs, run as a user runs them: healthy, with each fault, and where they must not confirm."""

import json
import os
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import pytest

from postmortem.scripts import scripts

pytestmark = pytest.mark.cuda
CONFIRMED, PASSED, UNTESTABLE = "confirmed", "not-reproduced", "not-testable"


class Case(NamedTuple):
    command: str
    variables: str
    """Without any, the check runs on real GPUs if there are enough."""
    outcome: str
    says: str
    gpus: str | None = None
    """The indices that it reports, with a ! after each faulty one."""


# The stand-in has three GPUs here.
CASES = {
    "copies-healthy": Case("peer-copy", "", PASSED, "GPUs are intact; tested"),
    "copies-bad": Case("peer-copy", "STANDIN_BAD_PEERS=2", CONFIRMED, "\n      0     -  BAD   ok\n", "0! 1! 2"),
    "copies-bad-without-kernels": Case("peer-copy", "STANDIN_BAD_PEERS=2 STANDIN_COMPUTE=0", CONFIRMED, "\n      1   BAD    -   ok\n", "0! 1! 2"),
    "copies-lost": Case("peer-copy", "STANDIN_BAD_GPU=2:lost-copy", CONFIRMED, "\n      2   BAD  BAD    -\n", "0 1 2!"),
    "copies-flipped": Case("peer-copy", "STANDIN_BAD_GPU=1:flip", CONFIRMED, "\n      0     - HOST   ok\n", "0 1! 2"),
    "copies-nvlink": Case("peer-copy", "STANDIN_GPUS=4 STANDIN_BAD_GPU=2:nvlink", CONFIRMED, "0->2 failed with CUDA error: uncorrectable NVLink", "0! 1 2!"),
    "copies-hung": Case("peer-copy --seconds=0", "STANDIN_BAD_GPU=1:hung-copy", CONFIRMED, "0->1 hung: it had not ended after 5 s", "0! 1!"),
    "copies-refused": Case("peer-copy", "STANDIN_BAD_GPU=1:peers-exhausted", CONFIRMED, "peer mapping resources exhausted", "0 1! 2"),
    "copies-busy": Case("peer-copy", "STANDIN_BAD_GPU=0:busy", UNTESTABLE, "GPU 0 (0000:18:00.0) is untested: CUDA error: CUDA-capable", ""),
    "copies-no-room": Case("peer-copy", "STANDIN_BAD_GPU=1:full,2:full", UNTESTABLE, "untested: CUDA error: out of memory", ""),
    "copies-geforce": Case("peer-copy", "STANDIN_PEER_ACCESS=0 CUDA_VISIBLE_DEVICES=2,0", PASSED, "Peer access: none for 2 of 2", "0 2"),
    "health-healthy": Case("gpu-health", "", PASSED, "products are right; tested"),
    "health-flipped": Case("gpu-health", "STANDIN_BAD_GPU=2:flip CUDA_VISIBLE_DEVICES=1,2", CONFIRMED, "words of its memory", "1 2!"),
    "health-product": Case("gpu-health", "STANDIN_BAD_GPU=1:product", CONFIRMED, "wrong matrix product; tested GPUs 0-2, all of", "0 1! 2"),
    "health-sticky": Case("gpu-health", "STANDIN_BAD_GPU=0:error", CONFIRMED, "unspecified launch failure", "0! 1 2"),
    "health-hung": Case("gpu-health --seconds=8", "STANDIN_BAD_GPU=1:hang", CONFIRMED, "GPU 1 (0000:28:00.0) hung", "0 1! 2"),
    "health-off-bus": Case("gpu-health", "STANDIN_BAD_GPU=1:off-bus CUDA_VISIBLE_DEVICES=0", CONFIRMED, "GPU 1 (0000:28:00.0) is lost", "0 1!"),
    "health-off-bus-no-cuda": Case("gpu-health", "STANDIN_BAD_GPU=1:off-bus STANDIN_START_ERROR=999", CONFIRMED, "is lost", "1!"),
    "health-reset": Case("gpu-health", "STANDIN_BAD_GPU=1:reset", CONFIRMED, "requires a reset; tested only GPUs 0, 2 of this host's 3", "0 1! 2"),
    "health-records": Case("gpu-health", "STANDIN_BAD_GPU=0:ecc,2:remap", CONFIRMED, "has 2 uncorrected ECC errors", "0! 1 2!"),
    "health-others-faults": Case("gpu-health", "STANDIN_BAD_GPU=1:ecc,2:reset CUDA_VISIBLE_DEVICES=0", PASSED, "errors; the job does not see it", "0"),
    "health-busy-and-full": Case("gpu-health", "STANDIN_BAD_GPU=0:busy,1:full", PASSED, "tested only GPU 2 of this host's 3", "2"),
    "health-no-room": Case("gpu-health", "STANDIN_MEMORY=8", UNTESTABLE, "untested: CUDA out of memory", ""),
    "health-slow": Case("gpu-health --seconds=5", "STANDIN_GPUS=1 STANDIN_BAD_GPU=0:slow-start,0:slow", PASSED, "this host's only one", "0"),
    "memory-healthy": Case("gpu-memory", "", PASSED, "MiB free"),
    "memory-held": Case("gpu-memory", "STANDIN_MEMORY=8192 STANDIN_BAD_GPU=1:held", CONFIRMED, "6144 of 8192 MiB held by pid 4701", "0 1! 2"),
    "memory-held-unseen": Case("gpu-memory", "STANDIN_MEMORY=8192 STANDIN_BAD_GPU=1:held CUDA_VISIBLE_DEVICES=0,2", PASSED, "only GPUs 0, 2", "0 2"),
    "memory-held-on-that-gpu": Case("gpu-memory --gpu=0", "STANDIN_MEMORY=8192 STANDIN_BAD_GPU=1:held CUDA_VISIBLE_DEVICES=1,2", CONFIRMED, "pid 4701", "1!"),
    "memory-held-on-another": Case("gpu-memory --gpu=1", "STANDIN_MEMORY=8192 STANDIN_BAD_GPU=1:held CUDA_VISIBLE_DEVICES=1,2", PASSED, "pid 4701", "2"),
    "memory-no-such-gpu": Case("gpu-memory --gpu=1", "CUDA_VISIBLE_DEVICES=1", UNTESTABLE, "needs the job's GPU 1", ""),
    "memory-busy": Case("gpu-memory --gpu=0", "STANDIN_BAD_GPU=0:busy", UNTESTABLE, "exclusive mode, and busy with pid 4700", ""),
    "install-healthy": Case("installation", "", PASSED, "runs a kernel"),
    "install-old-driver": Case("installation", "STANDIN_DRIVER=535.104.05 STANDIN_START_ERROR=35", CONFIRMED, "needs driver 580 or later, and this is 535"),
    "install-forward-compatible": Case("installation", "STANDIN_DRIVER=535.104.05", PASSED, "runs a kernel", "0 1 2"),
    "install-old-gpu": Case("installation", "STANDIN_BAD_GPU=1:old", CONFIRMED, "no kernels that run on GPU 1 (0000:28:00.0), Stand-in GPU with sm_35; tested", "0 1 2"),
    "install-old-display-card": Case("installation", "STANDIN_BAD_GPU=0:old CUDA_VISIBLE_DEVICES=1,2", PASSED, "only GPUs 1-2", "1 2"),
    "install-no-fabric": Case("installation", "STANDIN_START_ERROR=802", CONFIRMED, "Error 802: system not yet initialized"),
    "install-none-allotted": Case("installation", "CUDA_VISIBLE_DEVICES=", UNTESTABLE, "No CUDA GPUs are available", ""),
    "install-busy": Case("installation", "STANDIN_GPUS=2 STANDIN_BAD_GPU=0:busy,1:full", UNTESTABLE, "busy or unavailable", ""),
    "install-broken-gpu": Case("installation", "STANDIN_BAD_GPU=1:error", PASSED, "a kernel failed on GPU 1", "0"),
    "bad-label": Case("device-assert", "", "reproduced", "gave class-label-out-of-range"),
    "bad-token": Case("device-assert --cause=gpu-index-out-of-range", "", "reproduced", "gave gpu-index-out-of-range"),
    "out-of-memory": Case("out-of-memory", "", "reproduced", "gave gpu-out-of-memory"),
    "mixed-devices": Case("mixed-devices", "", "reproduced", "gave mixed-devices"),
    "dispatched-strings": Case("dispatched-strings", "", "reproduced", "gave strings-in-dispatched-batches"),
    "repro-on-a-busy-gpu": Case("device-assert", "STANDIN_BAD_GPU=0:busy", UNTESTABLE, "busy or unavailable"),
    "repro-without-room": Case("out-of-memory", "STANDIN_BAD_GPU=0:held", UNTESTABLE, "and 80 are free"),
    "repro-on-a-full-gpu": Case("out-of-memory", "STANDIN_BAD_GPU=0:full", UNTESTABLE, "CUDA error: out of memory"),
}  # fmt: skip


def fits(case, real_gpus):
    return not case.variables and real_gpus >= max(1, scripts()[case.command.split()[0]].gpus)


def check(command, python, variables):
    named = ["--python", python] if python else []
    call = [sys.executable, "-m", "postmortem", "check", *command.split(), *named, "--format", "json"]
    return json.loads(subprocess.check_output(call, env=variables, timeout=400))


def on_standin(variables=""):
    inherited = {name: value for name, value in os.environ.items() if name != "CUDA_VISIBLE_DEVICES"}
    planted = dict(each.split("=") for each in variables.split())
    return inherited | {"STANDIN_GPUS": "3", "STANDIN_MEMORY": "320"} | planted


def lend_accelerate(folder):
    """The lab has only torch, so it borrows this Python's other packages."""
    for package in Path(sysconfig.get_path("purelib")).iterdir():
        if not package.name.startswith(("torch", "functorch", "numpy", "nvidia", "triton", "cuda")):
            (folder / package.name).symlink_to(package)
    return {"PYTHONPATH": str(folder)}


@pytest.fixture(scope="module")
def checks(request, real_gpus, tmp_path_factory):
    """The future of each chosen case. Real GPUs take one at a time, so that gpu-memory finds them free."""
    items = (item for item in request.session.items if item.path == request.path and hasattr(item, "callspec"))
    futures = {}
    with ThreadPoolExecutor(1) as gpus, ThreadPoolExecutor(2) as standin:
        for name in (item.callspec.params["name"] for item in items):
            if fits(case := CASES[name], real_gpus):
                futures[name] = gpus.submit(check, case.command, sys.executable, os.environ)
            else:
                lent = lend_accelerate(tmp_path_factory.mktemp(name)) if name == "dispatched-strings" else {}
                python = request.getfixturevalue("standin_python")
                futures[name] = standin.submit(check, case.command, python, on_standin(case.variables) | lent)
        yield futures


@pytest.mark.parametrize("name", CASES)
def test_check_answers(checks, name, real_gpus, record_property):
    case, result = CASES[name], checks[name].result()
    record_property("on_gpus", fits(case, real_gpus))
    assert result["outcome"] == case.outcome, result["detail"]
    assert case.says in result["detail"]
    assert case.outcome == UNTESTABLE or result["device"] == "cuda"
    if case.gpus is not None:
        assert " ".join(f"{gpu['index']}{'!' * gpu['faulty']}" for gpu in result["gpus"]) == case.gpus


def test_copies_after_a_sticky_error_are_not_judged(standin_python):
    result = check("peer-copy", standin_python, on_standin("STANDIN_BAD_GPU=2:nvlink"))
    rows = [line.split() for line in result["detail"].splitlines()[2:5]]
    assert rows == [["0", "-", "ok", "ERR"], ["1", "?", "-", "?"], ["2", "?", "?", "-"]]
    assert result["gpus_on_host"] == 3
