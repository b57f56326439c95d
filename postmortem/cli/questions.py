"""The commands for the questions that follow a report. Each imports what it alone needs."""

import json
import sys
from typing import Annotated

import typer

from postmortem import pipeline
from postmortem.cli.options import PlainFormat, TextOrJson
from postmortem.cli.progress import progress_line
from postmortem.ingest.heap import without_collection
from postmortem.read.files import STDIN
from postmortem.slurm.outputs import locate
from postmortem.util.errors import PostmortemError


def show(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="PATH...", help="Files, folders or archives; - for stdin.")
    ] = None,
    job: Annotated[
        str | None, typer.Option(metavar="ID", help="This job, and not the newest failure. Without PATH, ask SLURM.")
    ] = None,
    rank: Annotated[int | None, typer.Option(metavar="N", min=0, help="Only this global rank's last lines.")] = None,
    tail: Annotated[int, typer.Option(metavar="N", min=1, help="How many lines to show.")] = 40,
) -> None:
    """Print the lines of one rank, or of all.

    With --rank, that rank's last lines. Without it, all ranks' lines around the first failure.
    """
    from postmortem.show.render import print_view
    from postmortem.show.source import Source
    from postmortem.show.views import around_failure, of_rank

    if not paths and not job:
        raise PostmortemError("name the logs to read, or a SLURM job with --job")
    files, account = (paths, None) if paths else locate(job or "")
    names = list(map(str, files))
    with without_collection():
        loaded = _load(names, pipeline.Options(account=account))
        source = Source(names, loaded, loaded.choose(None if account else job))
        print_view(around_failure(source, tail) if rank is None else of_rank(source, rank, tail), sys.stdout)


def compare(
    before: Annotated[str, typer.Argument(metavar="BEFORE", help="The good run: a file, folder or archive.")],
    after: Annotated[str, typer.Argument(metavar="AFTER", help="The bad run.")],
    format_: PlainFormat = TextOrJson.text,
) -> None:
    """List what differs between a good run and a bad one."""
    from postmortem.compare.differences import compare_runs
    from postmortem.compare.render import print_comparison
    from postmortem.compare.run import read_run

    with without_collection():
        comparison = compare_runs(*(read_run(path, _load([path], pipeline.Options())) for path in (before, after)))
    if format_ is TextOrJson.json:
        print(json.dumps(comparison.as_json(), indent=2), flush=True)
    else:
        print_comparison(comparison, sys.stdout)


def _load(paths: list[str], options: pipeline.Options) -> pipeline.Loaded:
    from postmortem.read.again import keep_stdin

    if STDIN in paths:
        keep_stdin()
    with progress_line() as on_progress:
        return pipeline.load(paths, options, on_progress)
