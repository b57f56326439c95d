"""Stops from outside, and whether the job was hanging by then."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from postmortem.model import attempt as model
from postmortem.model.clock import precedes
from postmortem.normalise.line import Line
from postmortem.normalise.times import seconds_between
from postmortem.rules.findings import Stop

_STALL = 20 * 60
"""The fewest seconds without progress that count as a hang."""
_PACES = 10
"""The same in multiples of the time that a logged step took."""


def stops(attempt: model.Attempt) -> Iterator[Stop]:
    """One finding for each reason."""
    by_reason: dict[str, list[model.Stop]] = defaultdict(list)
    for stop in attempt.stops:
        by_reason[stop.reason].append(stop)
    for reason, alike in by_reason.items():
        last_step, silence = _stall(attempt, alike[0].time) or (None, None)
        yield Stop(
            evidence=tuple(filter(None, [*(stop.at for stop in alike[:2]), last_step])),
            hosts=tuple(dict.fromkeys(stop.host for stop in alike if stop.host)),
            reason=reason,
            silence=silence,
        )


def _stall(attempt: model.Attempt, stopped: datetime | None) -> tuple[Line, float] | None:
    """The last step and the seconds since, if the job had logged none for far longer than its pace."""
    timed = [(step.at.time, step) for step in attempt.steps if step.at.time and not step.bar]
    if not (timed and stopped and attempt.began):
        return None
    time, last = max(timed, key=lambda pair: seconds_between(stopped, pair[0]))
    if last.advances < 3 or any(step.bar and precedes(last.at, step.at) for step in attempt.steps):
        return None
    pace, silence = seconds_between(attempt.began, time) / last.advances, seconds_between(time, stopped)
    return (last.at, silence) if silence >= max(_STALL, _PACES * pace) else None
