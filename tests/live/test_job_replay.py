"""A job's replay hangs under PyTorch's NCCL backends as the job did. It runs on the stand-in."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

import postmortem
from lab.record import RECORDINGS
from postmortem.checks.replay import run_replay
from postmortem.report.render.script import to_script
from tests.checks.test_job_replay import PLANNED, every_collective, replay_of, report_of

pytestmark = pytest.mark.cuda
NAMES = ["tensor-hold-gil-dumps-2.12", "ddp-other-size-2.9", "mesh-extra-in-group-dumps-2.12"]


def run_script(name, python, folder):
    report = postmortem.analyze(RECORDINGS / name / "logs")
    (work := folder / "work").mkdir()
    (work / "replay.py").write_text(to_script(report.replay, report.world_size))
    environment = os.environ | {"STANDIN_DIR": str(folder), "TMPDIR": str(work), "HOME": str(work)}
    command = [python, "replay.py", "--timeout=6"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return report, subprocess.run(command, cwd=work, env=environment, text=True, timeout=300, **streams), work


@pytest.fixture(scope="module")
def hangs(standin_python, tmp_path_factory):
    with ThreadPoolExecutor(len(NAMES)) as pool:
        yield {name: pool.submit(run_script, name, standin_python, tmp_path_factory.mktemp(name)) for name in NAMES}


@pytest.mark.parametrize("name", NAMES)
def test_replays_own_output_gets_the_jobs_verdict(hangs, name):
    job, result, work = hangs[name].result()
    assert result.returncode == 1
    assert "Watchdog caught collective operation timeout" in result.stdout
    verdict = postmortem.analyze_text(result.stdout).verdict
    assert verdict.cause == job.verdict.cause
    assert [job.replay.ranks[rank].stands_for for rank in verdict.culprit_ranks] == job.verdict.culprit_ranks
    assert [path.name for path in work.rglob("*") if path.is_file()] == ["replay.py"]


@pytest.mark.parametrize("nccl2", ["0", "1"])
def test_check_reproduces_with_every_collective(standin_python, nccl2, tmp_path, monkeypatch):
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\nSTANDIN_DIR=$(mktemp -d -p "{tmp_path}") exec "{standin_python}" "$@"\n')
    python.chmod(0o755)
    monkeypatch.setenv("TORCH_DIST_USE_NCCL2", nccl2)
    check = run_replay(PLANNED, report_of(replay_of(every_collective())), str(python), 56)
    assert (check.outcome, check.device) == ("reproduced", "cuda"), check.detail
