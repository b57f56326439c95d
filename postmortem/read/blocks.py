"""Cut bytes into blocks that end where lines do, so that no literal is split between two."""

import os
from collections.abc import Iterable, Iterator

from postmortem.util import limits

BLOCK = 1 << 18


def blocks_between(descriptor: int, start: int, end: int) -> Iterator[bytes]:
    """The lines of a file that start between two offsets. Looking ahead for each cut spares a copy of every block."""
    position, end = _next_line(descriptor, start), _next_line(descriptor, end)
    while position < end:
        stop = min(end, _next_line(descriptor, position + BLOCK))
        if not (block := os.pread(descriptor, stop - position, position)):
            return
        yield block
        position += len(block)


def _next_line(descriptor: int, offset: int) -> int:
    if not offset:
        return 0
    if (at := os.pread(descriptor, 1024, offset - 1).find(b"\n")) >= 0:
        return offset + at
    ahead = os.pread(descriptor, limits.LINE_LENGTH, offset - 1)
    return offset + next((at for end in (b"\n", b"\r") if (at := ahead.find(end)) >= 0), 0)


def blocks_of(chunks: Iterable[bytes]) -> Iterator[bytes]:
    carry = b""
    for chunk in chunks:
        end = chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r") + 1 or len(chunk)
        yield b"".join((carry, memoryview(chunk)[:end]))
        carry = chunk[end:]
    if carry:
        yield carry
