"""The command that stands in front of a job. It imports little, so that the job starts at once."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from postmortem.live.settings import Settings
from postmortem.util.errors import PostmortemError


def watch(
    command: Annotated[list[str], typer.Argument(metavar="-- COMMAND...", help="Such as torchrun or srun.")],
    stall: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", min=1, help="Look after so long without progress; by default, by the pace."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="DIR", help="For the evidence; by default, postmortem-<job id or time>.")
    ] = None,
    kill: Annotated[bool, typer.Option("--kill", help="End a hung job after its snapshot.")] = False,
) -> None:
    """Run a command, and report when it hangs or fails. Exits as the command does."""
    need_linux()
    from postmortem.live.watch import watch

    watch(command, Settings(stall, output, kill))


def need_linux() -> None:
    if sys.platform != "linux":
        raise PostmortemError("looking at a running job takes Linux")
