"""Lines of steps, and progress bars. Every script words them in its own way, so they have patterns and no grammar."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import starmap

from postmortem.normalise.line import Line, Writer
from postmortem.normalise.masks import by_shape
from postmortem.normalise.splices import BAR
from postmortem.parse.events import Event, Progress
from postmortem.parse.readings import LOSS, Layout, Reading, in_seconds, lay_out

_STEP = re.compile(
    r"(?i)(?<![a-z])(?<!warmup_)(?:step|iter|iteration|batch|update|num_updates|^steps(?=: \d+ loss))"
    r"['\"]?\s*[:=#]?\s*[\[\"]?\s*(?P<done>\d{1,12})(?![\d.]\d|\d)(?: ?/ *(?P<total>\d{1,12}))?"
)
_BARE_COUNT = re.compile(
    r"(?i)(?<!epoch )(?<!epoch: )(?<!epoch)(?<!rank )(?:\[|^|(?<=\d: ))"
    r" *(?P<done>\d{1,12}) ?/ *(?P<total>\d{1,12})(?![/\d])"
)
_COUNT = re.compile(
    r"(?:(?P<label>.*?):? *\d+%\|[^|]*\| *|(?P<plain>.*?): *|.*? )"
    r"(?P<done>\d{1,12})(?:\.\d+\w?)?(?:/(?:(?P<total>\d{1,12})|[\d.?]+\w?)| ?\w+)? \[(?P<elapsed>\d+(?::\d\d)+)"
)
_TRAINING_LABEL = re.compile(r"(?i)^\W*(?:train(?!ing (?:data|set))|epoch|step|iter|\d)|loss")
_NOWHERE = slice(0)
_FEW_WRITERS = 4


@dataclass(frozen=True)
class _Shape:
    """Where a progress line holds its numbers, and its label if it shows something other than training."""

    layout: Layout | None
    step: slice
    total: slice
    elapsed: slice | None = None
    """Only a bar has it."""
    activity: slice | None = None
    counts_epoch: bool = False
    """Whether its count is a bare `[100/500]`, which is known to start anew in each epoch."""


def _has_loss(text: str) -> bool:
    """A whole number counts only in a dictionary, since a setting can look the same."""
    return any(not loss["value"].isdecimal() or text.startswith("{") for loss in LOSS.finditer(text))


def _places(count: re.Match[str] | None) -> list[slice]:
    return [slice(*count.span(name)) if count and count[name] else _NOWHERE for name in ("done", "total")]


@by_shape
def _shape(line: str) -> _Shape | None:
    text = line[:600]
    has_loss = "loss" in text.lower() and _has_loss(text)
    if (bar := BAR.search(text)) and (count := _COUNT.match(text, 0, bar.end())):
        group = "label" if count["label"] is not None else "plain"
        label = (count[group] or "").strip()
        (step, total), elapsed = _places(count), slice(*count.span("elapsed"))
        if not label or has_loss or _TRAINING_LABEL.search(label):
            return _Shape(lay_out(text, count.start("done")), step, total, elapsed)
        return _Shape(None, step, total, elapsed, activity=slice(*count.span(group)))
    named = _STEP.search(text)
    if has_loss or (named and (named["total"] or named.start() == 0) and "batch" not in named[0].lower()):
        count = named or _BARE_COUNT.search(text)
        step, total = _places(count)
        return _Shape(lay_out(text, count.end() if count else 0), step, total, counts_epoch=not named)
    return None


def _number(digits: str) -> int | None:
    return int(digits) if digits else None


_Unread = tuple[Layout, Line, int | None, int | None, float | None]
"""A layout, and what it needs to read a line."""


@dataclass
class _Run:
    line: Line
    shape: _Shape
    state: str
    advances: int = 1
    step: int | None = None
    unread: list[_Unread] = field(default_factory=list)


class ProgressRuns:
    """Folds each writer's steps, between one piece of trouble and the next, into one event."""

    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self._runs: dict[tuple[Writer, int | None, bool, bool], _Run] = {}
        self._bar: _Unread | None = None

    def take(self, line: Line, rank: int | None) -> bool:
        """Whether the line shows progress."""
        if (shape := _shape(line.text)) is None:
            return False
        if shape.elapsed and "[00:00<00:00" in line.text:
            return True  # a loop that took no time was no training
        state = line.text[shape.step] or line.text
        key = line.writer, rank, shape.elapsed is not None, shape.activity is None
        if run := self._runs.get(key):
            run.advances += state != run.state
            run.line, run.shape, run.state = line, shape, state
        else:
            run = self._runs[key] = _Run(line, shape, state)
        if (step := _number(line.text[shape.step])) is not None and not shape.counts_epoch:
            run.step = step
        if shape.layout:
            run.unread.append(self._count(line, step, shape, shape.layout))
        return True

    def _count(self, line: Line, step: int | None, shape: _Shape, layout: Layout) -> _Unread:
        """Trainer prints its losses without a step, just after a state of its bar."""
        total = _number(line.text[shape.total])
        if shape.elapsed:
            self._bar = layout, line, step, total, in_seconds(line.text[shape.elapsed])
            return self._bar
        if step is None and self._bar and line.order - self._bar[1].order <= 2 and line.text.startswith("{"):
            return layout, line, *self._bar[2:]
        return layout, line, step, total, None

    def flush(self) -> None:
        if not self._runs:
            return
        runs = list(self._runs.values())
        for ((_, rank, is_bar, _), run), readings in zip(self._runs.items(), _readings(runs), strict=True):
            activity = " ".join(run.line.text[run.shape.activity].split())[-60:] if run.shape.activity else None
            self._events.append(
                Progress(
                    at=run.line,
                    rank=rank,
                    step=run.step,
                    activity=activity,
                    bar=is_bar,
                    advances=run.advances,
                    readings=readings,
                )
            )
        self._runs.clear()


def _readings(runs: list[_Run]) -> Iterator[list[Reading]]:
    """Where many ranks log every step, one's word for each will do, unless a NaN or a time for data sets them apart."""
    lasts = [[Layout.read(*last) for last in run.unread[-1:]] for run in runs]
    are_alike = not any(last.is_nan or last.data_time is not None for own in lasts for last in own)
    seen: set[int | None] = set()
    for run, last in zip(runs, lasts, strict=True):
        earlier = run.unread[:-1]
        if are_alike and len(runs) > _FEW_WRITERS:
            earlier = [unread for unread in earlier if unread[2] not in seen]
            seen.update(step for _, _, step, _, _ in earlier if step)
        yield [*starmap(Layout.read, earlier), *last]
