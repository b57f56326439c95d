"""How far the reading has got, on stderr."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from postmortem.ingest.intake import OnProgress


@contextmanager
def progress_line() -> Iterator[OnProgress]:
    """Shows only once a run has taken a while: redrawn on a terminal, a line now and then elsewhere."""
    is_terminal = sys.stderr.isatty()
    due = time.monotonic() + (0.7 if is_terminal else 10)
    drawn = False

    def on_progress(done: int, total: int) -> None:
        nonlocal due, drawn
        if time.monotonic() >= due:
            due, drawn = time.monotonic() + (0.2 if is_terminal else 10), is_terminal
            line = f"Reading: {done / 1e6:,.0f}" + (f" of {total / 1e6:,.0f} MB" if done <= total else " MB")
            print(
                f"\r\x1b[K{line}" if is_terminal else line, end="" if is_terminal else "\n", file=sys.stderr, flush=True
            )

    try:
        yield on_progress
    finally:
        if drawn:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
