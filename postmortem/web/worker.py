"""One analysis, in a process of its own. The fork server imports this module once, so each starts warm."""

import os
from multiprocessing.connection import Connection

import pandas  # noqa: F401

from postmortem import pipeline
from postmortem.parse.grammar import grammar
from postmortem.parse.parser import GRAMMARS
from postmortem.report.render.html import to_html
from postmortem.util.errors import PostmortemError


def work(folder: str, causes: list[str], redact: bool, as_html: bool, answer: Connection) -> None:
    """Sends whether there is a report, and the report or the reason."""
    os.chdir(folder)  # so that the report names the uploads, and not this server's folders
    try:
        report = pipeline.analyze(".", causes=causes, redact=redact)
    except PostmortemError as error:
        answer.send((False, str(error)))
    else:
        answer.send((True, to_html(report, served=True) if as_html else report.model_dump_json(indent=2)))


_PARSERS = [grammar(name).lark for name in (*GRAMMARS, "traceback_body", "shell", "prompt")]
to_html(pipeline.analyze_text("KeyError: 'warm'"))
