"""Undo what forums and Rich do to a log that someone copies."""

import re
from collections.abc import Iterator

_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")
_MARKUP = re.compile(r"^(?:\*\*|`{1,3}(?![a-z]*$))|(?:\*\*|(?<!\w)`+)$")
_RICH_FRAME = re.compile(r"(\S.*?):(\d+) ?in ?(\S+)")
_SUMMARY_FIELD = re.compile(
    r" +(time(?= *: \d{4}-)|host|rank(?= *: \d+ \(local)|exitcode|error_file|traceback) *: "
    r"| +(?=Root Cause \(|\[\d+\]: )"
)
_FLAT_SUMMARY = re.compile(r"\(local_rank: \d+\) +exitcode *: ")
_FLAT_TRACEBACK = re.compile(r'call last\): +File "[^"]+", line \d+')
_FLAT_FRAME = re.compile(r'(?<!\]:) +(File "[^"]+", line \d+(?:, in \S+)?) *')
_FLAT_EXCEPTION = re.compile(
    r" +(?=(?:\w+\.)*[A-Z]\w+(?:Error|Exception): |During handling of|The above exception was)"
)


def is_flattened(line: str) -> bool:
    """Whether it may be a traceback or torchrun's summary on one line."""
    return "last): " in line or ("(local_rank: " in line and " exitcode " in line)


def unflatten_paste(line: str) -> list[str]:
    """The lines of a traceback or of torchrun's summary, where a form or a chat turned their ends into spaces.

    >>> unflatten_paste('Traceback (most recent call last): File "a.py", line 3, in f x[1] KeyError: 1')[1:]
    ['  File "a.py", line 3, in f', '    x[1]', 'KeyError: 1']
    >>> unflatten_paste("host : gpu01 rank : 5 (local_rank: 1) exitcode : -9")[1:]
    ['  rank      : 5 (local_rank: 1)', '  exitcode  : -9']
    """
    if _FLAT_SUMMARY.search(line):
        line = _SUMMARY_FIELD.sub(lambda field: f"\n  {field[1]:10}: " if field[1] else "\n", line)
    if _FLAT_TRACEBACK.search(line):
        rows = _FLAT_FRAME.sub(r"\n  \1\n    ", line).split("\n")
        line = "\n".join(_FLAT_EXCEPTION.sub("\n", row, count=1) if row.startswith("    ") else row for row in rows)
    return [row for row in line.split("\n") if row.strip()]


def strip_markup(text: str) -> str:
    """
    >>> strip_markup("**KeyError: \u2018lr\u2019**")
    "KeyError: 'lr'"
    """
    if not text.isascii():
        text = text.translate(_STRAIGHT_QUOTES)
    return _MARKUP.sub("", text) if text[:1] in "*`" and not text.startswith("***") else text


class RichBoxes:
    """Turns the frames of a Rich traceback into Python's own, and drops the source lines between them."""

    def __init__(self) -> None:
        self._location = ""

    def unbox(self, text: str) -> Iterator[str]:
        inside = text.strip("│ ")
        if text[0] == "╭":
            self._location = ""
            if "Traceback" in text:
                yield "Traceback (most recent call last):"
        elif not inside or (text.startswith(("│  ", "│ ❱", "│ ╭", "│ │", "│ ╰", "╰"))):
            self._location = ""
        else:
            self._location = (self._location + inside)[-1000:]
            if frame := _RICH_FRAME.fullmatch(self._location):
                yield f'  File "{frame[1]}", line {frame[2]}, in {frame[3]}'
