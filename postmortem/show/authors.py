"""Who printed each line of an attempt: what the model knows, and a guess for lines without a prefix."""

import re
from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from postmortem.model.attempt import Attempt
from postmortem.model.identity import Roster
from postmortem.model.jobs.filenames import without_stream
from postmortem.model.logfile import Events
from postmortem.normalise.line import Line
from postmortem.parse.events import Exit, Launch, LauncherSignalled, Raised, WatchdogEvent, WorkerExit, WorkerStopped
from postmortem.parse.frames import is_torchrun
from postmortem.parse.training import said_rank

_LAUNCHER = re.compile(
    r"srun: |slurmstepd|error: \*\*\* |\*{41}$|.{0,40}\btorch\.distributed\.(?:run|elastic)"
    r"|Root Cause \(first|Failures:$|  (?:time {6}|host {6}|rank {6}|exitcode  |error_file|traceback ): "
)
_LAUNCHERS_FILE = re.compile(r"torch/distributed/(?:run\.py|elastic/|launcher/)")
_ANY_RANK = re.compile(r"terminate called|  what\(\):")
_without_stream = cache(without_stream)


class Author(NamedTuple):
    rank: int | None = None
    guessed: bool = False
    name: str = ""
    """Shown if the rank is unknown: the launcher, a host or a task."""


LAUNCHER = Author(name="launcher")


class Authors:
    def __init__(self, events: Events, attempt: Attempt) -> None:
        self.roster = roster = Roster(events, attempt.world_size)
        self._by_words = _named_by_their_words(events, roster, attempt)
        self._steps = {(step.at.file, step.at.position) for step in attempt.steps}
        self._lowest: dict[Hashable, int] = {}
        for event in roster.speakers:
            if (rank := roster.rank_of(event)) is not None:
                self._lowest[_stream(event.at)] = min(rank, self._lowest.get(_stream(event.at), rank))
        self._lowest_of_all = min(self._lowest.values(), default=0)
        ends = [raised.at for raised in events.of(Raised) if is_torchrun(raised.frames)]
        ends += (exit_.at for exit_ in events.of(WorkerExit) if exit_.local_rank is not None)
        self._ends = {(at.file, _stream(at)): at.position for at in sorted(ends, key=lambda at: -at.order)}

    def of(self, line: Line) -> Author:
        if (rank := self.roster.rank_of_line(line)) is not None or (rank := said_rank(line)) is not None:
            return Author(rank)
        if _LAUNCHER.match(line.text) or (line.logger and _LAUNCHERS_FILE.search(line.quote)):
            return LAUNCHER
        writer, is_late = line.writer, self._is_late(line)
        is_quoted = is_late and line.text.startswith(" ")  # torchrun's summary repeats tracebacks
        if not is_quoted and (author := self._by_words.get((line.file, line.number, line.text))):
            return author
        has_prefix = writer.pid or writer.local_rank is not None or line.level
        if not (has_prefix or is_late or _ANY_RANK.match(line.text)) and self._may_be_rank_0(line):
            return Author(0, guessed=True)
        labels = {"{}": writer.host, "task {}": writer.task, "local {}": writer.local_rank}
        return Author(name=" ".join(form.format(label) for form, label in labels.items() if label is not None))

    def _is_late(self, line: Line) -> bool:
        """Whether it follows torchrun's report of a failed worker, by when all its workers are dead."""
        end = self._ends.get((line.file, _stream(line)))
        return end is not None and line.position >= end and (line.file, line.position) not in self._steps

    def _may_be_rank_0(self, line: Line) -> bool:
        """Whether rank 0 may have printed the line. It did not if the line's node runs only higher ranks."""
        lowest = self._lowest.get(_stream(line))
        return not line.writer.task if lowest is None else lowest == self._lowest_of_all


def _stream(line: Line) -> Hashable:
    """A key that is equal for the lines of one node's output."""
    return _without_stream(line.file), line.writer.task, None if line.writer.pid else line.writer.host


def _named_by_their_words(events: Events, roster: Roster, attempt: Attempt) -> dict[Hashable, Author]:
    """The lines whose author the model takes from what they say, and not from a prefix."""
    authors = {wait.at: Author(wait.rank, wait.rank_guessed) for wait in attempt.waits}
    for event in events.of(WatchdogEvent):
        if (rank := roster.rank_of_watchdog(event)) is not None:
            authors[event.at] = Author(rank)
    authors |= {line: Author(error.rank) for error in attempt.errors if error.rank is not None for line in error.lines}
    for kind in (Launch, Exit, WorkerStopped, LauncherSignalled):
        authors |= {event.at: LAUNCHER for event in events.of(kind)}
    return {(line.file, line.number, line.text): author for line, author in authors.items()}
