"""`watch` and `snapshot` on hung NCCL jobs: on this machine's GPUs where it has four, and else on the stand-in."""

import sys
from functools import partial

import pytest

from tests.running.jobs import STALLS, assert_names_the_stall, at_once, run_to_its_end, running, torchrun, watched

pytestmark = pytest.mark.cuda
GPUS_NEEDED = 4
SPIN = {"STANDIN_SPIN": "1"}


def command_for(name, python):
    size, arguments, *_ = STALLS[name]
    return torchrun(size, *arguments, "--nccl", python=python)


def on_standin(folder):
    return {"STANDIN_DIR": str(folder), "STANDIN_COMPUTE": "0"}  # computing would add frames to the ranks' stacks


def watch(name, python, variables, folder):
    command = watched(command_for(name, python), "--stall", "4", "--kill")
    return run_to_its_end(folder, command, on_standin(folder) | variables)


def snapshot(name, python, variables, folder):
    with running(folder, command_for(name, python), on_standin(folder) | variables) as job:
        job.snapshot()
    return job


@pytest.fixture(scope="module")
def jobs(request, real_gpus):
    python = sys.executable if real_gpus >= GPUS_NEEDED else request.getfixturevalue("standin_python")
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
def test_stalled_rank_is_named_with_its_line(jobs, name, real_gpus, record_property):
    record_property("on_gpus", real_gpus >= GPUS_NEEDED)
    assert_names_the_stall(jobs[name].result().report, name.partition("-")[0])
