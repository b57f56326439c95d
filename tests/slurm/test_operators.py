"""The epilog without SLURM's commands, sacct, extracts and history."""

import gzip
import json
import os
import shutil
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from postmortem import analyze
from postmortem.pipeline import Options, analyze_paths
from postmortem.slurm import kernel_log, records
from postmortem.slurm.outputs import locate, output_files
from tests.nccl_job import OUT_OF_MEMORY, STALL, Job, traceback, write

ROOT = Path(__file__).parents[2]
OOM = traceback(OUT_OF_MEMORY, 1)


@pytest.fixture
def no_slurm(monkeypatch, tmp_path):
    monkeypatch.setattr(records, "SEARCH_PATH", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("pattern", "files", "found"),
    [
        (None, ["slurm-42.out", "slurm-420.out", "slurm-41_42.out"], ["slurm-42.out"]),
        (None, ["slurm-40_2.out"], ["slurm-40_2.out"]),
        (None, ["slurm-40_1.out", "slurm-40_2.out"], []),
        ("%x-%4j-%N.out", ["a-0042-n1.out", "a-0042-n2.out", "a-0041-n1.out"], ["a-0042-n1.out", "a-0042-n2.out"]),
        ("[x]%%.log", ["[x]%.log", "x%.log"], ["[x]%.log"]),
    ],
)
def test_output_files_without_scontrol(pattern, files, found, tmp_path, no_slurm):
    write(tmp_path, dict.fromkeys(files, OOM))
    environment = {"SLURM_JOB_ID": "42", "SLURM_JOB_WORK_DIR": str(tmp_path)} | (
        {"SLURM_JOB_STDOUT": pattern} if pattern else {}
    )
    assert [file.name for file in output_files(records.from_epilog(environment, 0))] == found


SACCT = """#!{python}
import sys
rows = {rows!r}
asked = sys.argv[-1].split(",")
if unknown := set(asked) - set(rows[0]):
    sys.exit(f"sacct: error: Invalid field requested: {{unknown}}")
for row in rows:
    print("|".join(row[name] for name in asked))
"""


def stand_in_for_sacct(folder, *rows):
    usual = {
        "JobIDRaw": "42", "JobID": "42", "State": "FAILED", "ExitCode": "1:0", "NodeList": "gpu[01-02]",
        "User": "someone", "AllocTRES": "cpu=8,gres/gpu=8", "Start": "2026-05-04T08:00:00",
        "End": "2026-05-04T09:30:00", "WorkDir": f"{folder}/run", "JobName": "sft",
    }  # fmt: skip
    write(folder, {"sacct": SACCT.format(python=sys.executable, rows=[usual | row for row in rows])})
    (folder / "sacct").chmod(0o755)


def test_old_job_is_found_through_an_old_sacct(tmp_path, no_slurm):
    stand_in_for_sacct(tmp_path, {"State": "OUT_OF_MEMORY", "ExitCode": "0:125"})
    write(tmp_path, {"run/logs/sft-42.log": "step 1 loss 2.3"})
    command = [sys.executable, "-m", "postmortem", "analyze", "--job", "42", "--format", "json"]
    report = json.loads(subprocess.check_output(command))
    assert (report["verdict"]["category"], report["job"]["gpu_hours"]) == ("host-memory", 12)


def test_recent_sacct_knows_the_output_unless_a_later_job_took_its_name(tmp_path, no_slurm):
    stand_in_for_sacct(tmp_path, {"StdOut": f"{tmp_path}/elsewhere/%x.out", "StdErr": "errors.txt"})
    write(tmp_path, {"elsewhere/sft.out": OOM, "run/errors.txt": OOM})
    ended = datetime(2026, 5, 4, 9, 30).timestamp()
    os.utime(tmp_path / "elsewhere/sft.out", (ended, ended))
    os.utime(tmp_path / "run/errors.txt", (ended, ended + 86_400))
    assert locate("42")[0] == [tmp_path / "elsewhere/sft.out"]


@pytest.mark.parametrize("job", ["42", "42+1", "43"])
def test_any_component_stands_for_its_heterogeneous_job(job, tmp_path, no_slurm):
    first = {"JobID": "42+0", "State": "COMPLETED", "ExitCode": "0:0"}
    stand_in_for_sacct(tmp_path, first, {"JobID": "42+1", "JobIDRaw": "43", "NodeList": "cpu07"})
    write(tmp_path, dict.fromkeys(["run/slurm-42.out", "run/task-43.log", "run/slurm-44.out"], OOM))
    files, account = locate(job)
    assert [file.name for file in files] == ["slurm-42.out", "task-43.log"]
    assert (account.id, account.state, account.nodes, account.gpus) == ("42", "FAILED", ("gpu01", "gpu02", "cpu07"), 16)


def test_cgroup_may_be_named_by_the_sluid(tmp_path, no_slurm):
    account = records.from_epilog({"SLURM_JOB_ID": "42", "SLURM_JOB_SLUID": "s8FJ2K0QW3T100"}, 1).account
    kill = f"{datetime.now():%b %e %T} gpu01 kernel: oom-kill:constraint=CONSTRAINT_MEMCG,task_memcg=/slurmstepd.scope/{{}}/step_0,task=a,pid=7,uid=1"
    write(tmp_path, {"kern.log": [kill.format("s8FJ2K0QW3T200"), kill.format("s8FJ2K0QW3T100")]})
    kept = kernel_log.during(account, str(tmp_path / "kern.log"))
    assert kept == kill.format("s8FJ2K0QW3T100")
    options = Options(account=account, texts={"kernel": kept, "out": "step 1 loss 2.3"})
    assert analyze_paths([], options).verdict.category == "host-memory"


