"""A file's name may be any bytes, and stays text."""

import json
import os
import re
import shutil
import tarfile
from pathlib import Path

import pytest

from postmortem import PostmortemError, Report, analyze
from postmortem.pipeline import Options, load
from postmortem.report.render.formats import Format

SAMPLES = Path(__file__).parents[2] / "sample_logs"
NAME = os.fsdecode(b"caf\xe9\x1b[2J\n\xc2\x9b\xe2\x80\xaex")
SPELT = r"caf\xe9\x1b[2J\n\x9b\u202ex"
NO_TEXT = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202e]")


@pytest.fixture
def logs(tmp_path):
    (folder := tmp_path / NAME).mkdir()
    (folder / f"{NAME}.log").write_text("".join(path.read_text() for path in sorted(SAMPLES.glob("cascade/*"))))
    (folder / f"{NAME}.json").write_bytes(b"\1" * 100)
    return folder


def text_of(result):
    assert (result.returncode, result.stderr) == (0, "")
    assert not NO_TEXT.search(result.stdout)
    return result.stdout


@pytest.mark.parametrize("format_", [each.value for each in Format])
def test_every_format(format_, logs, run):
    text = text_of(run("analyze", logs, "--format", format_))
    assert "postmortem wrote this" in text if format_ == "script" else r"\xe9" in text


@pytest.mark.parametrize("redact", [False, True])
def test_report_in_python_goes_through_json(redact, logs):
    report = analyze(logs, redact=redact)
    assert Report.model_validate_json(report.model_dump_json()).verdict.culprit_ranks == [5]


def test_show_and_compare(logs, run):
    assert f"{SPELT}.log:" in text_of(run("show", logs))
    assert SPELT in text_of(run("compare", SAMPLES / "healthy", logs))
    assert json.loads(text_of(run("compare", logs, logs, "--format", "json")))["after"].endswith(SPELT)


def test_history(logs, run):
    assert "1 failure" in text_of(run("history", logs))
    answers = json.loads(text_of(run("history", logs, "--format", "json")))
    assert answers["jobs"][0]["id"].endswith(f"{SPELT}.log")
    assert answers["skipped"][0]["file"].endswith(f"{SPELT}.json")


def test_extract_and_archive(logs, tmp_path, run):
    text_of(run("extract", logs, "--output", tmp_path / "node.extract"))
    with tarfile.open(tmp_path / "logs.tar", "w") as archive:
        archive.add(logs, NAME)
    for packed in ("node.extract", "logs.tar"):
        report = Report.model_validate_json(analyze(tmp_path / packed).model_dump_json())
        assert report.verdict.evidence[0].file.endswith(f"{SPELT}/{SPELT}.log")


def test_job_is_chosen_by_the_name_that_the_report_gives(logs):
    shutil.copy(SAMPLES / "diverging-rank/train.log", logs / "other.log")
    report = analyze(logs)
    [other] = report.other_jobs
    [name] = (name for name in (other.id, report.job.id) if name.endswith(f"{SPELT}.log"))
    shown = [analyze(logs, job=job).verdict.culprit_ranks for job in (name, "other.log")]
    assert shown == [[5], [1]]


@pytest.mark.parametrize(
    "arguments", [["analyze"], ["history"], ["causes", "--causes"], ["analyze", SAMPLES / "healthy", "--output"]]
)
def test_error_message(arguments, tmp_path, run):
    result = run(*arguments, tmp_path / "missing" / NAME)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert SPELT in result.stderr


def test_error_in_python(tmp_path):
    with pytest.raises(PostmortemError, match=re.escape(SPELT)):
        analyze(tmp_path / NAME)


def test_rotated_log_is_still_joined(tmp_path):
    lines = (SAMPLES / "diverging-rank/train.log").read_text().splitlines(keepends=True)
    (tmp_path / f"{NAME}.log.1").write_text("".join(lines[:20]))
    (tmp_path / f"{NAME}.log").write_text("".join(lines[20:]))
    [job] = load([tmp_path], Options()).attempts
    assert [len(log.files) for log in job.logs] == [2]
