"""`--version`, completion and `explain`."""

import os
import re
from pathlib import Path
from typing import get_args

import pytest

import postmortem
from postmortem.cli.knowledge import explain
from postmortem.knowledge.load import load_knowledge
from postmortem.knowledge.no_failure import NoFailure


def test_version_is_that_of_the_project(run):
    stated = re.search(r'^version = "(.+)"', (Path(__file__).parents[2] / "pyproject.toml").read_text(), re.M)[1]
    assert (run("--version").stdout, postmortem.__version__) == (f"postmortem {stated}\n", stated)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ana", ["analyze"]),
        ("analyze --red", ["--redact"]),
        ("watch --st", ["--stall"]),
        ("explain still-r", ["still-running"]),
        ("explain gpu-out-of-m", ["gpu-out-of-memory"]),
        ("check disk", ["disk-space"]),
    ],
)
def test_completion(typed, offered, run):
    bash = {"COMP_WORDS": f"postmortem {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert run(env=os.environ | bash | {"_POSTMORTEM_COMPLETE": "complete_bash"}).stdout.split() == offered


def test_explain_knows_every_id_that_a_verdict_can_have(capsys):
    """A verdict is built from a cause or from a NoFailure, and mypy holds it to that."""
    for name in [*load_knowledge().causes, *get_args(NoFailure)]:
        explain(name)
        assert capsys.readouterr().out.startswith(f"{name}: ")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("finshed", "finished"), ("GPU_OUT_OF_MEMORY", "gpu-out-of-memory"), ("no failure shown", "no-failure-shown")],
)
def test_explain_suggests_the_nearest_id_first(typed, meant):
    with pytest.raises(postmortem.PostmortemError, match=f"did you mean {meant}[ ?]"):
        explain(typed)
