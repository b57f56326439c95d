"""A bug of our own costs only the file or the rule in which it is met."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from postmortem.util.errors import PostmortemError

TRACEBACK = "POSTMORTEM_TRACEBACK"
"""With this variable set, a bug is raised. The tests set it, so that none goes unnoticed."""
_OPENING = "a bug in postmortem"
_PACKAGE = Path(__file__).parents[1]


@contextmanager
def containing_bugs(reasons: dict[str, str], name: str) -> Iterator[None]:
    """A bug ends only this block, and becomes the reason why `name` was lost."""
    try:
        yield
    except PostmortemError:
        raise
    except Exception as error:
        reasons[name] = describe_bug(error)


def describe_bug(error: Exception) -> str:
    """Its kind, and our innermost line. Its message is left out, since that may quote a log."""
    if os.environ.get(TRACEBACK):
        raise error
    places = ((Path(frame.f_code.co_filename), line) for frame, line in traceback.walk_tb(error.__traceback__))
    ours = [f" at {file.relative_to(_PACKAGE)}:{line}" for file, line in places if file.is_relative_to(_PACKAGE)]
    return f"{_OPENING} ({type(error).__name__}{''.join(ours[-1:])})"


def is_bug(reason: str) -> bool:
    """Reasons are text, so that they pass through an extract."""
    return reason.startswith(_OPENING)
