"""A standard stream that is full or closed."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[2] / "sample_logs"
COMMANDS = [
    "analyze straggler",
    "analyze straggler --format json --exit-code",
    "analyze straggler --format html",
    "show straggler",
    "compare healthy straggler",
    "history straggler",
    "causes --format json",
    "explain disk-full",
    "check",
    "--help",
]


def shell(line, **options):
    command = f"{shlex.quote(sys.executable)} -m postmortem {line}"
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run(command, shell=True, cwd=SAMPLES, text=True, timeout=120, check=False, **options)


def complaint(reason):
    return 2, f"postmortem: cannot write to stdout: {reason}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_full_disk(command):
    result = shell(f"{command} >/dev/full")
    assert (result.returncode, result.stderr) == complaint("No space left on device")


@pytest.mark.parametrize("command", ["analyze straggler", "explain disk-full", "--help"])
def test_closed_stdout_and_closed_pipe(command):
    result = shell(f"{command} >&-")
    assert (result.returncode, result.stderr) == complaint("Bad file descriptor")
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        result = shell(command, stdout=pipe)
    assert (result.returncode, result.stderr) == complaint("Broken pipe")


@pytest.mark.parametrize("command", ["analyze -", "analyze - --redact", "show -"])
def test_closed_stdin(command):
    result = shell(f"{command} <&-")
    assert (result.returncode, result.stderr) == (2, "postmortem: cannot read stdin: it is closed\n")


@pytest.mark.parametrize("stderr", ["2>&-", "2>/dev/full"])
def test_stream_that_is_not_needed_costs_nothing(stderr, tmp_path):
    assert shell(f"analyze straggler --output {tmp_path}/report <&- >&- {stderr}").returncode == 0
    assert (tmp_path / "report").read_text().startswith("cause[straggling-rank]")
    failed = shell(f"analyze nothing {stderr}")
    assert (failed.returncode, failed.stdout) == (2, "")


def test_report_leaves_whole_before_head_closes_the_pipe():
    result = shell("analyze cascade | head -1")
    assert (result.stdout.startswith("cause[straggling-rank]"), result.stderr) == (True, "")


@pytest.mark.parametrize("streams", ["<&- >&- 2>&-", ">/dev/full 2>&1"])
def test_epilog_and_watch_keep_their_statuses(streams, tmp_path):
    assert shell(f"epilog {streams}").returncode == 0
    assert shell(f"watch --output {tmp_path} -- sh -c 'exit 7' {streams}").returncode == 7
