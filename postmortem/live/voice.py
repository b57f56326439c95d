"""What `watch` itself prints. It goes to standard error, so a job's standard output stays its own."""

import io
import os
import sys
from contextlib import suppress

from postmortem.read.evidence import OWN_LINE
from postmortem.report.render.terminal import print_report
from postmortem.report.schema import Report


def say(text: str) -> None:
    """On a line of its own, since a progress bar may have left one open."""
    with suppress(OSError):
        os.write(2, ("\n" + "".join(f"{OWN_LINE}{line}\n" for line in text.splitlines())).encode(errors="replace"))


def show(report: Report, before: str, after: str) -> None:
    if os.isatty(2):
        say(before)
        print_report(report, sys.stderr)
        say(after)
    else:
        print_report(report, text := io.StringIO())
        say(f"{before}\n{text.getvalue()}{after}")
