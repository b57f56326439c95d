"""A bug of our own costs only the file or the rule in which it is met. The bugs here are planted."""

import shutil
import tarfile
from pathlib import Path

import pytest

import postmortem
from postmortem.ingest import intake
from postmortem.read import streams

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
