"""Lines that differ only in their numbers have the same shape, so what follows from it is worked out once."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

_DIGITS = bytes.maketrans(b"123456789", b"0" * 9)
_HEX_DIGITS = bytes.maketrans(b"123456789abcdef", b"0" * 15)
_MOST_SHAPES = 50_000


@lru_cache(maxsize=1 << 16)  # several passes over a file ask for the same lines
def mask(text: str) -> bytes:
    """A key that is equal for two texts whose numbers have the same places and widths.

    From the first pointer on, a to f count as digits.

    >>> mask("rank 12 comm 0x5a1f") == mask("rank 47 comm 0xbeef") != mask("rank 4 comm 0xbeef")
    True
    """
    words, pointer, rest = text.encode("utf-8", "replace").partition(b" 0x")
    return words.translate(_DIGITS) + pointer + rest.translate(_HEX_DIGITS) if pointer else words.translate(_DIGITS)


def by_shape(function: Callable[[str], T]) -> Callable[[str], T]:
    """Answers for a text what `function` answered for the first of its shape."""
    answers: dict[bytes, T] = {}

    def answer(text: str) -> T:
        try:
            return answers[mask(text)]
        except KeyError:
            pass
        if len(answers) > _MOST_SHAPES:
            answers.clear()
        return answers.setdefault(mask(text), function(text))

    return answer
