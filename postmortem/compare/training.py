"""How two runs differ in pace, loss and learning rate, beyond what two equal runs would."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean, median

from postmortem.compare.run import Change, Run
from postmortem.model.curve import Point
from postmortem.model.trends import slowdown

_FEWEST, _LAST = 3, 20
"""Logged steps: the fewest that tell anything, and how many of the last are compared."""
_OTHER_PACE, _OTHER_LOSS = 1.25, 1.15
_NOTICEABLE_SECONDS, _NOTICEABLE_LOSS = 0.03, 0.05
_LEARNING_RATE = re.compile(r"(?i)\b(?:lr|learning[ _]rate)['\"]?[ :=]+['\"]?(\d+(?:\.\d+)?(?:e[-+]?\d+)?)(?![\w.])")


def pace(before: Run, after: Run) -> Iterator[Change]:
    curves = before.attempt.curve, after.attempt.curve
    old, new = (curve.pace for curve in curves)
    times = [[point.seconds for point in curve.points if point.seconds] for curve in curves]
    if not (old and new) or min(map(len, times)) < _FEWEST:
        return
    was, now = map(slowdown, curves)
    # Clocks count whole seconds, which can move a median, and one pause moves a mean. Both must differ.
    if all(_differ(a, b, _OTHER_PACE, _NOTICEABLE_SECONDS) for a, b in ((old, new), map(fmean, times))):
        yield "pace", _name_pace(old), _name_pace(new)
    elif now and not was and now.rank is None:
        yield "pace at the end", _name_pace(old), _name_pace(now.after)


def _name_pace(seconds: float) -> str:
    return f"{seconds:.3g} s a step" if seconds < 100 else f"{seconds:.0f} s a step"


def loss(before: Run, after: Run) -> Iterator[Change]:
    theirs = {point.position: point for point in after.attempt.curve.points if point.step is not None}
    own = (point for point in before.attempt.curve.points if point.step is not None)
    shared = [(point, theirs[point.position]) for point in own if point.position in theirs]
    yield from _nan(before, after)
    yield from _level([(a.position, a.loss, b.loss) for a, b in shared if a.loss is not None and b.loss is not None])
    yield from _learning_rate(shared)


def _nan(before: Run, after: Run) -> Iterator[Change]:
    old, new = _finiteness(before), _finiteness(after)
    if old and new and (old == "finite") != (new == "finite"):
        yield "loss", old, new


def _finiteness(run: Run) -> str | None:
    readings = [point.reading for point in run.attempt.curve.points if point.loss is not None or point.reading.is_nan]
    if first := next((reading for reading in readings if reading.is_nan), run.attempt.nan and run.attempt.nan.last):
        return "NaN or infinite" + ("" if first.step is None else f", first logged at step {first.step}")
    return "finite" if readings else None


def _level(losses: list[tuple[int, float, float]]) -> Iterator[Change]:
    """A change of the loss, if one run is above the other at nearly every step, and by more than the noise."""
    last = losses[-min(_LAST, max(_FEWEST, len(losses) // 4)) :]
    if len(last) < _FEWEST:
        return
    steps, old, new = zip(*last, strict=True)
    above = sum(b > a for _, a, b in last) / len(last)
    noise = min(median(abs(b - a) for a, b in pairwise(each)) for each in (old, new))
    if not 0.1 < above < 0.9 and _differ(median(old), median(new), _OTHER_LOSS, max(_NOTICEABLE_LOSS, 2 * noise)):
        yield f"loss at steps {steps[0]}-{steps[-1]}", f"{median(old):.4g}", f"{median(new):.4g}"


def _learning_rate(shared: list[tuple[Point, Point]]) -> Iterator[Change]:
    """The first step at which the learning rates differ. Many scripts print the rate only with their steps."""
    for point, other in shared:
        old, new = (_LEARNING_RATE.search(each.reading.at.text) for each in (point, other))
        if old and new and _differ(float(old[1]), float(new[1]), 1.05, 0):
            yield f"learning rate at step {point.position}", old[1], new[1]
            return


def _differ(one: float, other: float, factor: float, least: float) -> bool:
    gap = abs(one - other)
    return gap > least and gap > (factor - 1) * min(abs(one), abs(other))
