"""Which checks a report plans, with which values, and what their outcomes then change."""

import json
from pathlib import Path

import pytest

from postmortem import analyze
from postmortem.checks.conclusions import with_outcomes
from postmortem.report.privacy.redaction import redact
from postmortem.report.schema import Check, CheckedGpu, CheckedHost, Culprit
from tests.nccl_job import Job, write

RECORDINGS = Path(__file__).parents[1] / "recordings"


def planned(report):
    return {check.name: check for check in report.verdict.checks}


@pytest.fixture
def hang(tmp_path):
    return analyze(write(tmp_path, Job("hang").by_host()))


@pytest.fixture
def straggler():
    report = analyze(RECORDINGS.parents[1] / "sample_logs/cascade")
    report.verdict.culprits = [Culprit(rank=5, host="gpu02", gpu=1, bus_id="0000:28:00")]
    return report


def test_hang_in_which_no_rank_stands_out_prints_check_hosts(hang):
    checks = planned(hang)
    assert checks["hosts"].command.startswith("sbatch --wait --time=15 --nodelist=gpu01,gpu02 --nodes=2 --exclusive")
    assert checks["collective-replay"].arguments == ["--collective=ALLREDUCE", "--numel=4096", "--group-size=8"]
    assert checks["collective-replay"].command.endswith("--all-hosts'")


def test_probes_come_first_and_the_cascade_gets_the_missed_call(straggler):
    assert [(check.name, check.run_on) for check in straggler.verdict.checks] == [
        ("gpu-health", ["gpu02"]),
        ("job-replay", []),
        ("straggler", []),
    ]
    assert planned(straggler)["straggler"].arguments == ["--numel=2048"]


@pytest.mark.parametrize("name", ["host-stalls-2.7", "host-stalls-2.14"])
def test_replay_gets_a_size_that_a_group_of_the_job_had(name):
    sizes = {len(ranks) for ranks in json.loads((RECORDINGS / name / "case.json").read_text())["groups"].values()}
    arguments = planned(analyze(RECORDINGS / name / "logs"))["collective-replay"].arguments
    assert arguments[-1] in {f"--group-size={size}" for size in sizes}


def test_probe_is_not_run_on_a_host_other_than_the_suspect(tmp_path, run):
    screen = run("analyze", write(tmp_path, Job("oom").by_host()), "--confirm").stdout
    assert "gpu-memory: not-testable: it must run on gpu02" in screen
    assert "--nodelist=gpu02 " in screen


def gpu_health(outcome, tested, faulty=None, host="gpu02"):
    gpus = [CheckedGpu(index=n, bus_id=f"0000:{24 + 16 * n:02x}:00.0", faulty=n == faulty) for n in tested]
    return Check(name="gpu-health", outcome=outcome, detail="", device="cuda", host=host, gpus=gpus, gpus_on_host=4)


@pytest.mark.parametrize(
    ("check", "outcome", "action"),
    [
        (gpu_health("confirmed", range(4), faulty=1), "confirmed", "drain"),
        (gpu_health("confirmed", range(4), faulty=3), "confirmed", "investigate"),
        (gpu_health("confirmed", range(4), faulty=1, host="login"), "confirmed", "investigate"),
        (gpu_health("not-reproduced", range(4)), "not-reproduced", "investigate"),
        (gpu_health("not-reproduced", [1]), "not-reproduced", "investigate"),
        (gpu_health("not-reproduced", [0]), "not-testable", "investigate"),
    ],
)
def test_only_the_suspect_gpu_changes_the_verdict(straggler, check, outcome, action):
    verdict = with_outcomes(straggler, [check], ["gpu01", "gpu02"]).verdict
    assert (verdict.checks[0].outcome, verdict.action) == (outcome, action)


@pytest.mark.parametrize(("state", "hosts"), [("bad", ["gpu02"]), ("slow", [])])
def test_bad_host_becomes_the_culprit_of_a_hang_but_does_not_make_it_sure(hang, state, hosts):
    found = [CheckedHost(name="gpu01", state="passed", detail=""), CheckedHost(name="gpu02", state=state, detail="")]
    check = Check(name="hosts", outcome="confirmed", device="cuda", hosts=found, exclude=["gpu02"])
    verdict = with_outcomes(hang, [check], ["gpu01", "gpu02"]).verdict
    assert (verdict.culprit_hosts, verdict.confidence) == (hosts, hang.verdict.confidence)
    assert ("--exclude=gpu02" in verdict.steps[0]) == bool(hosts)


def test_redaction_replaces_a_compact_list_of_hosts(hang):
    hang.verdict.checks = [
        Check(name="hosts", command="sbatch --nodelist=tux[07-09] x[0]", run_on=["tux07", "tux08", "tux09"])
    ]
    assert redact(hang).verdict.checks[0].command == "sbatch --nodelist=host-[3-5] x[0]"
