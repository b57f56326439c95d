"""The `postmortem` command: thin callers of the pipeline."""

import sys
from typing import Annotated, NoReturn

import typer

import postmortem
from postmortem.cli import watching
from postmortem.cli.streams import guard_streams
from postmortem.ingest.heap import without_collection
from postmortem.util.bugs import HOW_TO_REPORT, describe_bug
from postmortem.util.errors import PostmortemError
from postmortem.util.names import spelt_out


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"postmortem {postmortem.__version__}")
        raise typer.Exit


def _common_options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


def _app(*, only_watch: bool) -> typer.Typer:
    """`watch` stands in front of a job, which must neither wait for the rest to load nor fail if it cannot."""
    app = typer.Typer(
        help="Name the first cause, and the guilty rank, in the logs of a failed distributed PyTorch job.",
        callback=_common_options,
        add_completion=not only_watch,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    add_watch = app.command(context_settings={"allow_interspersed_args": False})
    if only_watch:
        add_watch(watching.watch)
        return app
    with without_collection(for_good=True):
        from postmortem.cli import analysis, checking, knowledge, operations, questions
    app.command()(analysis.analyze)
    app.command()(analysis.snapshot)
    add_watch(watching.watch)
    app.command()(questions.show)
    app.command()(questions.compare)
    app.command()(knowledge.causes)
    app.command()(knowledge.explain)
    app.command()(knowledge.schema)
    app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(checking.check)
    app.command()(analysis.extract)
    app.command()(operations.epilog)
    app.command()(operations.history)
    app.command()(operations.serve)
    return app


def main() -> None:
    command = next(iter(sys.argv[1:]), None)
    starts_a_job = command == "watch" and sys.argv[2:3] != ["--help"]
    if not starts_a_job:  # a job gets the streams as they are
        guard_streams(needs_stdout=command != "epilog")
    try:
        _run(only_watch=starts_a_job)
    except SystemExit:
        if command != "epilog":  # any other status, be it for a mistyped option, would drain the node
            raise


def _run(*, only_watch: bool) -> None:
    try:
        try:
            _app(only_watch=only_watch)(prog_name="postmortem")
        finally:
            print(end="", flush=True)  # while a full disk can still be told of
    except PostmortemError as error:
        _fail(str(error))
    except OSError as error:
        _fail(spelt_out(f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error)))
    except MemoryError:
        _fail("out of memory")
    except Exception as error:
        _fail(f"{describe_bug(error)} ended this command. {HOW_TO_REPORT}", status=1)


def _fail(message: str, status: int = 2) -> NoReturn:
    print(f"postmortem: {message}", file=sys.stderr)
    sys.exit(status)
