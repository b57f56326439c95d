"""Find the last lines that some ranks may have printed, anywhere in a large log. Python loops over no other line."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import hyperscan

from postmortem.normalise.line import Writer
from postmortem.scan.spans import Window, count_lines

_MOST_BLOCKS = 1024
_UNPREFIXED = re.compile(rb"\n(?! *\d+: |[^\n]{0,100}?(?:(?i:rank)[ :=_]*\d|\d\]:|:\d+ \[|pid=\d|<std))[^\n]")

Sieve = Callable[[bytes, bool], list[int]]
"""Gives an offset within each line of a block that may be wanted, or only the first."""


class Found(NamedTuple):
    windows: list[Window]
    complete_from: int
    """From this line on, no wanted line was left out."""


def sieve_for(ranks: Collection[int], writers: Iterable[Writer]) -> Sieve:
    """A sieve for the lines that name these ranks or have these writers' prefixes. For rank 0, also those without."""
    patterns = {rf"(?:\[rank[ :=_]*0*{rank}[\]/]|rank 0*{rank} ?[:|])" for rank in ranks}
    patterns.update(pattern for writer in writers for pattern in _prefixes(writer))
    database = hyperscan.Database()
    database.compile([pattern.encode() for pattern in patterns], flags=hyperscan.HS_FLAG_CASELESS)

    def sieve(data: bytes, first_only: bool) -> list[int]:
        ends: list[int] = []

        def take(_id: int, _start: int, end: int, _flags: int, _context: object) -> bool:
            ends.append(end - 1)
            return first_only

        with suppress(hyperscan.ScanTerminated):
            database.scan(data, take)
        for found in _UNPREFIXED.finditer(b"\n" + data) if 0 in ranks and not (first_only and ends) else ():
            ends.append(found.start())
            if first_only:
                break
        return sorted(ends)

    return sieve


def _prefixes(writer: Writer) -> Iterator[str]:
    if writer.pid:
        yield rf":{writer.pid}:\d+ \[|pid={writer.pid}[,)]"
    if writer.local_rank is not None:
        yield rf"\[[a-z_]*{writer.local_rank}\]:"
    elif writer.task is not None:
        yield rf"(?:^|\n)(?:P\d+)? *0*{writer.task}: |[\[,]{writer.task}\](?:\[[\w.:-]+\])?<std"


def last_matches(blocks: Iterable[bytes], sieve: Sieve | None, wanted: int) -> Found:
    """At least `wanted` of the last lines that pass the sieve. Without a sieve, all lines pass."""
    promising: deque[Window] = deque(maxlen=min(wanted, _MOST_BLOCKS))
    offset, line, complete_from = 0, 1, 1
    for data in blocks:
        if sieve is None or sieve(data, True):
            if len(promising) == promising.maxlen:
                complete_from = line_after(promising[0])
            promising.append(Window(offset, line, data))
        offset, line = offset + len(data), line + count_lines(data)
    found: list[Window] = []
    while promising and wanted > 0:
        block = promising.pop()
        spans = sieve and [(block.offset + at, block.offset + at + 1) for at in sieve(block.data, False)]
        found += block.cut(spans) if spans else [block]
        wanted -= len(spans) if spans else block.data.count(b"\n")
    return Found(found, line_after(promising[-1]) if promising else complete_from)


def line_after(window: Window) -> int:
    return window.first_line + window.data.count(b"\n")
