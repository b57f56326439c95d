"""Sentences on the loss, the pace and the checkpoints, and the curve that shows them."""

from collections.abc import Iterator
from itertools import groupby

from postmortem.knowledge.names import name_save, name_step
from postmortem.model.attempt import Attempt
from postmortem.model.curve import Curve, Point
from postmortem.model.nans import Nan
from postmortem.model.trends import first_of_the_zeros, slowdown, spike
from postmortem.report import schema
from postmortem.util.ranges import name_duration, name_ranks

_FEWEST_POINTS, _MOST_POINTS = 6, 200
_WHY_NOT = {"unfinished": "its save is not seen to end", "doubtful": "no finite loss shows that it holds no NaNs"}


def how_training_went(attempt: Attempt, *, failed: bool) -> Iterator[str]:
    curve = attempt.curve
    if failed and (jump := spike(curve)):
        what, where = "gradient norm" if jump.of_norm else "loss", name_step(jump.reading, curve)
        yield f"The {what} had a spike at {where}: {jump.value:.4g}, against about {jump.usual:.3g} before."
    if attempt.nan:
        yield from _nan(attempt.nan, curve)
    elif zero := first_of_the_zeros(curve):
        yield f"The loss is exactly 0 from {name_step(zero, curve)} on. Trainer logs a NaN so: check the weights."
    if slower := slowdown(curve):
        change = f"from {name_duration(slower.before)} to {name_duration(slower.after)} a step"
        since = f"after {name_step(slower.last_quick, curve)}"
        if slower.rank is None:
            yield f"The job grew slower {since}: {change}."
        else:
            yield f"Rank {slower.rank} alone grew slower {since}: its time for data went {change}."


def _nan(nan: Nan, curve: Curve) -> Iterator[str]:
    first = name_step(nan.first, curve)
    if not nan.lasts:
        yield f"The loss is not finite from {first} on, too briefly to tell whether it would have stayed so."
        return
    if sound := nan.last_finite:
        whose = f" by {name_ranks(nan.ranks)}" if len(nan.ranks) == 1 else ""
        yield f"The last sound loss logged{whose} is {sound.loss:.4g}, at {name_step(sound, curve)}."
    if nan.ranks:
        yield f"At {first} only {name_ranks(nan.ranks)} had it. The others' losses were still finite."
    if nan.last.loss == 0 and sound and sound.loss:
        yield "A loss of 0 beside a NaN gradient norm is a NaN that the trainer filtered out."
    elif nan.last.loss is None:
        yield "Megatron leaves a loss that is NaN out of its line."


def checkpoint_warning(attempt: Attempt) -> str | None:
    """Most jobs resume from their newest checkpoint by themselves."""
    if not (bad := [save for save in attempt.bad_saves if save.state != "overwritten"]):
        return None
    first, last = bad[0], bad[-1]
    if last.state == "poisoned":
        later = " and all after it" if len(bad) > 1 else ""
        return f"Move away {name_save(first, attempt.saves)}{later}, so that no restart loads weights with NaNs."
    return f"Before you resume, test or move away {name_save(last, attempt.saves)}: {_WHY_NOT[last.state]}."


def curve_for(attempt: Attempt, *, failed: bool) -> schema.Curve | None:
    curve = attempt.curve
    if len(curve.points) < _FEWEST_POINTS or not any(point.loss or point.seconds for point in curve.points):
        return None
    first, last = curve.points[0].position, curve.points[-1].position
    marks = [
        schema.Mark(position=position, kind="checkpoint" if save.state == "good" else "bad-checkpoint", label=save.path)
        for save in attempt.saves[-_MOST_POINTS:]
        if first
        <= (position := _position(save.step, curve) or curve.position_of(save.at) or first - 1)
        <= last + curve.logs_every
    ]
    if failed:
        nan = attempt.nan and attempt.nan.lasts and attempt.nan.first
        onset = nan and (_position(nan.step, curve) or curve.position_of(nan.at))
        marks.append(schema.Mark(position=onset or last, kind="failure", label="NaN" if nan else None))
    points = [
        schema.Point(
            position=point.position,
            loss=point.loss,
            nan=point.reading.is_nan,
            seconds=point.seconds and round(point.seconds, 4),
        )
        for point in _thinned(curve.points)
    ]
    return schema.Curve(unit="log line" if curve.points[0].step is None else "step", points=points, marks=marks)


def _position(step: int | None, curve: Curve) -> int | None:
    return None if curve.counts_by_epoch or curve.points[0].step is None else step


def _thinned(points: list[Point]) -> Iterator[Point]:
    """Of neighbours, the worst loss and the slowest step, so that no spike is lost."""
    first, last = points[0].position, points[-1].position
    for _, group in groupby(points[:-1], lambda point: (point.position - first) * _MOST_POINTS // (last - first)):
        near = list(group)
        slowest = max((point.seconds for point in near if point.seconds), default=None)
        yield max(near, key=lambda point: (point.reading.is_nan, point.loss or 0))._replace(seconds=slowest)
    yield points[-1]
