"""A command can be pasted as it stands."""

import re
from pathlib import Path

import pytest

from postmortem import analyze, analyze_text
from postmortem.knowledge.cause import Step
from postmortem.knowledge.load import load_knowledge, shared_steps
from postmortem.report.render.commands import is_command
from tests.nccl_job import Job, traceback, write

SAMPLES = sorted(path for path in (Path(__file__).parents[2] / "sample_logs").iterdir() if path.is_dir())


def code_in(sentences):
    return [code for sentence in sentences for code in re.findall(r"`([^`]+)`", sentence)]


def commands_of(report):
    verdict = report.verdict
    return [*code_in(verdict.steps), *verdict.settings, *(check.command for check in verdict.checks)]


def cut(commands):
    return [command for command in commands if "…" in command or "..." in command]


def test_no_bundled_remedy_leaves_a_part_out():
    causes = load_knowledge(()).causes.values()
    own = [step for cause in causes for step in cause.steps if isinstance(step, Step)]
    shared = [step for steps in shared_steps().values() for step in steps]
    code = code_in(step.do for step in (*own, *shared))
    assert len(code) > 500
    assert cut(code) == []


@pytest.mark.parametrize(
    "code",
    [
        "dmesg -T | grep Xid",
        "pip install ninja",
        "nvidia-smi",
        "site-tool node --reset",
        "NCCL_DEBUG=INFO",
        "#SBATCH --requeue",
    ],
)
def test_command_is_known_as_one(code):
    assert is_command(code)


@pytest.mark.parametrize(
    "code",
    ["srun", "NCCL WARN", "not found", "if rank == 0", "drop_last=True", "--shm-size=8g", "env = {}", "ls /a/b…"],
)
def test_names_python_and_quoted_words_are_no_commands(code):
    assert not is_command(code)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_samples_commands_are_whole(sample):
    assert cut(commands_of(analyze(sample))) == []


def test_long_folder_stays_whole_in_a_command(tmp_path):
    folder = write(tmp_path / ("experiments-" * 15) / ("of-the-spring-" * 15), Job("straggler", size=64).by_host())
    commands = commands_of(analyze(folder))
    assert any(command.startswith(f"postmortem show {folder} ") for command in commands)
    assert cut(commands) == []


@pytest.mark.parametrize(("folders", "shown"), [(1, "/data/shards/a"), (60, "PATH")])
def test_value_that_was_shortened_becomes_a_placeholder(folders, shown):
    error = f"PermissionError: [Errno 13] Permission denied: '/data/{'shards/' * folders}a'"
    assert f"id; namei -l {shown}; findmnt -T {shown}" in commands_of(analyze_text(traceback(error, 0)))
