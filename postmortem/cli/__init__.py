"""The `postmortem` command: thin callers of the pipeline."""

import sys

import typer

from postmortem.cli import watching
from postmortem.ingest.heap import without_collection
from postmortem.util.errors import PostmortemError


def _app(*, only_watch: bool) -> typer.Typer:
    """`watch` stands in front of a job, which must neither wait for the rest to load nor fail if it cannot."""
    app = typer.Typer(
        help="Name the first cause, and the guilty rank, in the logs of a failed distributed PyTorch job.",
        callback=lambda: None,
        add_completion=False,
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
    app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(checking.check)
    app.command()(analysis.extract)
    app.command()(operations.epilog)
    app.command()(operations.history)
    app.command()(operations.serve)
    return app


def main() -> None:
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    try:
        _app(only_watch=sys.argv[1:2] == ["watch"])(prog_name="postmortem")
    except PostmortemError as error:
        print(f"postmortem: {error}", file=sys.stderr)
        sys.exit(2)
    except SystemExit:
        if sys.argv[1:2] != ["epilog"]:  # any other status, be it for a mistyped option, would drain the node
            raise
