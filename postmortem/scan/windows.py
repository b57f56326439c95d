"""A file's head (who ran where), its tail (each rank's last words) and the context of every hit."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from postmortem.read.ranges import Range
from postmortem.read.sources import Coverage, Log
from postmortem.scan.literals import Searcher
from postmortem.scan.repeats import Age, Flood, Repeats
from postmortem.util import limits

_BEFORE, _AFTER = 6_000, 4_000
_FLOOD = 200
"""Worn lines in a row within one block."""
_TOO_MANY = f"it holds over {limits.KEPT_BYTES >> 20} MB of errors, so a part before its end was left"


@dataclass(frozen=True, slots=True)
class Window:
    offset: int
    first_line: int
    """Counted as `grep -n` counts."""
    data: bytes

    @property
    def end(self) -> int:
        return self.offset + len(self.data)

    def cut(self, spans: Iterable[tuple[int, int]]) -> Iterator["Window"]:
        """The parts of this window that ordered spans of the file cover, widened to whole lines."""
        counted, line = 0, self.first_line
        for start, end in spans:
            if start < self.end and end > self.offset:
                first = max(counted, _line_start(self.data, max(0, start - self.offset)))
                last = _line_end(self.data, min(end, self.end) - self.offset - 1)
                line += _count_lines(self.data[counted:first])
                counted = first
                yield Window(self.offset + first, line, self.data[first:last])


def margin_for(files: int) -> int:
    """Bytes to read unconditionally at each end of a file. The more files, the fewer writers share one."""
    return max(4_000, min(256_000, 1_000_000 // max(files, 1)))


@dataclass(frozen=True)
class Picked:
    """The windows of one range of a file, whose offsets and lines count from the range's start."""

    name: str
    pieces: list[Window]
    size: int
    lines: int
    trouble: str | None = None


def pick_windows(log: Log, searcher: Searcher, margin: int, coverage: Coverage) -> list[Window]:
    """The windows of a log, in order and without overlap. A small log is one window."""
    opening, size = [], 0
    for data in log.blocks:
        opening.append(data)
        if (size := size + len(data)) > 2 * margin:
            break
    else:
        return [Window(0, 1, b"".join(opening))]
    picked = _Picker(searcher, margin, margin).pick(log.name, chain(opening, log.blocks), margin)
    return join_ranges([picked], coverage)


def pick_range(part: Range, blocks: Iterator[bytes], searcher: Searcher, margin: int) -> Picked:
    """Both its ends are kept, since they may be the context of a hit in the next range."""
    picker = _Picker(searcher, margin, _AFTER if part.start else margin)
    try:
        return picker.pick(part.name, blocks, margin if part.is_last else _BEFORE)
    except OSError as error:
        return Picked(part.name, [], 0, 0, f"a part could not be read, and later line numbers are off ({error})")


def join_ranges(ranges: list[Picked], coverage: Coverage) -> list[Window]:
    pieces: list[Window] = []
    offset = lines = kept = 0
    for picked in ranges:
        trouble = _TOO_MANY if kept > limits.KEPT_BYTES and picked is not ranges[-1] else None
        if not trouble:
            pieces += (Window(offset + piece.offset, lines + piece.first_line, piece.data) for piece in picked.pieces)
        if trouble := trouble or picked.trouble:
            coverage.damaged[picked.name] = trouble
        offset, lines = offset + picked.size, lines + picked.lines
        kept += sum(len(piece.data) for piece in picked.pieces)
    return _merge(pieces)


