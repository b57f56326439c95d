"""The knowledge base for people to read: a list, one cause in full, and all of them as Markdown."""

import json
import textwrap
from collections.abc import Iterable
from typing import get_args

from postmortem.knowledge.cause import Category, Cause
from postmortem.knowledge.templates import generic
from postmortem.report.render.markdown import prose
from postmortem.scripts import scripts

ABOUT_NAMES = "In a report, values from the log stand in place of the \\<names\\>."
_WIDTH = 100
_FURTHER = "Further steps follow from what the job was doing, and from the operation in which the ranks waited."
_OTHER_ROLES = {"consequence": "consequences", "contributing": "contributing faults", "noise": "noise"}


def by_section(causes: Iterable[Cause]) -> dict[str, list[Cause]]:
    """Root causes by category, then the consequences, contributing faults and noise."""
    sections: dict[str, list[Cause]] = {name: [] for name in (*get_args(Category), *_OTHER_ROLES.values())}
    for cause in causes:
        sections[_OTHER_ROLES.get(cause.role, cause.category)].append(cause)
    return {name: members for name, members in sections.items() if members}


def as_list(causes: Iterable[Cause]) -> str:
    sections = by_section(causes)
    width = max(len(cause.id) for members in sections.values() for cause in members)
    return "\n\n".join(
        "\n".join([name, *(f"  {cause.id:{width}}  {cause.title}" for cause in members)])
        for name, members in sections.items()
    )


def as_record(cause: Cause) -> dict[str, object]:
    fields = cause.model_dump(include={"id", "category", "title", "role", "action", "checks", "references"})
    return fields | {"why": " ".join(cause.why.split()), "steps": [generic(step).strip() for step in cause.own_steps]}


def explain(cause: Cause) -> str:
    def wrap(text: str, marker: str = "") -> str:
        wrapper = textwrap.TextWrapper(_WIDTH, f"  {marker}", " " * (2 + len(marker)), break_on_hyphens=False)
        return wrapper.fill(" ".join(text.split()))

    sections = {
        "Why it happens": [wrap(cause.why)],
        "What to do": [wrap(generic(step), f"{number}. ") for number, step in enumerate(cause.own_steps, 1)],
        "In a report": [wrap(_FURTHER)] if cause.is_about_waiting else [],
        "Checks": [f"  postmortem check {name}" for name in cause.checks],
        "The logs say": [wrap(phrase) for phrase in cause.phrases],
        "References": [f"  {reference}" for reference in cause.references],
    }
    kind = f"{cause.category} · {cause.role}" if cause.match else "no failure"
    heading = f"{cause.id}: {cause.title}\n  {kind} · action: {cause.action}"
    return "\n\n".join([heading, *("\n".join([name, *lines]) for name, lines in sections.items() if lines)])


def list_checks(*, as_json: bool) -> str:
    records = [{"name": s.name, "kind": s.kind, "title": s.title, "options": s.options} for s in scripts().values()]
    lines = (f"{script.name:22} {script.kind}  {script.title}" for script in scripts().values())
    return json.dumps(records, indent=2) if as_json else "\n".join(lines)


def as_page(causes: Iterable[Cause]) -> str:
    blocks = ["# Causes", f"`postmortem explain ID` shows one cause. {ABOUT_NAMES}"]
    for name, members in by_section(causes).items():
        blocks.append(f"## {name}")
        for cause in members:
            blocks += [f"### {cause.id}", *paragraphs(cause)]
    return "\n\n".join(blocks)


def paragraphs(cause: Cause) -> list[str]:
    """One cause in Markdown: why it happens, what to do, and where to read more."""
    lead = f"**{prose(cause.title)}.** {prose(cause.why)} Action: {cause.action}."
    lead += "".join(f" Check: `{name}`." for name in cause.checks)
    steps = "\n".join(f"1. {prose(generic(step))}" for step in cause.own_steps)
    references = " ".join(f"<{reference}>" for reference in cause.references)
    return list(filter(None, [lead, steps, _FURTHER * cause.is_about_waiting, references]))
