"""Search for a thousand literals in one pass."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import sub

import hyperscan

_FILTERED = 8
_WORTH_TUNING = 32 << 20
"""Bytes whose search without a sample loses as much time as compiling again takes."""
_SAMPLE = 10_000


@dataclass(frozen=True, slots=True)
class Literal:
    text: str
    ignore_case: bool = False
    alarm: bool = True
    """Whether the lines around a hit matter. Otherwise only the hit's own line does."""


class Searcher:
    """Not for two threads at once.

    A `sample` of the text to come makes it four times quicker, and changes no result. Without one, it takes its own
    from a text that proves to be long.
    """

    def __init__(self, literals: Iterable[Literal], sample: bytes = b"") -> None:
        self.literals = list(dict.fromkeys(literals))
        self._whole = [literal.text.encode() for literal in self.literals]
        self._compile(sample)

    def _compile(self, sample: bytes) -> None:
        self._until_tuning = math.inf if sample else _WORTH_TUNING
        self._stems = _rare_stems(self._whole, sample) if sample else self._whole
        self._database = hyperscan.Database(mode=hyperscan.HS_MODE_BLOCK)
        self._database.compile(
            expressions=self._stems,
            ids=list(range(len(self.literals))),
            flags=[hyperscan.HS_FLAG_CASELESS if literal.ignore_case else 0 for literal in self.literals],
            literal=True,
        )

    def hits(self, data: bytes) -> list[tuple[int, Literal]]:
        """Each occurrence with an offset just inside or after it, in order."""
        self._until_tuning -= len(data)
        if self._until_tuning < 0:
            self._compile(data[-_SAMPLE:])
        return [(end, self.literals[index]) for end, index in self._scan(data)]

    def has_alarm(self, data: bytes) -> bool:
        """Stops at the first."""

        def is_alarm(index: int, _start: int, end: int, _flags: int, _context: object) -> bool:
            return self.literals[index].alarm and self._goes_on(data, end, index)

        try:
            self._database.scan(data, is_alarm)
        except hyperscan.ScanTerminated:
            return True
        return False

    def found_in(self, text: str) -> tuple[int, ...]:
        """The indices in `literals` of those that a line holds, in the order in which they end."""
        found = self._scan(text.encode(errors="replace"))
        ends = sorted((end + len(self._whole[index]) - len(self._stems[index]), index) for end, index in found)
        return tuple(dict.fromkeys(index for _, index in ends))

    def _scan(self, data: bytes) -> list[tuple[int, int]]:
        found: list[tuple[int, int]] = []
        self._database.scan(data, lambda index, _start, end, _flags, _context: found.append((end, index)))
        stems, whole = self._stems, self._whole
        return [(end, index) for end, index in found if stems[index] is whole[index] or self._goes_on(data, end, index)]

    def _goes_on(self, data: bytes, end: int, index: int) -> bool:
        rest = self._whole[index][len(self._stems[index]) :]
        following = data[end : end + len(rest)]
        return following.lower() == rest.lower() if self.literals[index].ignore_case else following == rest


def _rare_stems(literals: list[bytes], sample: bytes) -> list[bytes]:
    """hyperscan filters by the pairs of bytes among a literal's last eight. Cut each where the sample has fewest."""
    sample = sample.lower()
    seen = set(pairwise(sample))
    stems = []
    for literal in literals:
        so_far = [0, *accumulate(map(seen.__contains__, pairwise(literal.lower())))]
        costs = list(map(sub, so_far[_FILTERED - 1 :], so_far))[::-1]  # of cutting off no byte, one, two...
        stem = literal[: len(literal) - costs.index(min(costs))] if costs else literal
        stems.append(literal if stem.lower() in sample else stem)
    return stems