class _Picker:
    def __init__(self, searcher: Searcher, lead: int, head: int) -> None:
        self._searcher, self._lead = searcher, max(lead, _BEFORE)
        self._repeats, self._flood = Repeats(), Flood()
        self._recent: deque[Window] = deque(maxlen=3)
        self._pieces: list[Window] = []
        self._last_repeats: dict[int, Window] = {}
        self._wanted_until = head
        self._kept = 0

    def pick(self, name: str, blocks: Iterable[bytes], tail: int) -> Picked:
        offset = lines = 0
        for data in blocks:
            self._add(Window(offset, lines + 1, data))
            offset, lines = offset + len(data), lines + _count_lines(data)
        trouble = _TOO_MANY if self._kept > limits.KEPT_BYTES else None
        self._keep([(offset - tail, offset)])
        return Picked(name, _merge([*self._pieces, *self._last_repeats.values()]), offset, lines, trouble)

    def _add(self, block: Window) -> None:
        self._recent.append(block)
        if self._kept > limits.KEPT_BYTES:
            return
        spans = [(block.offset, self._wanted_until)] if self._wanted_until > block.offset else []
        worn: dict[int, tuple[int, int]] = {}
        streak = fresh_until = 0
        for start, end, alarm in () if self._flood.covers(block.data) else _hit_lines(block.data, self._searcher):
            first, last = block.offset + start, block.offset + end
            age, key = self._repeats.note(block.data[start:end], first)
            if age is Age.WORN:
                worn[key], streak = (first, last), streak + 1
                if streak in (_FLOOD, 4 * _FLOOD) and self._floods_from(block.data, fresh_until, end):
                    break
                continue
            streak, fresh_until = 0, end
            if alarm:  # before a new kind of trouble stand all ranks' last steps
                spans.append((first - (self._lead if age is Age.NOVEL else _BEFORE), last + _AFTER))
            else:
                spans.append((first, last))
        else:
            if streak > _FLOOD:
                self._flood.learn(block.data[fresh_until:])
        self._keep(_union(spans))
        keys = sorted(worn, key=worn.__getitem__)
        self._last_repeats.update(zip(keys, block.cut(worn[key] for key in keys), strict=True))

    def _floods_from(self, data: bytes, start: int, end: int) -> bool:
        """Whether the rest of a block is like the worn stretch between two offsets."""
        self._flood.learn(data[start:end])
        return self._flood.covers(data[end:])

    def _keep(self, spans: list[tuple[int, int]]) -> None:
        for block in self._recent if spans else ():
            for piece in block.cut(spans):
                self._pieces.append(piece)
                self._kept += len(piece.data)
        self._wanted_until = max([self._wanted_until, *(end for _, end in spans)])


def _hit_lines(data: bytes, searcher: Searcher) -> Iterator[tuple[int, int, bool]]:
    """The start and end of each line with a hit, and whether any of its hits is an alarm."""
    start, end, alarm = 0, 0, False
    for position, literal in searcher.hits(data):
        if position > end:
            if end:
                yield start, end, alarm
            start, end, alarm = _line_start(data, position - 1), _line_end(data, position - 1), False
        alarm |= literal.alarm
    if end:
        yield start, end, alarm


def _count_lines(data: bytes) -> int:
    """`replace` leaps from one newline to the next, where `count` visits each byte: 5 times faster on a log's lines."""
    has_short_lines = data.count(b"\n", 0, 1024) > 32
    return data.count(b"\n") if has_short_lines else len(data) - len(data.replace(b"\n", b""))


def _line_start(data: bytes, position: int) -> int:
    floor = max(0, position - limits.LINE_LENGTH)
    return data.rfind(b"\n", floor, position) + 1 or data.rfind(b"\r", floor, position) + 1 or floor


def _line_end(data: bytes, position: int) -> int:
    ceiling = min(len(data), position + limits.LINE_LENGTH)
    return data.find(b"\n", position, ceiling) + 1 or data.find(b"\r", position, ceiling) + 1 or ceiling


def _union(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def _merge(pieces: list[Window]) -> list[Window]:
    runs: list[tuple[Window, list[bytes]]] = []
    end = -1
    for piece in sorted(pieces, key=lambda piece: piece.offset):
        if piece.offset > end:
            runs.append((piece, [piece.data]))
        elif piece.end > end:
            runs[-1][1].append(piece.data[end - piece.offset :])
        end = max(end, piece.end)
    return [Window(first.offset, first.first_line, b"".join(parts)) for first, parts in runs]
