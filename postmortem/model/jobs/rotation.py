"""Find the files that are parts of one rotated log, and their order. Names suggest it, and the content decides."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from postmortem.model.clock import SKEW
from postmortem.model.jobs import filenames
from postmortem.model.logfile import LogFile
from postmortem.normalise.times import seconds_between
from postmortem.parse.events import Cancelled, Exit, Finished, Launch, Progress, Raised, Timeout

_PACKED = re.compile(r"\.(?:gz|bz2|xz|zst)$")
_MARK = r"(?P<date>20\d\d-?[01]\d-?[0-3]\d(?:[T_-]\d[\d_:.-]*)?)|(?:part[._-]?)?(?P<number>\d{1,3})"
_AFTER_EXTENSION = re.compile(rf"(?s)(?P<stem>.*\.[A-Za-z]\w{{0,5}})[._-](?:{_MARK}|old)(?P<extension>)")
_BEFORE_EXTENSION = re.compile(
    rf"(?s)(?P<stem>.*?)(?:[._-]|(?=part))(?:{_MARK})(?P<extension>(?:\.[A-Za-z]\w{{0,5}})?)"
)
_ENDS = (Exit, Cancelled, Finished, Timeout, Raised)
_AT_ONCE = 30
"""Seconds within which a teardown goes on."""
_LONGEST_SILENCE = 3 * 3600


class _Part(NamedTuple):
    log: LogFile
    whole: str
    """The name without the mark of rotation."""
    number: int | None = None
    date: str = ""
    is_usual: bool = False
    """Whether the mark stands where rotation puts it and little else does: after the extension, or after a dot."""

    @property
    def is_current(self) -> bool:
        return self.number is None and not self.date


def rotated_logs(logs: list[LogFile]) -> Iterator[list[LogFile]]:
    """The parts of each log that has several, oldest first."""
    alike: dict[str, list[_Part]] = defaultdict(list)
    for part in (_read_name(log) for log in logs if not log.is_dump):
        alike[part.whole].append(part)
    for parts in alike.values():
        if len(parts) > 1 and not _are_numbered_by_rank(parts):
            yield from (run for run in _runs(parts) if len(run) > 1)


def _read_name(log: LogFile) -> _Part:
    """
    >>> from postmortem.model.logfile import Events
    >>> names = "a.log", "a.log.2.gz", "a.log-20260504", "a.log.20260504-091230.gz", "a.1.log", "a-2026-05-04.log"
    >>> {_read_name(LogFile(name, Events([]))).whole for name in names}
    {'a.log'}
    """
    name = _PACKED.sub("", log.file)
    usual = _AFTER_EXTENSION.fullmatch(name)
    found = usual or (None if filenames.names_a_part(name) else _BEFORE_EXTENSION.fullmatch(name))
    if not found or (not usual and filenames.job_id(name)):
        return _Part(log, name)
    number = None if found["date"] else int(found["number"] or 1)
    is_usual = (bool(usual) or name[found.end("stem")] == ".") and number != 0  # ranks and nodes count from 0
    return _Part(log, found["stem"] + found["extension"], number, found["date"] or "", is_usual)


def _are_numbered_by_rank(parts: list[_Part]) -> bool:
    telling = [part for part in parts if part.log.events.ranks]
    return any(part.number for part in telling) and all(part.log.events.ranks == {part.number or 0} for part in telling)


def _runs(parts: list[_Part]) -> list[list[LogFile]]:
    """Rotation may also put the last run's log aside when the next begins."""
    logs = _oldest_first(parts)
    is_named_so = all(part.is_usual or part.is_current for part in parts) and any(part.is_current for part in parts)
    if any(_ran_side_by_side(*pair, is_named_so=is_named_so) for pair in pairwise(logs)):
        return []
    runs = [logs[:1]]
    for log in logs[1:]:
        if _opens_a_run(log) and any(each.events.has(Progress, *_ENDS) for each in runs[-1]):
            runs.append([log])
        elif is_named_so or _continues(runs[-1], log):
            runs[-1].append(log)
        else:
            runs.append([log])
    return runs


def _oldest_first(parts: list[_Part]) -> list[LogFile]:
    """Dates count up. logrotate's numbers count down to the current file, but those of other tools count up."""
    up = [part.log for part in sorted(parts, key=lambda part: (part.is_current, part.date, part.number))]
    down = [part.log for part in sorted(parts, key=lambda part: (part.is_current, part.date, -(part.number or 0)))]
    current_first = [*up[-1:], *up[:-1]]
    has_current = any(part.is_current for part in parts)
    return min([down, up, current_first] if has_current else [up, down], key=_steps_back)


def _steps_back(logs: list[LogFile]) -> tuple[int, int, bool]:
    """How much speaks against an order: stamps, then step numbers, then a launcher's start that does not come first."""
    times = [stamps[0] for log in logs if (stamps := _stamps(log))]
    steps = [log.events.steps[0].place for log in logs if log.events.steps]
    starts = [_opens_a_run(log) for log in logs]
    return (
        sum(seconds_between(*pair) < 0 for pair in pairwise(times)),
        sum(later < earlier for earlier, later in pairwise(steps)) if sum(starts) < 2 else 0,
        any(starts) and not starts[0],
    )


def _stamps(log: LogFile) -> list[datetime]:
    """The first and the last."""
    times = [event.at.time for event in log.events.all if event.at.time]
    return times[:1] + times[-1:]


def _opens_a_run(log: LogFile) -> bool:
    return isinstance(next(iter(log.events.in_order(Launch, Progress, Raised, Timeout)), None), Launch)


def _ran_side_by_side(earlier: LogFile, later: LogFile, *, is_named_so: bool) -> bool:
    """Buffered output makes parts overlap in time too, so that alone does not outweigh the names of rotation."""
    both_start = earlier.events.has(Launch) and later.events.has(Launch)
    ranks = earlier.events.ranks, later.events.ranks
    are_strangers = all(ranks) and ranks[0].isdisjoint(ranks[1])
    first, second = _stamps(earlier), _stamps(later)
    overlap = bool(first and second) and seconds_between(second[0], first[1]) > SKEW
    return are_strangers and (overlap or both_start) if is_named_so else overlap


def _continues(run: list[LogFile], log: LogFile) -> bool:
    """Where the names may as well be those of nodes or of runs: whether the same processes go on writing."""
    stamps, steps = [stamp for each in run for stamp in _stamps(each)], [s for each in run for s in each.events.steps]
    gap = seconds_between(stamps[-1], own[0]) if stamps and (own := _stamps(log)) else None
    has_ended = any(each.events.has(*_ENDS) for each in run)
    if log.events.has(Launch) or (gap or 0) > (_AT_ONCE if has_ended else _LONGEST_SILENCE):
        return False
    if steps and log.events.steps and steps[-1].place >= log.events.steps[0].place:
        return False
    if run[0].events.has(Launch):  # another run or node would show its own start
        return True
    ranks = {rank for each in run for rank in each.events.ranks}
    is_shared = ranks & log.events.ranks or (steps and log.events.steps and not ranks)
    return bool(is_shared) and (gap is not None or not has_ended)
