"""What one host or a pair did in one trial, and which trials were slow compared with the others."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

Hosts = tuple[str, ...]
SLOW = 1.5
"""A trial is slow if its best time is this many times another's median. So noise makes fewer trials slow, not more."""
_FAST_SHARE = 6
"""The trial to compare with is among the fastest 1 in so many. Of four hosts with two slow, 1 pair in 6 is fast."""
_REPEATS = 2


class Timing(NamedTuple):
    best: float
    median: float


@dataclass(frozen=True, eq=False)
class Trial:
    hosts: Hosts
    state: str
    """A state of `scripts.ranks.Ending`; or `wrong`, or `no-room`, or `silent` if a host stopped answering."""
    detail: str = ""
    timings: dict[str, Timing] = field(default_factory=dict)
    kind: Hashable = None
    """Equal for trials on the same kind of hardware. Only those are compared."""
    silent: Hosts = ()

    @property
    def passed(self) -> bool:
        return self.state == "passed"

    @property
    def failed(self) -> bool:
        """Whether it counts against its hosts, provided that other trials pass."""
        return self.state not in ("passed", "no-room", "silent")

    @property
    def shows_a_fault(self) -> bool:
        """Whether it shows a fault even if no other trial passes."""
        return self.state in ("wrong", "failed", "hung")


class Lag(NamedTuple):
    measure: str
    trial: Trial
    yardstick: Trial


RunRound = Callable[[list[Hosts]], list[Trial]]
"""Runs trials that share no host, all at once. It skips them after the deadline, or if their host is gone."""


def lags(trials: Iterable[Trial]) -> dict[Trial, Lag]:
    alike: dict[tuple[Hashable, str], list[Trial]] = defaultdict(list)
    for trial in trials:
        for measure in trial.timings:
            alike[trial.kind, measure].append(trial)
    found: dict[Trial, Lag] = {}
    for (_, measure), peers in alike.items():
        yardstick = sorted(peers, key=lambda trial: trial.timings[measure].median)[(len(peers) - 1) // _FAST_SHARE]
        found |= {trial: lag for trial in peers if _shows(lag := Lag(measure, trial, yardstick))}
    return found


def lasting(suspected: dict[str, Lag], run: RunRound) -> dict[str, Lag]:
    """The suspected hosts that are slow again in every repeat.

    The fast trial is repeated too, because the load on the hosts may have changed.
    """
    for _ in range(_REPEATS):
        again = run_all([trial.hosts for lag in suspected.values() for trial in (lag.yardstick, lag.trial)], run)
        repeated = (
            (host, Lag(lag.measure, again[lag.trial.hosts], again[lag.yardstick.hosts]))
            for host, lag in suspected.items()
            if lag.trial.hosts in again and lag.yardstick.hosts in again
        )
        suspected = {host: lag for host, lag in repeated if _shows(lag)}
    return suspected


def _shows(lag: Lag) -> bool:
    own, other = lag.trial.timings.get(lag.measure), lag.yardstick.timings.get(lag.measure)
    return bool(own and other and own.best > SLOW * other.median)


def run_all(wanted: list[Hosts], run: RunRound) -> dict[Hosts, Trial]:
    return {trial.hosts: trial for each in _rounds(list(dict.fromkeys(wanted))) for trial in run(each)}


def _rounds(wanted: list[Hosts]) -> Iterator[list[Hosts]]:
    while wanted:
        now: list[Hosts] = []
        busy: set[str] = set()
        for hosts in wanted:
            if busy.isdisjoint(hosts):
                now.append(hosts)
                busy.update(hosts)
        yield now
        wanted = [hosts for hosts in wanted if hosts not in now]
