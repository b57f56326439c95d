"""How the loss and the pace had changed by the end of a run."""

import math
from datetime import datetime
from itertools import pairwise, takewhile
from statistics import fmean, median
from typing import NamedTuple

from postmortem.model.curve import Curve, Point, Series, seconds_between_readings
from postmortem.model.known import Known
from postmortem.normalise.times import near, seconds_between
from postmortem.parse.readings import Reading

_SLOWER, _STILL_SLOW = 1.5, 1.3
"""Times the early pace: where the last steps stand, and which steps before them belong to the slowdown."""
_NOTICEABLE = 0.05
"""Seconds. Less is the jitter of a busy host."""
_FEWEST_SLOW = 3
_LAST_POINTS, _CALM_POINTS = 10, 30
"""Where a spike is looked for, and what it is set against."""
_FEWEST_ZEROS, _WELL_ABOVE_ZERO = 3, 0.05
_STALL = 20 * 60
"""The fewest seconds without progress that count as a hang."""
_PACES = 10
"""The same in multiples of the time between two logged steps."""
_BRIEFEST_STOP = 3
"""Stamps count whole seconds."""
_FRESH = 7 * 24 * 3600
_AT_ONCE = 120
"""Seconds within which a file's last change is taken for the writing of its last stamp."""


class Slowdown(NamedTuple):
    last_quick: Reading
    last: Reading
    before: float
    after: float
    """Seconds of a step, or of a rank's wait for data."""
    rank: int | None = None
    """The only one whose wait for data grew."""


class Spike(NamedTuple):
    reading: Reading
    of_norm: bool
    usual: float
    value: float


def slowdown(curve: Curve) -> Slowdown | None:
    """All ranks' steps take equally long, since they wait for one another. Only the time for data tells them apart."""
    if not (whole := _slower([(point.reading, point.seconds) for point in curve.points])):
        return None
    ranked = [series for series in curve.series if series.rank is not None]
    own = [found._replace(rank=series.rank) for series in ranked if (found := _slower_for_data(series))]
    explains_it = len(own) == 1 < len(ranked) and 2 * (own[0].after - own[0].before) > whole.after - whole.before
    return own[0] if explains_it else whole


def _slower_for_data(series: Series) -> Slowdown | None:
    return _slower([(reading, reading.data_time) for reading in series.readings])


def _slower(measured: list[tuple[Reading, float | None]]) -> Slowdown | None:
    times = [(reading, seconds) for reading, seconds in measured if seconds is not None and 0 <= seconds < math.inf]
    if len(times) < 2 * _FEWEST_SLOW:
        return None
    early = median(seconds for _, seconds in times[: max(_FEWEST_SLOW, len(times) // 4)])
    slow = _slow_end(times, early * _STILL_SLOW)
    if len(slow) < _FEWEST_SLOW:
        return None
    late = median(seconds for _, seconds in slow[:_FEWEST_SLOW])
    is_slower = late > max(early * _SLOWER, early + _NOTICEABLE)
    return Slowdown(times[-len(slow) - 1][0], times[-1][0], early, late) if is_slower else None


def _slow_end(times: list[tuple[Reading, float]], limit: float) -> list[tuple[Reading, float]]:
    """From the last backwards. Once it is long, a few quick steps among the slow ones do not end it."""
    length = lead = best = 0
    for count, (_, seconds) in enumerate(reversed(times[1:]), 1):
        lead += 1 if seconds > limit else -_FEWEST_SLOW
        if lead < 0:
            break
        if lead > best:
            length, best = count, lead
    return times[::-1][:length]


def spike(curve: Curve) -> Spike | None:
    """Among the last finite steps, the first that is far above all those before it."""
    readings = [point.reading for point in curve.points if point.loss is not None and not point.reading.has_bad_norm]
    for index in range(max(_LAST_POINTS, len(readings) - _LAST_POINTS), len(readings)):
        reading, calm = readings[index], readings[max(0, index - _CALM_POINTS) : index]
        if usual := _towers_over(reading.loss, [each.loss for each in calm], times=2):
            return Spike(reading, False, usual, reading.loss or 0)
        if usual := _towers_over(reading.grad_norm, [each.grad_norm for each in calm], times=10):
            return Spike(reading, True, usual, reading.grad_norm or 0)
    return None


def _towers_over(value: float | None, calm: list[float | None], times: int) -> float | None:
    """The usual value, if so. A loss that can be negative has no scale to go by."""
    known = [each for each in calm if each is not None]
    if value is None or len(known) < _LAST_POINTS or min(known) <= 0:
        return None
    return median(known) if value > times * max(median(known), 0.75 * max(known)) else None


def first_of_the_zeros(curve: Curve) -> Reading | None:
    """Where a loss that was well above 0 fell to it for good. Without a gradient norm, a NaN may show only so."""
    losses = [point.reading for point in curve.points if point.loss is not None]
    zeros = list(takewhile(lambda reading: reading.loss == 0, reversed(losses)))
    fell = _FEWEST_ZEROS <= len(zeros) < len(losses) and (losses[-len(zeros) - 1].loss or 0) > _WELL_ABOVE_ZERO
    return zeros[-1] if fell else None


def is_stalled(curve: Curve, seconds: float) -> bool:
    """Whether so long a time without a step is far beyond the job's pace, and beyond its longest pause so far."""
    gaps = [(gap, later.position - earlier.position) for earlier, later, gap in _gaps(curve.points)]
    if len(gaps) < 2:
        return False
    pause = max(gap - steps * (curve.pace or 0) for gap, steps in gaps)
    return seconds >= max(_STALL, _PACES * min(gap for gap, _ in gaps[-3:]), 2 * pause)


def had_stopped(curve: Curve, seconds: float) -> bool:
    """Whether a pause is far longer than those between the last logged steps. It need not be long enough for a hang."""
    gaps = [gap for _, _, gap in _gaps(curve.points)[-_LAST_POINTS:]]
    return seconds >= max(_BRIEFEST_STOP, _PACES * fmean(gaps or [0]))


def _gaps(points: list[Point]) -> list[tuple[Point, Point, float]]:
    pairs = ((a, b, seconds_between_readings(a.reading, b.reading)) for a, b in pairwise(points))
    return [(a, b, gap) for a, b, gap in pairs if gap is not None]


def idle_time(curve: Curve, ended: datetime | None, modified: float | None) -> Known[float] | None:
    """The seconds since the last step: by later lines, by a file that is the job's own, or by today's clock alone."""
    if not (curve.last and (stamp := curve.last.at.time) and ended):
        return None
    if is_stalled(curve, logged := seconds_between(stamp, ended)):
        return Known(logged, "stated")
    now = datetime.now()
    is_original = modified and abs(seconds_between(ended, datetime.fromtimestamp(modified))) < _AT_ONCE
    since = seconds_between(near(stamp, now), now)
    return (
        Known(since, "derived" if is_original else "guessed") if since < _FRESH and is_stalled(curve, since) else None
    )
