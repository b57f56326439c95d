"""One worker on each host, which imports torch once and then runs trials on request."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any

from postmortem.checks.hosts.trials import Hosts, Timing, Trial
from postmortem.checks.steps import Step
from postmortem.report.schema import CheckedGpu, Model

_WORST_FIRST = ("wrong", "no-room", "erred", "failed", "unstarted", "hung", "passed")
"""The worst state counts for a pair, since an error on one host explains a hang on the other."""
_LEAST_SILENCE = 20


class About(Model):
    """What a worker says of its host."""

    models: list[str]
    coverage: str
    gpus: list[CheckedGpu]
    gpus_on_host: int | None
    unusable: list[str]
    ranks: int
    port: int


@dataclass(frozen=True)
class Out:
    """Why a host is left out of the trials."""

    reason: str
    is_its_fault: bool = True
    """Whether that makes the host bad, provided that at least half of the hosts do take part."""


class Workers:
    def __init__(self, steps: list[Step], seconds: float, deadline: float, on_round: Callable[[str], None]) -> None:
        self._steps = {step.nodes[0].name: step for step in steps}
        self._seconds, self._on_round, self._numbers = seconds, on_round, count()
        self._deadline = time.monotonic() + deadline
        self.about: dict[str, About] = {}
        self.out: dict[str, Out] = {}
        self.ran_out_of_time = False
        self._await_start()
        self.on_gpus = any(about.models for about in self.about.values())
        self.out |= {host: Out(reason) for host in self.about if (reason := self._lacks_gpus(host))}

    def _await_start(self) -> None:
        """Wait until the workers have started.

        A host that is a little late has only a cold cache. One that takes minutes longer than the first is hung.
        """
        began, waiting, latest = time.monotonic(), dict(self._steps), self._deadline
        while waiting and time.monotonic() < latest:
            time.sleep(0.1)
            for host, step in list(waiting.items()):
                if (result := step.result(0)) and "port" in result:
                    self.about[host] = About.model_validate(result)
                    latest = min(latest, began + 3 * (time.monotonic() - began) + 4 * self._seconds)
                elif result or step.has_ended:
                    why = result["detail"] if result else step.complaint
                    self.out[host] = Out(f"could not start: {why}", is_its_fault=False)
                else:
                    continue
                del waiting[host]
        late = Out(f"had not started after {time.monotonic() - began:.0f} s", is_its_fault=latest < self._deadline)
        self.out |= dict.fromkeys(waiting, late)

    def _lacks_gpus(self, host: str) -> str:
        def missing(name: str) -> int:
            return (self._steps[name].nodes[0].gpus or self.on_gpus) - len(self.about[name].models)

        if unusable := self.about[host].unusable:
            return "; ".join(unusable)
        # If all fall short, torch is a build for the CPU, or the GPUs are split by MIG.
        if missing(host) <= 0 or all(missing(other) > 0 for other in self.about):
            return ""
        seen = len(self.about[host].models)
        return f"shows torch only {seen} of its {seen + missing(host)} GPUs" if seen else "shows torch no GPU"

    def run(self, wanted: list[Hosts], numel: int) -> list[Trial]:
        wanted = [hosts for hosts in wanted if self.out.keys().isdisjoint(hosts)]
        self.ran_out_of_time |= bool(wanted) and time.monotonic() > self._deadline
        if not wanted or self.ran_out_of_time:
            return []
        what = "host" if len(wanted[0]) == 1 else "pair"
        self._on_round(f"{len(wanted)} {what}{'s' * (len(wanted) > 1)}{' alone' * (what == 'host')}")
        for hosts in wanted:
            self._order(hosts, numel)
        return [self._trial(hosts) for hosts in wanted]

    def _order(self, hosts: Hosts, numel: int) -> None:
        address = self._steps[hosts[0]].nodes[0].address if len(hosts) > 1 else "127.0.0.1"
        store, ranks = [address, self.about[hosts[0]].port, f"trial-{next(self._numbers)}"], 0
        order = {"size": sum(self.about[host].ranks for host in hosts), "numel": numel, "seconds": self._seconds}
        for host in hosts:
            self._steps[host].send(order | {"first": ranks, "store": store})
            ranks += self.about[host].ranks

    def _trial(self, hosts: Hosts) -> Trial:
        replies = [reply for host in hosts if (reply := self._reply(host))]
        if len(replies) < len(hosts):
            return Trial(hosts, "silent", silent=tuple(host for host in hosts if host in self.out))
        worst = min(replies, key=lambda reply: _WORST_FIRST.index(reply["state"]))
        timings = {
            name: Timing(*map(max, zip(*(reply["timings"][name] for reply in replies), strict=True)))
            for name in worst["timings"]
        }
        kind = tuple(sorted(tuple(self.about[host].models) for host in hosts))
        return Trial(hosts, worst["state"], worst["detail"], timings, kind)

    def _reply(self, host: str) -> dict[str, Any] | None:
        """The host's answer, or None if its worker died or went silent. A worker ends a hung trial by itself."""
        step = self._steps[host]
        while not (reply := step.result(1)):
            if step.has_ended or time.monotonic() - step.heard > max(_LEAST_SILENCE, 2 * self._seconds):
                self.out[host] = Out(f"died in a trial: {step.complaint}" if step.has_ended else "stopped answering")
                return None
        return reply
