"""`snapshot` on real Gloo jobs that were started with no preparation."""

import json
import subprocess
import sys
from functools import partial

import pytest

from postmortem import analyze
from tests.running.jobs import PY_SPY, STALLS, assert_names_the_stall, at_once, running, site_of, torchrun, with_program

SECRET = {"HF_TOKEN": "a-secret-of-the-job"}
NO_PTRACE = "echo 'Permission Denied: Try running again with elevated permissions' >&2; exit 1"
NO_NATIVE = f'[ $3 = --native ] && echo "Failed to merge native and python frames" >&2 && exit 1; exec {PY_SPY} "$@"'
UNINTERRUPTIBLE = "#include <unistd.h>\nvoid stall(void) { if (!vfork()) { sleep(60); _exit(0); } }"


def snapshot_of(size, arguments, folder, programs=()):
    environment = {key: value for each in programs for key, value in with_program(folder, *each).items()}
    with running(folder, torchrun(size, *arguments), SECRET) as job:
        job.printed = job.snapshot(environment)
        job.went_on = job.process.poll() is None
    return job


def uninterruptible(folder):
    subprocess.run(
        ["gcc", "-xc", "-shared", "-fPIC", "-o", folder / "d.so", "-"], input=UNINTERRUPTIBLE.encode(), check=True
    )
    return snapshot_of(2, ["uninterruptible", "--library", folder / "d.so"], folder)


WORKS = {name: partial(snapshot_of, size, arguments) for name, (size, arguments, *_) in STALLS.items()} | {
    "uninterruptible": uninterruptible,
    "slow": partial(snapshot_of, 2, ["compute"]),
    "healthy": partial(snapshot_of, 2, ["none", "--steps", "9999"]),
    "no-native": partial(snapshot_of, 2, ["sleep"], programs=[("py-spy", NO_NATIVE)]),
    "refused": partial(snapshot_of, 3, ["stop"], programs=[("py-spy", NO_PTRACE), ("nvidia-smi", "exec sleep 60")]),
}


@pytest.fixture(scope="module")
def jobs(request):
    yield from at_once(request, WORKS)


@pytest.mark.parametrize("name", STALLS)
def test_stalled_rank_is_named_with_its_line(jobs, name):
    job = jobs[name].result()
    assert_names_the_stall(job.report, name)
    assert job.went_on
    assert job.report["verdict"]["summary"] in job.printed
    assert job.report["job"]["last_step"] == 4


@pytest.mark.parametrize("name", ["dataloader"])
def test_folder_gives_the_same_verdict_and_holds_no_variable(jobs, name):
    job = jobs[name].result()
    verdict = analyze(job.folder / "out").verdict
    assert (verdict.summary, verdict.reasoning) == tuple(job.report["verdict"][key] for key in ("summary", "reasoning"))
    assert any(f"lock or an event at {site_of('worker')}" in sentence for sentence in verdict.reasoning)
    assert not any(SECRET["HF_TOKEN"].encode() in file.read_bytes() for file in (job.folder / "out").iterdir())


@pytest.mark.parametrize("name", ["uninterruptible"])
def test_rank_in_state_d_does_not_block_the_snapshot(jobs, name):
    verdict = jobs[name].result().report["verdict"]
    assert (verdict["cause"], verdict["culprit_ranks"], verdict["action"]) == ("rank-uninterruptible", [1], "retry")
    assert verdict["site"].startswith(site_of("uninterruptible"))


@pytest.mark.parametrize(("name", "cause"), [("slow", "rank-still-working"), ("healthy", "still-running")])
def test_work_is_told_from_a_stall(jobs, name, cause):
    assert jobs[name].result().report["verdict"]["cause"] == cause


@pytest.mark.parametrize("name", ["refused"])
def test_what_could_not_be_had_is_listed_and_costs_nothing_else(jobs, name):
    job = jobs[name].result()
    gaps = {gap["what"]: gap for gap in job.report["gaps"]}
    assert gaps["The stack"]["ranks"] == [0, 1, 2]
    assert "SYS_PTRACE" in gaps["The stack"]["remedy"]
    assert "did not answer" in gaps["The state of the GPUs"]["reason"]
    assert "py-spy may not attach" in job.printed
    assert (job.report["verdict"]["culprit_ranks"], job.report["verdict"]["confidence"]) == ([1], "medium")


@pytest.mark.parametrize("name", ["no-native"])
def test_native_frames_that_could_not_be_had_are_listed(jobs, name):
    report = jobs[name].result().report
    [gap] = (gap for gap in report["gaps"] if "native part" in gap["what"])
    assert gap["ranks"] == [1]
    assert "Failed to merge" in gap["reason"]
    assert_names_the_stall(report, "sleep")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--pid", "4194999"], "there is no process 4194999"),
        (["--job", "1; ls"], "SLURM knows no job"),
        ([], "either --pid or --job"),
    ],
)
def test_wrong_job_gets_one_line_and_leaves_nothing(arguments, complaint, run, tmp_path):
    done = run("snapshot", *arguments, "--output", tmp_path / "out")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert complaint in done.stderr
    assert not (tmp_path / "out").exists()


def test_process_without_python_is_refused(run, tmp_path):
    with running(tmp_path, ["sleep", "60"]) as job:
        assert (
            "no Python runs in or under"
            in run("snapshot", "--pid", job.process.pid, "--output", tmp_path / "out").stderr
        )


def test_snapshot_as_a_page(tmp_path, run):
    program = "import time; print('step 1 loss 2.0', flush=True); time.sleep(60)"
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as job:
        job.stdout.readline()
        done = run("snapshot", "--pid", job.pid, "--output", tmp_path, "--format", "html")
        job.kill()
    assert done.stdout.startswith("<!DOCTYPE html>"), done.stderr
    assert json.loads((tmp_path / "report.json").read_text())["verdict"]["signature"] in done.stdout
