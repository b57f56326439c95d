"""The commands for a job that still runs. Each imports what it alone needs, so that `analyze` starts quickly."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from postmortem.report.render.formats import Format, write_report
from postmortem.util.errors import PostmortemError


def snapshot(
    output: Annotated[Path, typer.Option(metavar="DIR", help="Leave the evidence and report.json here.")],
    pid: Annotated[
        int | None, typer.Option("--pid", metavar="PID", min=1, help="The launcher, or any ancestor of the ranks.")
    ] = None,
    job: Annotated[str | None, typer.Option(metavar="ID", help="A SLURM job: look at all its nodes.")] = None,
    format_: Annotated[Format, typer.Option("--format", help="How to print the report.")] = Format.text,
) -> None:
    """Diagnose a job while it hangs, from its stacks and its logs. The job runs on."""
    if (pid is None) == (job is None):
        raise PostmortemError("name the job with either --pid or --job")
    _need_linux()
    from postmortem.live.snapshot import snapshot

    write_report(snapshot(output, pid=pid, job=job), format_, sys.stdout)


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
    _need_linux()
    from postmortem.live.monitor import Settings
    from postmortem.live.watch import watch

    watch(command, Settings(stall, output, kill))


def _need_linux() -> None:
    if sys.platform != "linux":
        raise PostmortemError("looking at a running job takes Linux")
