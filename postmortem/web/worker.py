"""One analysis, in a process of its own. The fork server imports this module once, so each starts warm."""

import os
import signal
import sys
from multiprocessing.connection import Connection

import pandas  # noqa: F401

from postmortem import pipeline
from postmortem.ingest.heap import without_collection
from postmortem.parse.grammar import grammar
from postmortem.parse.parser import GRAMMARS
from postmortem.report.render.html import to_html
from postmortem.util.bugs import HOW_TO_REPORT, describe_bug
from postmortem.util.errors import PostmortemError
from postmortem.web.questions import Question, answer


def work(folder: str, causes: list[str], question: Question, pipe: Connection) -> None:
    """Sends whether there is an answer, and the answer or the reason."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this process
    os.chdir(folder)  # so that the report names the uploads, and not this server's folders
    try:
        with without_collection():
            pipe.send((True, answer(question, causes)))
    except PostmortemError as error:
        pipe.send((False, str(error)))
    except Exception as error:  # the request gets a 500, which points here
        print(f"postmortem: {describe_bug(error)} ended an analysis. {HOW_TO_REPORT}", file=sys.stderr)


_PARSERS = [grammar(name).lark for name in (*GRAMMARS, "traceback_body", "shell", "prompt")]
to_html(pipeline.analyze_text("KeyError: 'warm'"))
