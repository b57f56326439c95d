"""Notice lines that a job prints over and over, so that a warning at every step costs next to nothing."""

import io
import re
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto

_NUMBERS = b"0123456789abcdef \0"
"""With the spaces that pad them."""
# The numbers that tell writers apart. A thousand ranks that say the same once are not repeating themselves.
_LABEL = re.compile(rb" *\d+: ")
_WORDS = (b"rank", b"Rank", b"RANK", b"default", b"pid", b"process", b"Process", b"task")
# Where each alternative opens with a literal, `re` searches six times faster.
_WRITER = re.compile(b"|".join([*(word + rb"[ :=.]*\d+" for word in _WORDS), rb":\d+:(?=\d+ \[)", rb"\[1,\d+\]"]))
_TOLERATED = 24
_TOLERATED_EACH = 8
_FORGOTTEN_AFTER = 8 << 20
_MOST_KEYS = 200_000
_STRIDE = 32_000
_OPENING = 2_000


class Age(Enum):
    NOVEL = auto()
    """The first line of its shape."""
    FRESH = auto()
    WORN = auto()


@dataclass(slots=True)
class _Shape:
    last: int
    count: int = 1
    names_writer: bool = True
    """False once one of its lines was found not to, which spares searching the others."""
    writers: dict[int, int] = field(default_factory=dict)


class Repeats:
    """Counts the lines of one file by shape (their numbers left out) and, once there are many, by writer."""

    def __init__(self) -> None:
        self._shapes: dict[int, _Shape] = {}
        self._keys = 0

    def note(self, line: bytes, offset: int) -> tuple[Age, int]:
        """A line's age, and a key that all its repeats share."""
        key = hash(line.translate(None, _NUMBERS))
        shape = self._shapes.get(key)
        if shape is None:
            if self._keys >= _MOST_KEYS:
                return Age.FRESH, key
            self._shapes[key], self._keys = _Shape(offset), self._keys + 1
            return Age.NOVEL, key
        if offset - shape.last > _FORGOTTEN_AFTER:
            shape.count, shape.writers, self._keys = 0, {}, self._keys - len(shape.writers)
        shape.count, shape.last = shape.count + 1, offset
        if shape.count <= _TOLERATED:
            return Age.FRESH, key
        names = _writer_of(line) if shape.names_writer else []
        writer, shape.names_writer = hash((key, *names)), bool(names)
        if writer not in shape.writers:
            if self._keys >= _MOST_KEYS:
                return Age.WORN, key
            self._keys += 1
        count = shape.writers[writer] = shape.writers.get(writer, 0) + 1
        return Age.WORN if count > _TOLERATED_EACH else Age.FRESH, writer


def _writer_of(line: bytes) -> list[bytes]:
    label = _LABEL.match(line)
    return [*([label[0]] if label else ()), *_WRITER.findall(line, 0, 200)]


class Flood:
    """Passes over text that holds only lines of the shapes that have been flooding the log, without visiting each."""

    def __init__(self) -> None:
        self._shapes: set[bytes] = set()

    def learn(self, lines: bytes) -> None:
        """From a stretch with many hits, all worn. Its rare lines, such as a checkpoint's, are no part of the flood."""
        counts = Counter(lines.translate(None, _NUMBERS).split(b"\n"))
        if len(self._shapes) < _MOST_KEYS:
            self._shapes.update(shape for shape, count in counts.items() if count > _TOLERATED or not shape)

    def covers(self, lines: bytes) -> bool:
        return bool(self._shapes) and self._shapes.issuperset(_shapes_in(lines))

    def reach(self, lines: bytes) -> int:
        """An offset up to which it covers these lines. If that is not their end, it is over until it shows again."""
        if self.covers(lines):
            return len(lines)
        start = 0
        while (end := lines.find(b"\n", start + _STRIDE) + 1) and self.covers(lines[start:end]):
            start = end
        self._shapes = set()
        return start


def _shapes_in(lines: bytes) -> list[bytes]:
    """numpy zeroes digits several times faster than `translate` deletes them, and few distinct lines are left."""
    import numpy

    codes = numpy.frombuffer(lines, numpy.uint8)
    zeroed = (codes * (codes - ord("0") > 9).view(numpy.uint8)).tobytes()
    return [line.translate(None, _NUMBERS + b"\n") for line in set(io.BytesIO(_without_repeats(zeroed)))]


def _without_repeats(lines: bytes) -> bytes:
    r"""Where lines recur in a fixed order, one comparison shows that the first round holds them all.

    >>> _without_repeats(b"step\nwarning\n" * 1000)
    b'step\nwarning\n'
    """
    period = lines.find(b"\n" + lines[:_OPENING], 0, _STRIDE) + 1
    return lines[:period] if period and lines.startswith(memoryview(lines)[period:]) else lines
