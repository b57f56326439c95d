"""The command, as people and scripts use it."""

import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from postmortem import analyze, analyze_text
from tests.nccl_job import OUT_OF_MEMORY, Job, traceback, write

ROOT = Path(__file__).parents[2]
SITE_CAUSE = """
title: The scratch file system is not mounted
category: storage
action: drain
match:
  - text: scratch is not mounted
    pattern: at (?P<path>/\\w+)
summary: "{who} cannot see {path}"
why: The node came up without it.
"""


def test_json_goes_alone_to_stdout(run):
    result = run("analyze", "-", "--format", "json", input=traceback(OUT_OF_MEMORY, 5))
    report = json.loads(result.stdout)
    assert (result.returncode, result.stderr, report["schema_version"]) == (0, "", 1)
    assert {"id", "ended", "last_step", "last_checkpoint"} <= report["job"].keys()
    assert (
        report["verdict"]["evidence"][0].items()
        >= {"file": "<stdin>", "line": 8, "text": f"[rank5]: {OUT_OF_MEMORY}"}.items()
    )


def test_screen_does_not_grow_with_the_job(tmp_path, run):
    screens = [run("analyze", write(tmp_path / str(n), Job("cascade", size=n).by_host())).stdout for n in (16, 1024)]
    assert screens[1].count("\n") <= screens[0].count("\n") + 3
    assert re.search(r"4,6-7 +waiting in ALLREDUCE #38784", screens[1])
    assert re.search(r"\n  5 +silent", screens[1])


@pytest.mark.parametrize("format_", ["text", "markdown"])
def test_log_text_stays_text(format_, run):
    hostile = "[bold]x[/] \x1b]0;title\x07\x1b[2J ``` <img src=x> @team"
    output = run("analyze", "-", "--format", format_, input=traceback(f"KeyError: {hostile}", 5)).stdout
    assert "\x1b" not in output
    assert "[rank5]: KeyError: [bold]x[/]" in output
    if format_ == "markdown":
        outside_code = re.sub(r"^(`{3,})text\n.*?\n\1$", "", output, flags=re.S | re.M)
        assert not re.search(r"(?<!\\)(<img|@team)", outside_code)


def test_unwritable_output_is_named(tmp_path, run):
    result = run("analyze", "-", "--output", tmp_path / "no" / "report.txt", input="step 1 loss 2.0")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "cannot write" in result.stderr


def test_causes_and_explain(run):
    records = {record["id"]: record for record in json.loads(run("causes", "--format", "json").stdout)}
    assert {"category", "title", "checks"} <= records["gpu-out-of-memory"].keys()
    assert "gpu-out-of-memory" in run("causes").stdout
    assert "activation checkpointing" in run("explain", "gpu-out-of-memory").stdout
    assert "did you mean gpu-out-of-memory" in run("explain", "gpu-out-of-memroy").stderr


@pytest.mark.parametrize("name", ["scratch-not-mounted", "disk-full"], ids=["added", "overridden"])
def test_site_cause(name, tmp_path, monkeypatch):
    write(
        tmp_path,
        {f"causes/{name}/cause.yaml": SITE_CAUSE, "job.log": traceback("OSError: scratch is not mounted at /scr", 3)},
    )
    assert analyze(tmp_path / "job.log", causes=[tmp_path / "causes"]).verdict.summary == "Rank 3 cannot see /scr."
    monkeypatch.setenv("POSTMORTEM_CAUSES", str(tmp_path / "causes"))
    assert analyze(tmp_path / "job.log").verdict.cause == name


@pytest.mark.parametrize("kind", [str, Path])
def test_one_folder_of_causes_needs_no_list(kind, tmp_path):
    log = traceback("OSError: scratch is not mounted at /scr", 3)
    write(tmp_path, {"causes/scratch/cause.yaml": SITE_CAUSE, "job.log": log})
    causes = kind(tmp_path / "causes")
    assert analyze(kind(tmp_path / "job.log"), causes=causes).verdict.cause == "scratch"
    assert analyze_text(log, causes=causes).verdict.cause == "scratch"


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("storage", "disks", "category"),
        ("why:", "wyh:", "why"),
        ("\\w+)", "\\w+", "match.0.pattern"),
        ("{path}", "{folder}", "summary"),
        ("text: scratch is not mounted", "finding: gremlin", "match.0"),
        ("action: drain", "action: drain\nexplains: [nothing]", "explains"),
        ("title: The", "title: [The", "line 2"),
    ],
)
def test_faulty_cause_names_file_and_field(right, wrong, named, tmp_path, run):
    write(tmp_path, {"scratch/cause.yaml": SITE_CAUSE.replace(right, wrong)})
    result = run("causes", "--causes", tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "scratch/cause.yaml" in result.stderr
    assert named in result.stderr


@pytest.mark.parametrize(
    ("sample", "cause", "ranks"),
    [
        ("straggler", "straggling-rank", [2]),
        ("diverging-rank", "mismatched-collective", [1]),
        ("out-of-memory", "gpu-out-of-memory", [5]),
        ("cascade", "straggling-rank", [5]),
        ("healthy", "finished", []),
    ],
)
def test_sample(sample, cause, ranks):
    verdict = analyze(ROOT / "sample_logs" / sample).verdict
    assert (verdict.cause, verdict.culprit_ranks) == (cause, ranks)


def test_wheel_works_alone_and_without_torch(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    program = (
        "import sys; sys.modules['torch'] = None; import postmortem;"
        "print(postmortem.__file__, postmortem.analyze(sys.argv[1]).verdict.cause)"
    )
    command = [sys.executable, "-c", program, ROOT / "sample_logs/out-of-memory"]
    output = subprocess.run(command, cwd=tmp_path / "site", check=True, capture_output=True, text=True).stdout
    assert output.split() == [str(tmp_path / "site/postmortem/__init__.py"), "gpu-out-of-memory"]


@pytest.mark.parametrize(
    ("cause", "code"),
    [("none/leaked-semaphores", 0), ("scheduler/preempted", 10), ("numerics/loss-stays-nan", 12), ("straggler/straggling-rank", 13)],
)  # fmt: skip
def test_exit_code_follows_the_action_only_on_request(cause, code, run):
    log = ROOT / "postmortem/causes" / cause / "fires.log"
    assert (run("analyze", log, "--exit-code").returncode, run("analyze", log).returncode) == (code, 0)


def test_exit_code_for_a_machine_to_drain(run):
    log = "gpu07:7:7 [0] NCCL WARN Cuda failure 'uncorrectable ECC error encountered'\n"
    assert run("analyze", "-", "--exit-code", input=log).returncode == 11


def test_brief_is_a_few_plain_lines(run):
    summary, tags, quotation, step = run(
        "analyze", ROOT / "sample_logs/cascade", "--format", "brief"
    ).stdout.splitlines()
    assert summary.startswith("Rank 5 (gpu02) never joined")
    assert tags == "straggling-rank, high confidence, action: investigate"
    assert "train-gpu02.log:27: " in quotation
    assert step.startswith("Next: ")
