"""What the trials of pairs show so far, and which hosts to pair next. If a pair fails, both its hosts are suspects."""

from collections import defaultdict
from functools import cached_property

from postmortem.checks.hosts.trials import Hosts, Lag, Trial, lags

_WITNESSES = 2
"""Healthy partners beside which a host must fail. With only one, the link between the two could be at fault."""
_ENOUGH_TO_COMPARE = 6
"""The trials needed to compare speeds. With fewer, every trial may include a slow host."""


def partner(host: str, trial: Trial) -> str:
    return next(other for other in trial.hosts if other != host)


class Pairs:
    def __init__(self, hosts: list[str], trials: list[Trial]) -> None:
        self.hosts, self.trials, self._lags = hosts, trials, lags(trials)
        self.of: dict[str, list[Trial]] = defaultdict(list)
        for trial in trials:
            for host in trial.hosts:
                self.of[host].append(trial)
        self.cleared = {host for trial in trials if trial.passed and trial not in self._lags for host in trial.hosts}

    @cached_property
    def bad(self) -> dict[str, list[Trial]]:
        """The hosts that failed beside healthy ones, each with those trials."""
        against = {
            host: [trial for trial in self.of[host] if trial.failed and self._is_sound(partner(host, trial), host)]
            for host in self.hosts
        }
        return {host: trials for host, trials in against.items() if len(trials) >= _WITNESSES}

    def _is_sound(self, witness: str, accused: str) -> bool:
        """Whether the witness is healthy: it passed, and failed only beside the accused or hosts that never passed."""
        others = (partner(witness, trial) for trial in self.of[witness] if trial.failed)
        return witness in self.cleared and all(other == accused or other not in self.cleared for other in others)

    @cached_property
    def slow(self) -> dict[str, Lag]:
        """The hosts that were never fast, and that were slow beside hosts that are fast."""
        against = {
            host: [self._lags[t] for t in self.of[host] if t in self._lags and partner(host, t) in self.cleared]
            for host in self.hosts
            if host not in self.cleared and host not in self.bad
        }
        return {host: found[0] for host, found in against.items() if len(found) >= _WITNESSES}

    @cached_property
    def unexplained(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.failed and self.bad.keys().isdisjoint(trial.hosts)]

    def next_round(self, number: int) -> list[Hosts]:
        """The pairs for this round.

        First come neighbours, which usually share a switch. Then come hosts that are far apart, and then only the
        suspects.
        """
        if number == 0:
            return list(zip(self.hosts[::2], self.hosts[1::2], strict=False))
        open_ = [host for host in self.hosts if host not in self.bad and host not in self.slow]
        accused = {host for trial in self.unexplained for host in trial.hosts}
        suspects = [host for host in open_ if host not in self.cleared or host in accused]
        sound = [host for host in open_ if host in self.cleared and host not in accused]
        everyone = number == 1 or len(self.trials) < _ENOUGH_TO_COMPARE
        free = dict.fromkeys([*_far_first(sound), *_far_first(suspects)])
        pairs: list[Hosts] = []
        for host in (host for host in [*suspects, *(sound if everyone else ())] if host in free):
            met = {host, *(partner(host, trial) for trial in self.of[host])}
            if other := next((other for other in free if other not in met), None):
                pairs.append((host, other))
                del free[host], free[other]
        return pairs


def _far_first(hosts: list[str]) -> list[str]:
    return hosts[len(hosts) // 2 :] + hosts[: len(hosts) // 2]
