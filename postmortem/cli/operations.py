"""The commands for those who run a cluster. Each imports what it alone needs, so that `analyze` starts quickly."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from postmortem.cli.options import Causes, PlainFormat, TextOrJson
from postmortem.knowledge.load import load_knowledge


def epilog(
    exit_code: Annotated[int, typer.Option(help="The batch script's status, when called from it.")] = 0,
    site_folder: Annotated[Path | None, typer.Option(metavar="DIR", help="Also save the JSON report here.")] = None,
    kernel_log: Annotated[str | None, typer.Option(metavar="dmesg|FILE", help="Add the kernel's lines.")] = None,
    deadline: Annotated[float, typer.Option(metavar="SECONDS", help="Give up after this long.")] = 60,
    causes: Causes = None,
) -> None:
    """Write a report beside a failed SLURM job's output. Always exits 0."""
    from postmortem.slurm.epilog import Settings, run_epilog

    run_epilog(os.environ, Settings(deadline, exit_code, site_folder, kernel_log, causes or ()))


def history(folder: Annotated[Path, typer.Argument(metavar="DIR")], format_: PlainFormat = TextOrJson.text) -> None:
    """Sum up many jobs, and show which failures repeat.

    It reads saved JSON reports and plain logs, and counts by job, cause, week and host.
    """
    from postmortem.history.answers import history
    from postmortem.history.printing import print_history, print_json

    with history(folder) as answers:
        (print_json if format_ is TextOrJson.json else print_history)(answers, sys.stdout)


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on. There is no login.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="0 picks a free one.")] = 8000,
    max_megabytes: Annotated[int, typer.Option(min=1, help="The largest request.")] = 1000,
    max_waiting: Annotated[int, typer.Option(min=1, help="The most requests at a time.")] = 100,
    causes: Causes = None,
) -> None:
    """Start the web form, and print its address."""
    from postmortem.web import analyses, app, server

    load_knowledge(causes or ())  # a faulty cause is the operator's to fix now, not each user's to meet
    server.serve(app.create_app(analyses.Analyses(causes or (), max_waiting), max_megabytes), host, port)
