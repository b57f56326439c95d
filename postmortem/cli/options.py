"""The options that several commands share."""

import shutil
import signal
import sys
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from postmortem import pipeline
from postmortem.checks.runner import DEADLINE, Runner


class TextOrJson(str, Enum):
    text = "text"
    json = "json"


Causes = Annotated[list[Path] | None, typer.Option("--causes", metavar="DIR", help="A folder of your own causes.")]
Python = Annotated[
    str | None,
    typer.Option("--python", metavar="EXE", envvar="POSTMORTEM_PYTHON", help="The job's Python, or its environment."),
]
PlainFormat = Annotated[TextOrJson, typer.Option("--format", help="How to write it.")]


def runner(python: str | None, deadline: float = DEADLINE) -> Runner:
    def announce(name: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\x1b[KRunning {name}…", file=sys.stderr)

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that a running check is ended with us
    return Runner(pipeline.analyze_text, python and _executable(python), deadline, announce)


def _executable(python: str) -> str:
    """A path that holds on other hosts too. Links stay, since a virtual environment's Python is one."""
    found = shutil.which(Path(python, "bin/python") if Path(python).is_dir() else python) or python
    return str(Path(found).absolute()) if "/" in str(found) else python
