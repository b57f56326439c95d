"""Give each line a place in time, whether or not it has a stamp."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from math import inf

from postmortem.model.attempt import Attempt
from postmortem.model.clock import time_in
from postmortem.model.jobs.filenames import without_stream
from postmortem.model.logfile import Events
from postmortem.normalise.line import Line
from postmortem.normalise.times import seconds_from


class Timeline:
    def __init__(self, events: Events, attempt: Attempt, troubled: set[str]) -> None:
        self._zone = next((event.at.zone for event in events.all if event.at.zone), "")
        self._origin = attempt.ended or datetime(2000, 7, 1)
        self._troubled = troubled
        tracebacks = {error.at.file: error for error in attempt.errors if error.form == "traceback"}
        self._fatal = {file for file, last in tracebacks.items() if not attempt.outcome.survived(last)}
        self._last_steps: dict[str, dict[str, float]] = defaultdict(dict)
        for line in (step.at for step in attempt.steps):
            if (seconds := self._stamp(line)) is not None:
                self._last_steps[without_stream(line.file)][line.file] = seconds

    def place(self, file: str, lines: list[Line]) -> Iterator[tuple[Line, float]]:
        """Seconds by a line's own stamp, or else by the latest above it: a dying rank flushes older lines.

        The last stamp in stderr may be from start-up, so a fatal traceback there follows the steps in its stdout. A
        file without any stamp goes first, unless it holds an error.
        """
        stamps = list(map(self._stamp, lines))
        beside = [seconds for other, seconds in self._last_steps[without_stream(file)].items() if other != file]
        last_step = max(beside, default=-inf) if file in self._fatal else -inf
        seconds = _first(stamps, 0, inf if file in self._troubled and last_step == -inf else -inf)
        for index, (line, stamp) in enumerate(zip(lines, stamps, strict=True)):
            if stamp is None and seconds < last_step and line.text.startswith("Traceback ("):
                seconds = max(seconds, min(last_step, _first(stamps, index, inf)))
            seconds = seconds if stamp is None else max(seconds, stamp)
            yield line, seconds if stamp is None else stamp

    def _stamp(self, line: Line) -> float | None:
        time = time_in(self._zone, line)
        return seconds_from(self._origin, time) if time else None


def _first(stamps: list[float | None], start: int, otherwise: float) -> float:
    return next((stamp for stamp in stamps[start:] if stamp is not None), otherwise)
