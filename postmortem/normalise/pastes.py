"""Undo what terminals, forums and Rich do to a log that someone copies."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from postmortem.util import limits

Numbered = tuple[int, str]

_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")
_MARKUP = re.compile(r"^(?:\*\*|`{1,3}(?![a-z]*$))|(?:\*\*|(?<!\w)`+)$")
_RICH_FRAME = re.compile(r"(\S.*?):(\d+) ?in ?(\S+)")
_OWN_LINE = re.compile(r"  File|Traceback|Thread \w+ \(|Process \d+: |(?:\w+\.)*[A-Z]\w+(?:Error|Exception): ")
_PADDED_NUMBER = re.compile(r"(?i)[\d .,+-]|(?<=\d)e|\b(?:nan|inf)\b")
"""Lines of steps keep their width whatever their numbers, and say one thing."""
_NARROWEST_TERMINAL, _WIDEST_TERMINAL = 60, 300


def strip_markup(text: str) -> str:
    """
    >>> strip_markup("**KeyError: \u2018lr\u2019**")
    "KeyError: 'lr'"
    """
    if not text.isascii():
        text = text.translate(_STRAIGHT_QUOTES)
    return _MARKUP.sub("", text) if text[:1] in "*`" and not text.startswith("***") else text


def unwrap(lines: list[Numbered], has_prefix: Callable[[str], object]) -> list[Numbered]:
    """Join the lines that a terminal broke, be it in the middle of a word."""
    texts = [text for _, text in lines]
    width, margin = _terminal_width(texts), _word_margin(texts, has_prefix)
    joined: list[Numbered] = []
    previous = ""
    for number, text in lines:
        at_word = margin and _overflows(previous, text, margin)
        broken = at_word or len(previous) == width or (joined and _closes(joined[-1][1], text))
        is_listed = previous.startswith("  ") and text.startswith("  ")  # as frames are, which may be equally long
        if broken and text and not (is_listed or _OWN_LINE.match(text) or has_prefix(text)):
            start = joined[-1][1]
            joined[-1] = joined[-1][0], f"{start.rstrip()} {text}" if at_word else start + text
        else:
            joined.append((number, text))
        previous = "" if text.endswith(("│", "╮", "╯")) else text
    return joined


def _word_margin(lines: list[str], has_prefix: Callable[[str], object]) -> int | None:
    """The width at which Rich wrapped records between words, which it shows by leaving the space at the line's end."""
    margin = max(map(len, lines), default=0)
    if not _NARROWEST_TERMINAL <= margin <= _WIDEST_TERMINAL:
        return None
    breaks = sum(
        line.endswith(" ")
        and _overflows(line, following, margin)
        and bool(has_prefix(line) and not has_prefix(following))
        for line, following in pairwise(lines)
        if len(line) < margin
    )
    return margin if breaks > 1 else None


def _overflows(line: str, following: str, margin: int) -> bool:
    """Whether the first word of `following` would not have fitted on the line before."""
    word = following.partition(" ")[0]
    return bool(line and word) and len(line.rstrip()) + 1 + len(word) > margin


def _terminal_width(lines: list[str]) -> int | None:
    """The length of the longest lines, if several that say different things have exactly that length."""
    lengths: Counter[int] = Counter()
    wordings, widest = set(), 0
    for line in sorted(lines, key=len, reverse=True):
        if len(line) < _NARROWEST_TERMINAL or len(line) <= widest - 12:
            break
        if "│" not in line and (wording := _PADDED_NUMBER.sub("", line)) not in wordings and len(set(line[:80])) > 8:
            wordings.add(wording)
            lengths[len(line)] += 1
            widest = widest or len(line)
    nearly = lengths.total() - lengths[widest]
    return widest if lengths[widest] > max(1, nearly) else None  # lines that are wrapped at words vary in length


def _closes(line: str, following: str) -> bool:
    """Whether `following` closes a bracket that a long line left open."""
    return (
        _NARROWEST_TERMINAL <= len(line) < limits.LINE_LENGTH
        and line.count("(") > line.count(")")
        and following.count(")") > following.count("(")
        and not following.startswith("  ")
    )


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
