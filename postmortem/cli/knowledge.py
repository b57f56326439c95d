"""The commands for the knowledge base."""

import difflib
import json
from enum import Enum
from typing import Annotated

import typer

from postmortem.cli.options import Causes
from postmortem.knowledge.load import load_knowledge
from postmortem.report.render import catalogue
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
