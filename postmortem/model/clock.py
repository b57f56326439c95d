"""The order in which things happened, as far as stamps of several hosts and zones can show it."""

from datetime import datetime

from postmortem.normalise.line import Line
from postmortem.normalise.times import seconds_between, seconds_from, utc_offset

SKEW = 5.0
"""Seconds by which the clocks of two hosts may differ."""
DRIFT = 180
"""The same where one clock is not kept in time, with the seconds that one node may start after another."""
WIDEST_ZONES = 15 * 3600
"""Seconds by which the time zones of one job's hosts may differ."""


def zone_in(seconds: float) -> int | None:
    """The difference of zones that explains such a gap between two stamps of one moment, if any does.

    >>> zone_in(90), zone_in(-7195), zone_in(5.5 * 3600), zone_in(900), zone_in(86400)
    (0, -7200, 19800, None, None)
    """
    zone = round(seconds / 1800) * 1800
    return zone if abs(seconds - zone) <= DRIFT and abs(zone) < WIDEST_ZONES and abs(zone) != 1800 else None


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
    return min(set(times), key=lambda time: (seconds_from(times[0], time), -time.year))


def latest(times: list[datetime]) -> datetime:
    return max(set(times), key=lambda time: (seconds_from(times[0], time), time.year))


def is_clearly_before(first: datetime | None, second: datetime | None) -> bool:
    """By more than two clocks may differ. False unless both are known."""
    return bool(first and second and seconds_between(first, second) > SKEW)


def precedes(first: Line, second: Line) -> bool:
    """Whether the logs show that one line was printed before the other. Often they show neither order."""
    if (gap := seconds_apart(first, second)) and abs(gap) > SKEW:
        return gap > 0
    if first.file == second.file:
        return first.order < second.order
    return is_clearly_before(first.time, second.clock)
