"""A bug of our own costs only the file or the rule in which it is met."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from postmortem.util.errors import PostmortemError

_TRACEBACK = "POSTMORTEM_TRACEBACK"
"""With this variable set, a bug is raised. The tests set it, so that none goes unnoticed."""
HOW_TO_REPORT = (
    "Please report it to whoever gave you postmortem. Send the output of `postmortem --version`, the traceback "
    f"that {_TRACEBACK}=1 gives, and the logs or their `postmortem extract`, if you may share them."
)
_OPENING = "a bug in postmortem"
_PACKAGE = Path(__file__).parents[1]


@contextmanager
def containing_bugs(reasons: dict[str, str], name: str) -> Iterator[None]:
    """A bug ends only this block, and becomes the reason why `name` was lost."""
    try:
        yield
    except (PostmortemError, MemoryError):
        raise
    except Exception as error:
        reasons[name] = describe_bug(error)
        _announce(reasons[name])


def describe_bug(error: Exception) -> str:
    """Its kind, and our innermost line. Its message is left out, since that may quote a log."""
    if os.environ.get(_TRACEBACK):
        raise error
    places = ((Path(frame.f_code.co_filename), line) for frame, line in traceback.walk_tb(error.__traceback__))
    ours = [f" at {file.relative_to(_PACKAGE)}:{line}" for file, line in places if file.is_relative_to(_PACKAGE)]
    return f"{_OPENING} ({type(error).__name__}{''.join(ours[-1:])})"


def is_bug(reason: str) -> bool:
    """Reasons are text, so that they pass through an extract."""
    return reason.startswith(_OPENING)


@cache
def _announce(bug: str) -> None:
    """Once, though a thousand files meet it. It goes to stderr, unless the program has set up its own logging."""
    import logging

    logging.getLogger("postmortem").warning("postmortem: %s cost a part of the analysis. %s", bug, HOW_TO_REPORT)
