"""The commands for the knowledge base."""

import difflib
import json
import re
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from postmortem.cli.options import Causes
from postmortem.knowledge.cause import Cause
from postmortem.knowledge.load import load_knowledge
from postmortem.knowledge.no_failure import no_failures
from postmortem.report.render import catalogue
from postmortem.schemas import Schema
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


def _explainable(folders: list[Path] | None = None) -> dict[str, Cause]:
    """Every id that a verdict can have."""
    return no_failures() | load_knowledge(folders or ()).causes


def _complete_cause(incomplete: str) -> list[str]:
    with suppress(PostmortemError):  # a site's faulty cause is no matter for the Tab key
        return [name for name in _explainable() if name.startswith(incomplete)]
    return []


def explain(
    cause: Annotated[str, typer.Argument(metavar="CAUSE", autocompletion=_complete_cause)], folders: Causes = None
) -> None:
    """Say why a cause happens, and what to do about it."""
    known = _explainable(folders)
    if cause not in known:
        near = _near(cause, known)
        hint = f"did you mean {' or '.join(near[:3])}?" if near else "`postmortem causes` lists them"
        raise PostmortemError(f"no cause {cause!r}; {hint}")
    print(catalogue.explain(known[cause]))


def _near(wanted: str, known: dict[str, Cause]) -> list[str]:
    """The ids that hold all its words, and those of that category; or else those spelt much like it."""
    words = re.findall(r"[a-z0-9]+", wanted.lower())
    holding = sorted((name for name in known if words and all(word in name for word in words)), key=len)
    holding += [name for name, cause in known.items() if cause.category == wanted and name not in holding]
    return holding or difflib.get_close_matches("-".join(words), known)


def schema(which: Annotated[Schema, typer.Argument(metavar="report|cause")]) -> None:
    """Print the JSON Schema of the report, or of cause.yaml."""
    print(which.path.read_text(), end="")
