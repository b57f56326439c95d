"""`watch` and `snapshot` on hung NCCL jobs: on this machine's GPUs where it has four, and else on the stand-in."""

import os
import sys
from functools import partial

import pytest

from lab.setup import NEWEST, ensure_lab, why_no_lab
from tests.live.test_live_jobs import real_gpus
from tests.running.jobs import STALLS, assert_names_the_stall, at_once, run_to_its_end, running, torchrun, watched

pytestmark = pytest.mark.cuda
SPIN = {"STANDIN_SPIN": "1"}


def command_for(name, python):
    size, arguments, *_ = STALLS[name]
    return torchrun(size, *arguments, "--nccl", python=python)


def watch(name, python, variables, folder):
    command = watched(command_for(name, python), "--stall", "4", "--kill")
    return run_to_its_end(folder, command, {"STANDIN_DIR": str(folder), **variables})


def snapshot(name, python, variables, folder):
    with running(folder, command_for(name, python), {"STANDIN_DIR": str(folder), **variables}) as job:
        job.snapshot()
    return job


@pytest.fixture(scope="module")
def jobs(request):
    if (has_gpus := real_gpus() >= 4) is False and (reason := why_no_lab()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    python = sys.executable if has_gpus else ensure_lab(NEWEST)
    pipe = {"TORCH_NCCL_DEBUG_INFO_PIPE_FILE": "ask_", "TORCH_FR_DUMP_TEMP_FILE": "dump_"}
    works = {name: partial(watch, name, python, {}) for name in STALLS}
    works["cascade-unwatched"] = partial(snapshot, "cascade", python, {})
    works["collective-unwatched"] = partial(snapshot, "collective", python, pipe)
    works["dataloader-spinning"] = partial(watch, "dataloader", python, SPIN)
    works["sleep-spinning-unwatched"] = partial(snapshot, "sleep", python, SPIN)
    yield from at_once(request, works)


@pytest.mark.parametrize(
    "name", [*STALLS, "cascade-unwatched", "collective-unwatched", "dataloader-spinning", "sleep-spinning-unwatched"]
)
def test_stalled_rank_is_named_with_its_line(jobs, name):
    assert_names_the_stall(jobs[name].result().report, name.partition("-")[0])
