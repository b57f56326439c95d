"""A file's head (who ran where), its tail (each rank's last words), the context of every hit, and sampled steps."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from postmortem.read.ranges import Range
from postmortem.read.sources import Coverage, Log
from postmortem.scan.literals import Searcher
from postmortem.scan.repeats import Age, Flood, Repeats
from postmortem.scan.samples import NanWatch, Sampler
from postmortem.scan.spans import Span, Window, count_lines, line_end, line_start, merge, union
from postmortem.util import limits

_BEFORE, _AFTER = 6_000, 4_000
_WIDEST_MARGIN = 512_000
"""The blocks that the picker remembers hold no more."""
_SHORT = 64_000
"""Bytes of a log that cannot repeat itself often enough to matter."""
_SAMPLES_OF_A_RANGE = 8
_FLOOD = 200
"""Worn lines in a row within one block."""
_TOO_MANY = f"it holds over {limits.KEPT_BYTES >> 20} MB of errors, so a part before its end was left"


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


def pick_windows(log: Log, searcher: Searcher, margin: int, samples: int, coverage: Coverage) -> list[Window]:
    """The windows of a log, in order and without overlap. A small log is one window."""
    opening, size, margin = [], 0, _widened(margin, log.bulk)
    for data in log.blocks:
        opening.append(data)
        if (size := size + len(data)) > max(2 * margin, _SHORT):
            break
    else:
        if len(whole := b"".join(opening)) <= 2 * margin or _is_all_trouble(whole, searcher):
            return [Window(0, 1, whole)]
    picked = _Picker(searcher, margin, margin, samples, log.bulk).pick(log.name, chain(opening, log.blocks), margin)
    return join_ranges([picked], coverage)


def _is_all_trouble(data: bytes, searcher: Searcher) -> bool:
    """Whether the contexts of its alarms leave no gap. That shows without a visit to each."""
    stretch = (_BEFORE + _AFTER) // 2
    return all(searcher.has_alarm(data[start : start + stretch]) for start in range(0, len(data) - stretch, stretch))


def pick_range(part: Range, blocks: Iterator[bytes], searcher: Searcher, margin: int) -> Picked:
    """Both its ends are kept, since they may be the context of a hit in the next range."""
    margin = _widened(margin, part.bulk)
    picker = _Picker(searcher, margin, _AFTER * part.bulk if part.start else margin, _SAMPLES_OF_A_RANGE, part.bulk)
    try:
        return picker.pick(part.name, blocks, margin if part.is_last else _BEFORE * part.bulk)
    except OSError as error:
        return Picked(part.name, [], 0, 0, f"a part could not be read, and later line numbers are off ({error})")


def _widened(margin: int, bulk: int) -> int:
    return min(margin * bulk, _WIDEST_MARGIN) if bulk > 1 else margin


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
    return merge(pieces)


class _Picker:
    def __init__(self, searcher: Searcher, lead: int, head: int, samples: int, bulk: int) -> None:
        self._before, self._after = _BEFORE * bulk, _AFTER * bulk
        self._searcher, self._lead = searcher, max(lead, self._before)
        self._repeats, self._flood = Repeats(), Flood()
        self._sampler, self._nans = Sampler(samples), NanWatch()
        self._recent: deque[Window] = deque(maxlen=3)
        self._pieces: list[Window] = []
        self._last_repeats: dict[int, list[Window]] = {}
        """Two of each, since the last checkpoint may be of no use."""
        self._wanted_until = head
        self._kept = 0

    def pick(self, name: str, blocks: Iterable[bytes], tail: int) -> Picked:
        offset = lines = 0
        for data in blocks:
            self._add(Window(offset, lines + 1, data))
            offset, lines = offset + len(data), lines + count_lines(data)
        trouble = _TOO_MANY if self._kept > limits.KEPT_BYTES else None
        self._keep([(offset - tail, offset)])
        pieces = [*self._pieces, *chain(*self._last_repeats.values()), *self._sampler.samples]
        return Picked(name, merge(pieces), offset, lines, trouble)

    def _add(self, block: Window) -> None:
        self._recent.append(block)
        if self._kept > limits.KEPT_BYTES:
            return
        self._sampler.take(block)
        spans = [(block.offset, self._wanted_until)] if self._wanted_until > block.offset else []
        if onset := self._nans.onset_in(block):
            spans.append((onset[0] - self._lead, onset[1] + self._after))
            self._pieces += chain(*self._last_repeats.values())  # among them the checkpoints before it
            self._repeats = Repeats()
        self._keep(union([*spans, *self._around_hits(block)]))

    def _around_hits(self, block: Window) -> list[Span]:
        spans: list[Span] = []
        worn: dict[int, Span] = {}
        streak, fresh_until = 0, self._flood.reach(block.data)
        for start, end, alarm in hit_lines(block.data, self._searcher, fresh_until):
            first, last = block.offset + start, block.offset + end
            age, key = self._repeats.note(block.data[start:end], first)
            if age is Age.WORN:
                worn[key], streak = (first, last), streak + 1
                if streak in (_FLOOD, 4 * _FLOOD) and self._floods_from(block.data, fresh_until, end):
                    break
                continue
            streak, fresh_until = 0, end
            if alarm:  # before a new kind of trouble stand all ranks' last steps
                spans.append((first - (self._lead if age is Age.NOVEL else self._before), last + self._after))
            else:
                spans.append((first, last))
        else:
            if streak > _FLOOD:
                self._flood.learn(block.data[fresh_until:])
        keys = sorted(worn, key=worn.__getitem__)
        for key, line in zip(keys, block.cut(worn[key] for key in keys), strict=True):
            self._last_repeats[key] = [*self._last_repeats.get(key, ())[-1:], line]
        return spans

    def _floods_from(self, data: bytes, start: int, end: int) -> bool:
        """Whether the rest of a block is like the worn stretch between two offsets."""
        self._flood.learn(data[start:end])
        return self._flood.covers(data[end:])

    def _keep(self, spans: list[Span]) -> None:
        for block in self._recent if spans else ():
            for piece in block.cut(spans):
                self._pieces.append(piece)
                self._kept += len(piece.data)
        self._wanted_until = max([self._wanted_until, *(end for _, end in spans)])


def hit_lines(data: bytes, searcher: Searcher, since: int = 0) -> Iterator[tuple[int, int, bool]]:
    """The start and end of each line with a hit from an offset on, and whether any of its hits is an alarm."""
    start, end, alarm = 0, 0, False
    for offset, literal in searcher.hits(data[since:]):
        if (position := since + offset) > end:
            if end:
                yield start, end, alarm
            start, end, alarm = line_start(data, position - 1), line_end(data, position - 1), False
        alarm |= literal.alarm
    if end:
        yield start, end, alarm
