"""The order in which things happened, as far as stamps of several hosts and zones can show it."""

from datetime import datetime

from postmortem.normalise.line import Line
from postmortem.normalise.times import seconds_between, utc_offset

SKEW = 5.0
"""Seconds by which the clocks of two hosts may differ."""


def time_in(zone: str, line: Line) -> datetime | None:
    """A line's time on the clock of another zone. Unless both zones are stated, they are taken for one."""
    if (
        line.time
        and line.zone
        and zone
        and line.zone != zone
        and datetime.min.year < line.time.year < datetime.max.year
    ):
        return line.time - utc_offset(line.zone) + utc_offset(zone)
    return line.time


def seconds_apart(first: Line, second: Line) -> float | None:
    """None unless both have a stamp of their own."""
    later = time_in(first.zone, second)
    return seconds_between(first.time, later) if first.time and later else None


def earliest(times: list[datetime]) -> datetime:
    return min(set(times), key=lambda time: (seconds_between(times[0], time), -time.year))


def latest(times: list[datetime]) -> datetime:
    return max(set(times), key=lambda time: (seconds_between(times[0], time), time.year))


def precedes(first: Line, second: Line) -> bool:
    """Whether the logs show that one line was printed before the other. Often they show neither order."""
    if (gap := seconds_apart(first, second)) and abs(gap) > SKEW:
        return gap > 0
    if first.file == second.file:
        return first.order < second.order
    return bool(first.time and second.clock and seconds_between(first.time, second.clock) > SKEW)
