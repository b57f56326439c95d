"""A bug of our own costs only the file or the rule in which it is met. The bugs here are planted."""

import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

import postmortem
from postmortem import pipeline
from postmortem.ingest import intake
from postmortem.read import streams
from postmortem.rules import table

SAMPLES = Path(__file__).parents[1] / "sample_logs"
BYSTANDER = "train-gpu04.log"


@pytest.fixture(autouse=True)
def as_for_a_user(monkeypatch):
    monkeypatch.delenv("POSTMORTEM_TRACEBACK")


@pytest.fixture
def logs(tmp_path):
    return shutil.copytree(SAMPLES / "out-of-memory", tmp_path / "logs")


def plant(monkeypatch, module, function, file=BYSTANDER):
    """`function` takes a file's name first, or something that has one."""
    sound = getattr(module, function)

    def buggy(first, *arguments, **options):
        if getattr(first, "name", first).endswith(file):
            raise KeyError("words from a log")
        return sound(first, *arguments, **options)

    monkeypatch.setattr(module, function, buggy)


@pytest.mark.parametrize("stage", [(streams, "layout_of"), (intake, "pick_windows"), (intake, "normalise")])
@pytest.mark.parametrize("task", [intake._TASK, 600_000], ids=["one task", "several"])
def test_bug_in_one_file_costs_that_file(logs, monkeypatch, stage, task):
    monkeypatch.setattr(intake, "_TASK", task)
    plant(monkeypatch, *stage)
    report = postmortem.analyze(logs)
    assert (report.verdict.category, report.inputs.files) == ("gpu-memory", 3)
    [lost] = report.inputs.skipped
    assert lost.file.endswith(BYSTANDER) and lost.reason.startswith("a bug in postmortem (KeyError at ")
    assert "words from a log" not in report.model_dump_json()


def test_bug_in_one_member_leaves_the_rest_of_the_archive(logs, tmp_path, monkeypatch):
    with tarfile.open(tmp_path / "logs.tar", "w") as archive:
        archive.add(logs, "logs")
    plant(monkeypatch, intake, "normalise", "train-gpu01.log")
    assert postmortem.analyze(tmp_path / "logs.tar").inputs.files == 3


def test_bug_in_one_range_leaves_the_rest_of_a_large_file(tmp_path, monkeypatch):
    (tmp_path / "a.log").write_text("loading shard\n" * 20_000 + "OSError: [Errno 28] No space left on device\n")
    monkeypatch.setattr(intake, "_TASK", 100_000)
    sound = intake.read_range
    monkeypatch.setattr(intake, "read_range", lambda part: sound(part) if part.start else 1 / 0)
    report = postmortem.analyze(tmp_path)
    assert report.verdict.category == "storage"
    assert any("a bug in postmortem (ZeroDivisionError" in warning for warning in report.inputs.warnings)


def test_bug_is_raised_on_request(logs, monkeypatch):
    monkeypatch.setenv("POSTMORTEM_TRACEBACK", "1")
    plant(monkeypatch, intake, "normalise")
    with pytest.raises(KeyError):
        postmortem.analyze(logs)


def break_rule(monkeypatch, name):
    def buggy(attempt):
        raise IndexError

    buggy.__name__ = name
    for question, rules in table.RULES.items():
        monkeypatch.setitem(table.RULES, question, tuple(buggy if rule.__name__ == name else rule for rule in rules))


def test_verdict_without_a_file_is_not_sure_and_says_how_to_report(logs, monkeypatch):
    assert postmortem.analyze(logs).verdict.confidence == "high"
    plant(monkeypatch, intake, "normalise")
    report = postmortem.analyze(logs)
    assert report.verdict.confidence == "medium"
    assert any("A bug in postmortem" in sentence for sentence in report.verdict.reasoning)
    assert "postmortem --version" in report.inputs.warnings[0]


def test_bug_met_by_an_extract_lowers_the_later_verdict(logs, tmp_path, monkeypatch):
    with monkeypatch.context() as on_the_node:
        plant(on_the_node, intake, "pick_windows")
        pipeline.extract([logs], slice(None), tmp_path / "node.extract", (), "node", "")
    assert postmortem.analyze(tmp_path / "node.extract").verdict.confidence == "medium"


def test_bug_in_one_rule_leaves_the_next_to_answer(monkeypatch):
    break_rule(monkeypatch, "held_up")
    report = postmortem.analyze(SAMPLES / "cascade")
    verdict = report.verdict
    assert (verdict.cause, verdict.culprit_ranks, verdict.confidence) == ("straggling-rank", [5], "medium")
    assert report.inputs.warnings[0].startswith("Skipped the rule `held_up`: a bug in postmortem (IndexError at rules/")


def test_no_failure_is_only_a_lead_after_a_bug(monkeypatch):
    break_rule(monkeypatch, "deaths")
    verdict = postmortem.analyze(SAMPLES / "healthy").verdict
    assert (verdict.cause, verdict.confidence) == ("finished", "low")
    assert "A bug in postmortem" in verdict.reasoning[-1]


def run_with_a_bug(module, function, *arguments):
    program = f"import {module} as m, postmortem.cli as cli; m.{function} = lambda *_, **__: 1 / 0; cli.main()"
    return subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True, check=False)


def test_bug_that_many_files_meet_is_told_once_on_stderr(logs):
    result = run_with_a_bug("postmortem.ingest.intake", "normalise", "analyze", logs)
    told, ending = result.stderr.splitlines()
    assert "ZeroDivisionError" in told and "Please report it" in told
    assert result.returncode == 2 and "no log to read" in ending


def test_bug_elsewhere_ends_the_command_in_one_line(logs):
    result = run_with_a_bug("postmortem.pipeline", "build_report", "analyze", logs)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "a bug in postmortem (ZeroDivisionError at pipeline.py:" in line and "Please report it" in line
