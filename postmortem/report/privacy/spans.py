"""Replace stretches of a text in one pass, so that no replacement is read again."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from postmortem.scan.spans import Span

Found = TypeVar("Found")


def replaced(text: str, found: Iterable[tuple[Span, Found]], by: Callable[[Found], str]) -> str:
    """Of stretches that overlap, the first counts, and of those that start together, the longest.

    >>> replaced("a rank hangs", [((2, 4), "x"), ((2, 6), "host"), ((5, 9), "y")], str.upper)
    'a HOST hangs'
    """
    parts: list[str] = []
    done = 0
    for (start, end), each in sorted(found, key=lambda pair: (pair[0][0], -pair[0][1])):
        if start >= done:
            parts += text[done:start], by(each)
            done = end
    return "".join([*parts, text[done:]])