def test_forgotten_job_is_found_by_its_files_name(tmp_path, no_slurm):
    write(tmp_path, {"slurm-42.out": OOM, "slurm-43.out": OOM})
    assert [file.name for file in locate("42")[0]] == ["slurm-42.out"]


def test_output_does_not_overwrite_a_log_that_the_job_id_finds(tmp_path, run):
    write(tmp_path, {"slurm-424242.out": OOM})
    result = run("analyze", "--job", "424242", "--output", "slurm-424242.out", cwd=tmp_path)
    assert (result.returncode, (tmp_path / "slurm-424242.out").read_text()) == (2, OOM)
    assert "would overwrite" in result.stderr


@pytest.mark.parametrize("arguments", [[], ["--no-such-flag"]])
def test_epilog_exits_0_whatever_is_wrong(arguments, run):
    result = run("epilog", *arguments, env={})
    assert result.returncode == 0
    assert result.stderr


def test_epilog_outside_a_job_says_where_to_run_it(run):
    assert "no report: run this as SLURM's Epilog" in run("epilog", env={}).stderr


def test_wrapper_exits_0_even_without_postmortem(tmp_path):
    wrapper = tmp_path / "postmortem-epilog"
    wrapper.write_text((ROOT / "slurm/postmortem-epilog").read_text().replace("/var/log", str(tmp_path)))
    assert subprocess.run(["/bin/sh", wrapper], env={}, check=False).returncode == 0
    assert "postmortem" in (tmp_path / "postmortem-epilog.log").read_text()


def test_extracts_give_the_same_verdict_and_citations(tmp_path, run):
    files = Job("cascade", size=16).by_host()
    for lines in files.values():
        lines[12:12] = [f"step {step} loss 2.{step} lr 0.0003 tokens/s 48211" for step in range(60_000)]
    logs = write(tmp_path / "logs", files)
    for task in range(2):
        environment = os.environ | {"SLURM_PROCID": str(task), "SLURM_STEP_NUM_TASKS": "2"}
        run("extract", logs, "--share", "--output", tmp_path / "%t.extract", env=environment)
    extracts = list(tmp_path.glob("*.extract"))
    report = analyze(extracts)
    assert report.verdict == analyze(logs).verdict
    assert {point.position // 1000 for point in report.curve.points} >= set(range(60))
    assert sum(path.stat().st_size for path in extracts) < 0.03 * sum(path.stat().st_size for path in logs.iterdir())


def test_one_path_on_two_nodes(tmp_path, run):
    for node, lines in enumerate(Job("oom").by_host().values()):
        write(tmp_path, {"local/train.log": lines})
        run(
            "extract",
            tmp_path / "local",
            "--output",
            tmp_path / "%N.extract",
            env=os.environ | {"SLURMD_NODENAME": f"n{node}"},
        )
    report = analyze(tmp_path.glob("*.extract"))
    assert (report.verdict.evidence[0].file, report.other_jobs) == (f"n1:{tmp_path}/local/train.log", [])


def test_stored_extract_of_version_1():
    assert analyze(ROOT / "tests/stored/extract-1.gz").verdict.culprit_ranks == [5]


@pytest.mark.parametrize(
    ("text", "reason"), [('{"postmortem_extract":2,"x":1}', "newer"), ('{"postmortem_extract":1,"ho', "cut")]
)
def test_unreadable_extract_hides_no_other(text, reason, tmp_path):
    shutil.copy(ROOT / "tests/stored/extract-1.gz", tmp_path)
    (tmp_path / "bad").write_bytes(gzip.compress(text.encode()))
    assert reason in analyze(tmp_path).inputs.skipped[0].reason


def test_history(tmp_path, run):
    for n, fault in enumerate(["oom", "oom", "straggler", "hang", "healthy"]):
        job = Job(fault, job_id=7301 + n, culprit=5 if n < 2 else 1, stall=STALL + timedelta(days=4 * n))
        report = analyze(write(tmp_path / str(n), job.by_host()))
        report.job.gpu_hours = 10.0 if n < 3 else None
        write(tmp_path, dict.fromkeys([f"saved/{n}.json", f"saved/copy/{n}.json"], report.model_dump_json()))
    write(tmp_path, {"saved/cut.json": '{"schema_version": 1, "job'})
    answers = json.loads(run("history", tmp_path / "saved", "--format", "json").stdout)
    assert (answers["reports"], answers["failures"], answers["gpu_hours"]) == (5, 4, 30)
    assert answers["by_cause"][0] == {
        "cause": "gpu-out-of-memory",
        "category": "gpu-memory",
        "failures": 2,
        "gpu_hours": 20,
    }
    assert [(row["week"], row["failures"]) for row in answers["by_week"]] == [("2026-W20", 2), ("2026-W19", 2)]
    assert [row["cause"] for row in answers["recurring"]] == ["gpu-out-of-memory"]
    assert answers["hosts"][0] == {"host": "gpu02", "blamed": 2, "as_hardware": 0, "failed_jobs": 4}
    assert (answers["gpus"][0]["gpu"], answers["gpus"][0]["blamed"]) == ("0000:2a:00", 2)
    assert "cut.json" in run("history", tmp_path / "saved").stdout


def test_history_of_healthy_jobs(tmp_path, run):
    run("analyze", ROOT / "sample_logs/healthy", "--format", "json", "--output", tmp_path / "a.json")
    assert run("history", tmp_path).stdout == "0 failures in 1 reports.\n"
