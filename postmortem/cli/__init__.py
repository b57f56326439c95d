"""The `postmortem` command: thin callers of the pipeline."""

import sys

import typer

from postmortem.cli import analysis, knowledge, operations, questions, running
from postmortem.util.errors import PostmortemError

app = typer.Typer(
    help="Name the first cause, and the guilty rank, in the logs of a failed distributed PyTorch job.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(analysis.analyze)
app.command()(running.snapshot)
app.command(context_settings={"allow_interspersed_args": False})(running.watch)
app.command()(questions.show)
app.command()(questions.compare)
app.command()(knowledge.causes)
app.command()(knowledge.explain)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(knowledge.check)
app.command()(analysis.extract)
app.command()(operations.epilog)
app.command()(operations.history)
app.command()(operations.serve)


def main() -> None:
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="postmortem")
    except PostmortemError as error:
        print(f"postmortem: {error}", file=sys.stderr)
        sys.exit(2)
    except SystemExit:
        if sys.argv[1:2] != ["epilog"]:  # any other status, be it for a mistyped option, would drain the node
            raise
