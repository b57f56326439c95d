"""Put the findings on the hosts into words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from postmortem.checks.hosts.pairs import partner
from postmortem.checks.hosts.search import Findings
from postmortem.checks.hosts.trials import Lag, Trial
from postmortem.checks.hosts.workers import Workers
from postmortem.report.schema import CheckedHost
from postmortem.util.hostlists import compress

_MOST_LINES = 8


def result_of(hosts: list[str], found: Findings, workers: Workers, megabytes: int) -> dict[str, Any]:
    """The fields of a Check."""
    checked = [_checked(host, found, workers) for host in hosts]
    outcome, headline = _headline(checked, found, workers.ran_out_of_time)
    lines = _by_sentence({host.name: host.detail for host in sorted(checked, key=lambda host: host.state == "passed")})
    return {
        "outcome": outcome,
        "detail": "\n".join([headline, *lines, *_notes(found, workers, megabytes)]),
        "device": "cuda" if workers.on_gpus else "cpu" if workers.about else None,
        "hosts": checked,
        "exclude": [host.name for host in checked if host.state in ("bad", "slow")],
    }


def _named(hosts: list[str]) -> str:
    return " and ".join(hosts) if len(hosts) <= 2 else compress(hosts)


def _by_sentence(sentences: dict[str, str]) -> list[str]:
    hosts = defaultdict(list)
    for host, sentence in sentences.items():
        hosts[sentence].append(host)
    lines = [f"{_named(names)}: {sentence}" for sentence, names in hosts.items()]
    more = len(lines) - _MOST_LINES
    return lines if more <= 1 else [*lines[:_MOST_LINES], f"{more} more lines like these are in the JSON"]


def _checked(host: str, found: Findings, workers: Workers) -> CheckedHost:
    state, detail = _standing(host, found, workers)
    about = workers.about[host].model_dump(include={"gpus", "gpus_on_host"}) if host in found.alone else {}
    return CheckedHost.model_validate({"name": host, "state": state, "detail": detail} | about)


def _standing(host: str, found: Findings, workers: Workers) -> tuple[str, str]:
    if out := workers.out.get(host):
        is_odd = 2 * len(workers.out) <= len(workers.about.keys() | workers.out.keys())
        has_broken_gpu = host in workers.about and workers.about[host].unusable
        return "bad" if has_broken_gpu or (out.is_its_fault and is_odd) else "undecided", out.reason
    if trials := found.bad.get(host):
        return "bad", _failed(host, trials)
    if lag := found.slow.get(host):
        return "slow", _lagged(host, lag)
    if not (alone := found.alone.get(host)) or not alone.passed:
        return "undecided", _failed(host, [alone]) if alone else "was not tried"
    if trials := [trial for trial in found.shared if host in trial.hosts]:
        return "undecided", f"passed alone, but {_failed(host, trials)}"
    if host not in found.pairs.cleared and workers.ran_out_of_time:
        return "undecided", "passed alone, and then the time was up"
    if any(trial.passed for trial in found.pairs.of[host]):
        return "passed", "passed alone and in pairs"
    return "passed" if len(found.pairs.hosts) == 1 else "undecided", "passed alone, and had no healthy partner"


def _failed(host: str, trials: list[Trial]) -> str:
    if len(trials[0].hosts) == 1:
        return f"alone, {trials[0].detail}"
    alike = [partner(host, trial) for trial in trials if trial.state == trials[0].state]
    others = [partner(host, trial) for trial in trials if trial.state != trials[0].state]
    sentence = f"beside {' and '.join(alike)}, {trials[0].detail}"
    return f"{sentence}; failed beside {' and '.join(others)}" if others else sentence


def _lagged(host: str, lag: Lag) -> str:
    own, other = (trial.timings[lag.measure].median * 1000 for trial in (lag.trial, lag.yardstick))
    where = "alone" if len(lag.trial.hosts) == 1 else f"beside {partner(host, lag.trial)}"
    peers = " with ".join(lag.yardstick.hosts)
    return f"{where}, its {lag.measure} took {own:.1f} ms, against {other:.1f} ms on {peers}; it lagged in every repeat"


def _headline(checked: list[CheckedHost], found: Findings, was_cut_short: bool) -> tuple[str, str]:
    named = {state: [host.name for host in checked if host.state == state] for state in ("bad", "slow", "undecided")}
    claims = [
        f"{_named(named[state])} {'is' if len(named[state]) == 1 else 'are'} {state}"
        for state in ("bad", "slow")
        if named[state]
    ]
    is_fault = any(trial.shows_a_fault for trial in found.shared)
    if found.shared:
        claims.append(_what_they_share(found, was_cut_short) if is_fault else "the trials could not run")
    if claims:
        return "confirmed" if is_fault or named["bad"] or named["slow"] else "not-testable", "; ".join(claims)
    if named["undecided"]:
        return "not-testable", f"{len(named['undecided'])} of {len(checked)} hosts could not be tested in full"
    return "not-reproduced", f"all {len(checked)} hosts passed" if len(checked) > 1 else "the only host passed"


def _what_they_share(found: Findings, was_cut_short: bool) -> str:
    if len(found.shared[0].hosts) == 1:
        is_only = len(found.alone) == 1
        return "the only host fails" if is_only else "no host passes alone, so a setting is likelier than any host"
    if len(found.pairs.hosts) == 2:
        return "two hosts fail together, and it takes a third to tell which, or whether it is the fabric"
    failed = f"{len(found.shared)} of {len(found.pairs.trials)} pairs failed"
    if was_cut_short:
        return f"{failed}, and there was no time to single out a host"
    return f"{failed} and no host stands out, so the fabric or a network setting is likelier"


def _notes(found: Findings, workers: Workers, megabytes: int) -> Iterator[str]:
    for trial in found.flukes[:3]:
        yield f"{' with '.join(trial.hosts)}: {trial.detail} once, and then passed"
    if workers.ran_out_of_time:
        yield "the --deadline ended the search early"
    yield from _by_sentence({host: workers.about[host].coverage for host in found.alone})
    for where, trials in (("within a host", found.alone.values()), ("across a pair", found.pairs.trials)):
        if rates := _rates(trials, megabytes):
            yield f"an all-reduce of {megabytes} MiB {where} moved {rates} GB/s"


def _rates(trials: Iterable[Trial], megabytes: int) -> str:
    """The lowest and highest rate in GB/s: the size divided by the time, which nccl-tests call algbw."""
    rates = sorted(
        (megabytes << 20) / t.timings["all-reduce"].median / 1e9 for t in trials if "all-reduce" in t.timings
    )
    return " to ".join(dict.fromkeys(f"{rate:.3g}" for rate in rates[:1] + rates[-1:]))
