"""`watch` around real Gloo jobs."""

from functools import partial

import pytest

from postmortem import analyze
from tests.cluster import wait_for
from tests.running.jobs import (
    PY_SPY,
    STALLS,
    assert_names_the_stall,
    at_once,
    run_to_its_end,
    running,
    torchrun,
    watched,
    with_program,
)
from tests.running.test_snapshot import NO_PTRACE

KILL = ("--stall", "4", "--kill")


def watch(size, arguments, options, folder):
    return run_to_its_end(folder, watched(torchrun(size, *arguments), *options))


def without_ptrace(name, folder):
    size, arguments, *_ = STALLS[name]
    return run_to_its_end(folder, watched(torchrun(size, *arguments), *KILL), with_program(folder, "py-spy", NO_PTRACE))


def without_a_folder(folder):
    (folder / "out").touch()
    return run_to_its_end(
        folder, watched(torchrun(2, "sleep", "--seconds", "25"), "--stall", "4"), {"TMPDIR": str(folder)}
    )


def woken_by_the_second_look(steps, folder):
    wakes = with_program(folder, "py-spy", f'[ -e out/report.json ] && kill -CONT $5; exec {PY_SPY} "$@"')
    return run_to_its_end(folder, watched(torchrun(2, "stop", "--steps", steps), "--stall", "4"), wakes)


def cancelled_after_its_report(folder):
    with running(folder, watched(torchrun(2, "gil"), "--stall", "4")) as job:
        wait_for(lambda: "left running" in job.said)
        job.process.terminate()
        job.process.wait(120)
    return job


def after_another_job(folder):
    (folder / "job.log").write_text("torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB\n")
    return watch(2, ["raise"], (), folder)


WORKS = {name: partial(watch, size, arguments, KILL) for name, (size, arguments, *_) in STALLS.items()} | {
    "sleep": partial(watch, 3, ["sleep"], ["--kill"]),
    "gil-no-ptrace": partial(without_ptrace, "gil"),
    "dataloader-no-ptrace": partial(without_ptrace, "dataloader"),
    "all-compute": partial(watch, 2, ["compute", "--ranks", "0", "1", "--seconds", "25"], KILL),
    "all-sleep": partial(watch, 2, ["sleep", "--ranks", "0", "1", "--seconds", "25"], KILL),
    "one-computes": partial(watch, 2, ["compute", "--seconds", "35"], KILL),
    "recovers": partial(watch, 2, ["sleep", "--seconds", "25"], ["--stall", "4"]),
    "recovers-in-a-look": partial(woken_by_the_second_look, 300),
    "ends-in-a-look": partial(woken_by_the_second_look, 6),
    "no-folder": without_a_folder,
    "cancelled": cancelled_after_its_report,
    "raises": after_another_job,
}


@pytest.fixture(scope="module")
def jobs(request):
    yield from at_once(request, WORKS)


@pytest.mark.parametrize("name", [*STALLS, "gil-no-ptrace", "dataloader-no-ptrace"])
def test_hung_job_is_diagnosed_and_ended(jobs, name):
    job = jobs[name].result()
    assert_names_the_stall(job.report, name.removesuffix("-no-ptrace"))
    assert job.process.returncode == 1  # torchrun's, on SIGTERM
    assert job.said.count(job.report["verdict"]["summary"]) == 1
    assert analyze(job.folder / "out").verdict.summary == job.report["verdict"]["summary"]
    assert analyze(job.folder).verdict.summary == job.report["verdict"]["summary"]


@pytest.mark.parametrize("name", ["all-compute", "all-sleep"])
def test_quiet_phase_of_all_ranks_is_left_alone(jobs, name):
    job = jobs[name].result()
    assert (job.process.returncode, job.said) == (0, "")
    assert not (job.folder / "out").exists()


@pytest.mark.parametrize("name", ["one-computes", "recovers", "recovers-in-a-look", "ends-in-a-look"])
def test_job_that_goes_on_is_reported_as_recovered(jobs, name):
    job = jobs[name].result()
    assert job.process.returncode == 0
    assert job.said.index("Rank 1 ") < job.said.index("The job is left running") < job.said.index("has recovered")
    assert job.report["verdict"]["cause"] == analyze(job.folder / "out").verdict.cause == "finished"
    (earlier,) = (job.folder / "out/earlier.postmortem").iterdir()
    assert analyze(earlier).verdict.culprit_ranks == [1]


@pytest.mark.parametrize("name", ["cancelled"])
def test_output_of_a_teardown_is_no_recovery(jobs, name):
    job = jobs[name].result()
    assert "recovered" not in job.said
    assert job.report["verdict"]["summary"].startswith("Rank 1 ")
    assert job.report["verdict"]["cause"] == "rank-stuck"


@pytest.mark.parametrize("name", ["no-folder"])
def test_folder_that_cannot_be_written_costs_neither_the_job_nor_the_report(jobs, name):
    job = jobs[name].result()
    assert job.process.returncode == 0
    assert job.said.index("Cannot write to") < job.said.index("is sleeping")


@pytest.mark.parametrize("name", ["raises"])
def test_failure_is_reported_at_once_from_the_jobs_own_lines(jobs, name):
    job = jobs[name].result()
    assert job.process.returncode == 1
    assert (job.report["verdict"]["culprit_ranks"], job.report["earlier_attempts"]) == ([1], [])
    assert "KeyError" in job.said
    assert "out of memory" not in str(job.report)
