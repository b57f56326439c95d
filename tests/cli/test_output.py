"""`--output` never overwrites an input."""

import os
import resource
from itertools import chain

import pytest

from postmortem import analyze
from postmortem.report.render.formats import Format
from tests.nccl_job import Job, write


@pytest.fixture
def log(tmp_path):
    return (
        write(tmp_path / "logs", {"train.log": list(chain(*Job("cascade", size=16).by_host().values()))}) / "train.log"
    )


@pytest.mark.parametrize("command", ["analyze", "extract"])
@pytest.mark.parametrize("way", ["named", "in its folder", "symbolic link", "hard link", "stdin", "checkpoint"])
def test_input_is_not_overwritten(command, way, log, tmp_path, run):
    (tmp_path / "soft").symlink_to(log)
    (tmp_path / "hard").hardlink_to(log)
    (checkpoint := log.with_name("model.pt")).write_bytes(b"weights")
    given, output = {
        "named": (log, log),
        "in its folder": (log.parent, log),
        "symbolic link": (log.parent, tmp_path / "soft"),
        "hard link": (log, tmp_path / "hard"),
        "stdin": ("-", log),
        "checkpoint": (log.parent, checkpoint),
    }[way]
    before = output.read_bytes()
    with log.open() as stdin:
        result = run(command, given, "--output", output, stdin=stdin)
    assert (result.returncode, result.stderr.count("\n"), output.read_bytes()) == (2, 1, before)
    assert "--output would overwrite" in result.stderr


@pytest.mark.parametrize("format_", [each.value for each in Format])
def test_earlier_report_among_the_logs_is_replaced_and_not_read(format_, log, run):
    command = ["analyze", log.parent, "--format", format_, "--output", log.with_name("report")]
    assert [run(*command).returncode for _ in range(2)] == [0, 0]
    assert [each.reason for each in analyze(log.parent).inputs.skipped] == ["postmortem's own report"]


def test_earlier_report_on_many_files_is_known_too(tmp_path, run):
    logs = write(tmp_path / ("deep" * 50), Job("cascade", size=512).by_host())
    command = ["analyze", logs, "--format", "json", "--output", logs / "report.json"]
    assert [run(*command).returncode for _ in range(2)] == [0, 0]
    assert (logs / "report.json").read_text().index('"verdict"') > 8192


def test_earlier_extract_is_replaced_unless_it_is_the_input(log, run):
    extract = log.with_name("node.extract")
    assert [run("extract", log.parent, "--output", extract).returncode for _ in range(2)] == [0, 0]
    assert run("extract", extract, "--output", extract).returncode == 2
    assert run("analyze", log.parent, "--output", extract).returncode == 2
    assert analyze(extract).verdict.cause == "straggling-rank"


def test_file_that_is_no_input_is_overwritten(log, tmp_path, run):
    (output := tmp_path / "notes.txt").write_text("old")
    assert run("analyze", log, "--output", output).returncode == 0
    assert output.read_text().startswith("cause[straggling-rank]")


def test_extract_does_not_take_the_place_of_a_special_file(log, tmp_path, run):
    os.mkfifo(pipe := tmp_path / "pipe")
    assert (run("extract", log, "--output", pipe).returncode, pipe.is_fifo()) == (2, True)


@pytest.mark.parametrize("command", ["analyze", "extract"])
def test_output_without_room_gets_one_line(command, log, tmp_path, run):
    def leave_no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    result = run(command, log, "--output", tmp_path / "out", preexec_fn=leave_no_room, env=environment)
    assert (result.returncode, result.stderr) == (2, f"postmortem: cannot write {tmp_path / 'out'}: File too large\n")
