"""What repeated failures have in common, over plain synthetic logs."""

import json
import tracemalloc
from datetime import timedelta

import pytest

from postmortem import analyze
from postmortem.history.answers import history
from postmortem.history.printing import print_json
from tests.nccl_job import traceback, write
from tests.steps import START, steps, text

NCCL = "{}:7{}:7 [0] NCCL INFO comm 0x1 rank {} nranks 2 cudaDev 0 busId 1a000 - Init COMPLETE"


def jobs(folder, runs):
    """Each run is its last step, its pace, and the host of its failing rank."""
    for n, (last, pace, host) in enumerate(runs):
        start = [NCCL.format("gpu00", 0, 0), NCCL.format(host, 1, 1)]
        trained = steps(range(1, last + 1), pace=pace, start=START + timedelta(days=n))
        write(folder, {f"slurm-{4100 + n}.out": text(start, trained, traceback("KeyError: 'label'", 1))})
    return folder


@pytest.mark.parametrize(
    ("runs", "kind"),
    [
        ([(90, 2, "gpu01"), (90, 3, "gpu02"), (90, 5, "gpu03")], "same-step"),
        ([(90, 2, "gpu01"), (40, 3, "gpu01"), (170, 5, "gpu01")], "same-host"),
        ([(300, 2, "gpu01"), (200, 3, "gpu02"), (120, 5, "gpu03")], "same-time"),
        ([(90, 2, "gpu01"), (40, 3, "gpu02"), (170, 5, "gpu03")], None),
    ],
)
def test_history_and_analyze_name_the_pattern(runs, kind, tmp_path, run):
    answers = json.loads(run("history", jobs(tmp_path, runs), "--format", "json").stdout)
    pattern = analyze(tmp_path).pattern
    assert [job["id"] for job in answers["jobs"]] == ["4102", "4101", "4100"]
    assert [(each["kind"], each["jobs"]) for each in answers["patterns"]] == [(kind, ["4100", "4101", "4102"])] * bool(
        kind
    )
    assert (pattern and pattern.kind) == kind


def test_job_with_a_saved_report_counts_once_and_other_text_not_at_all(tmp_path, run):
    jobs(tmp_path, [(90, 2, "gpu01"), (90, 3, "gpu02")])
    write(tmp_path, {"notes.txt": "try again", "a.json": analyze(tmp_path / "slurm-4100.out").model_dump_json()})
    output = run("history", tmp_path).stdout
    assert output.startswith("2 failures in 2 reports.")
    assert "twice at the same step (step 90)" in output


def test_reports_of_the_first_release_show_a_pattern_too(tmp_path, run, request):
    stored = json.loads((request.config.rootpath / "tests/stored/report-1.json").read_text())
    for job in "12":
        stored["job"] |= {"id": job, "last_step": 77}
        write(tmp_path, {f"{job}.json": json.dumps(stored)})
    assert "at the same step (step 77)" in run("history", tmp_path).stdout


def test_redaction_reaches_the_hosts_of_other_jobs(tmp_path):
    jobs(tmp_path, [(90, 2, "secret-a"), (40, 3, "secret-b")])
    assert "secret" not in analyze(tmp_path, redact=True).model_dump_json()


def test_stand_ins_of_redacted_reports_are_not_taken_for_one_host(tmp_path, run):
    logs = jobs(tmp_path / "logs", [(90, 2, "gpu01"), (40, 3, "gpu02"), (170, 5, "gpu03")])
    write(
        tmp_path / "saved", {f"{log.stem}.json": analyze(log, redact=True).model_dump_json() for log in logs.iterdir()}
    )
    answers = json.loads(run("history", tmp_path / "saved", "--format", "json").stdout)
    assert (answers["patterns"], answers["jobs"][0]["hosts"]) == ([], ["host-2 of slurm-4102.json"])


def test_memory_does_not_follow_the_number_of_reports(tmp_path, request):
    stored = json.loads((request.config.rootpath / "tests/stored/report-1.json").read_text())

    def peak(count):
        for job in range(count):
            stored["job"] |= {"id": str(job), "nodes": [f"gpu{n}" for n in range(32)]}
            write(tmp_path / "saved", {f"{job}.json": json.dumps(stored)})
        tracemalloc.start()
        try:
            with history(tmp_path / "saved") as answers, (tmp_path / "answers").open("w") as file:
                print_json(answers, file)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)  # loads the causes
    few, many = peak(50), min(peak(550), peak(550))  # now and then Python rebuilds its table of interned names
    assert (many - few) / 500 < 500
    assert len(json.loads((tmp_path / "answers").read_text())["jobs"]) == 550


def test_json_is_laid_out_as_the_standard_library_does(tmp_path, run):
    output = run("history", jobs(tmp_path, [(90, 2, "gpu01"), (90, 3, "gpu02")]), "--format", "json").stdout
    assert output == json.dumps(json.loads(output), indent=2) + "\n"


def test_code_beside_the_logs_is_not_read(tmp_path, run):
    failed = traceback("KeyError: 'label'", 1)
    write(jobs(tmp_path, [(90, 2, "gpu01")]), {"test_errors.py": failed, ".venv/slurm-9.out": failed})
    assert run("history", tmp_path).stdout.startswith("1 failures in 1 reports.")
