"""Find a citation's words in the line that holds them."""

from bisect import bisect_left
from typing import NamedTuple

_LEAST_QUOTED = 20
"""Characters. A shorter start of a quote may stand in a line by chance."""


class Split(NamedTuple):
    before: str
    quoted: str
    after: str


def split_at_quote(line: str, quote: str) -> Split | None:
    """A quote may have been shortened, or go on in the next line, so its longest start counts.

    >>> split_at_quote("40%|## | RuntimeError: the shapes do", "RuntimeError: the shapes do not fit")
    Split(before='40%|## | ', quoted='RuntimeError: the shapes do', after='')
    """
    quote = quote.removeprefix("…")
    length = bisect_left(range(1, len(quote) + 1), True, key=lambda length: quote[:length] not in line)
    return Split(*line.partition(quote[:length])) if length and length >= min(len(quote), _LEAST_QUOTED) else None
