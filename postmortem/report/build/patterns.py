"""What repeated failures have in common: the step, the host, or the time that the job had run."""

from collections.abc import Iterable
from math import inf
from typing import Literal

from postmortem.report.schema import Failure, Pattern
from postmortem.util.ranges import name_duration

_SAME_TIME = 0.03
_ROUNDING = 2
"""Seconds, since stamps hold whole ones."""


class _Shared:
    """What the failures so far have in common. It does not grow with their number."""

    def __init__(self, first: Failure) -> None:
        self.count = 0
        self.step, self.began_alike = first.step, True
        self._first = first
        self._blamed, self._ran_on = set(first.hosts), set[str]()
        self._timed, self._shortest, self._longest, self._total = 0, inf, 0.0, 0.0
        self.add(first)

    def add(self, failure: Failure) -> None:
        self.count += 1
        self.step = self.step if failure.step == self.step else None
        self.began_alike &= failure.first_step == self._first.first_step
        self._blamed.intersection_update(failure.hosts)
        if len(self._ran_on) < 2:
            self._ran_on.update(failure.ran_on)
        if failure.seconds and failure.step:
            self._timed, self._total = self._timed + 1, self._total + failure.seconds
            self._shortest, self._longest = min(self._shortest, failure.seconds), max(self._longest, failure.seconds)

    @property
    def host(self) -> str | None:
        """A job that has only one host always fails there."""
        return min(self._blamed) if len(self._blamed) == 1 and self._ran_on - self._blamed else None

    @property
    def seconds(self) -> float | None:
        """Jobs that fail as they start all do so after about the same time."""
        if self._timed < self.count or self._shortest < 5 * _ROUNDING:
            return None
        is_same = self._longest - self._shortest <= _ROUNDING + _SAME_TIME * self._shortest
        return self._total / self.count if is_same else None


def pattern_in(failures: Iterable[Failure]) -> Pattern | None:
    """None unless it holds for all of them."""
    rest = iter(failures)
    shared = _Shared(next(rest, Failure()))
    for failure in rest:
        shared.add(failure)
    return _pattern(shared) if shared.count > 1 else None


def _pattern(shared: _Shared) -> Pattern | None:
    step, host, seconds = shared.step, shared.host, shared.seconds
    kind: Literal["same-step", "same-host", "same-time"]
    if step:
        kind, what = "same-step", f"at the same step ({step}), which points to the data or the code"
        if host:
            what += f". But it was on {host} each time, so try other hosts too"
        elif seconds and shared.began_alike:
            what += ". But it ran the same steps each time, so a leak or a time limit fits too"
    elif host:
        kind, what = "same-host", f"on the same host, {host}, which points to the machine"
    elif seconds:
        kind, what = "same-time", f"after the same elapsed time, {name_duration(seconds)}: suspect a limit or a leak"
    else:
        return None
    times = "twice" if shared.count == 2 else f"{shared.count} times"
    return Pattern(kind=kind, failures=shared.count, summary=f"It failed {times} {what}.")
