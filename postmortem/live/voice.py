"""What `watch` itself prints. It goes to standard error, so a job's standard output stays its own."""

import os
from contextlib import suppress

from postmortem.read.evidence import OWN_LINE
from postmortem.util.names import spelt_out


def say(text: str) -> None:
    """Print on a new line, since a progress bar may have left the last one unfinished."""
    with suppress(OSError):
        os.write(2, ("\n" + "".join(f"{OWN_LINE}{spelt_out(line)}\n" for line in text.splitlines())).encode())
