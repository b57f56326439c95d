"""The commands for the knowledge base and its checks."""

import difflib
import json
import sys
from enum import Enum
from typing import Annotated

import typer

from postmortem.checks.runner import DEADLINE
from postmortem.cli.options import Causes, PlainFormat, Python, TextOrJson, runner
from postmortem.knowledge.load import load_knowledge
from postmortem.report.render import catalogue
from postmortem.report.render.wording import check_lines
from postmortem.scripts import scripts
from postmortem.util.errors import PostmortemError


class ListFormat(str, Enum):
    text = "text"
    json = "json"
    markdown = "markdown"


def causes(
    format_: Annotated[ListFormat, typer.Option("--format", help="How to write it.")] = ListFormat.text,
    folders: Causes = None,
) -> None:
    """List the knowledge base."""
    known = load_knowledge(folders or ()).causes.values()
    if format_ is ListFormat.json:
        print(json.dumps([catalogue.as_record(cause) for cause in known], indent=2))
    else:
        print(catalogue.as_page(known) if format_ is ListFormat.markdown else catalogue.as_list(known))


def explain(cause: Annotated[str, typer.Argument(metavar="CAUSE")], folders: Causes = None) -> None:
    """Say why a cause happens, and what to do about it."""
    known = load_knowledge(folders or ()).causes
    if cause not in known:
        close = [name for name in known if cause in name] or difflib.get_close_matches(cause, known)
        hint = f"did you mean {' or '.join(close[:3])}?" if close else "`postmortem causes` lists them"
        raise PostmortemError(f"no cause {cause!r}; {hint}")
    print(catalogue.explain(known[cause]))


def check(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Without one, list the checks.")] = None,
    python: Python = sys.executable,
    format_: PlainFormat = TextOrJson.text,
    deadline: Annotated[float, typer.Option(metavar="SECONDS", help="End a hung check after this long.")] = DEADLINE,
    source: Annotated[bool, typer.Option("--source", help="Print its script, which stands alone, instead.")] = False,
) -> None:
    """Test this machine for a fault, or rebuild a failure. Further options go to the check's script."""
    if name is None:
        print(catalogue.list_checks(as_json=format_ is TextOrJson.json))
    elif name not in scripts():
        raise PostmortemError(f"no check {name!r}; there are {', '.join(scripts())}")
    elif source:
        print(scripts()[name].standalone(), end="")
    else:
        result = runner(python, deadline).run(scripts()[name], context.args)
        elsewhere = [f"  Where it can run: {result.command}"] if result.command.startswith("srun") else []
        lines = [result.model_dump_json(indent=2)] if format_ is TextOrJson.json else [*check_lines(result), *elsewhere]
        print("\n".join(lines))
