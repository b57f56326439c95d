"""The rounds, and what they show of each host. It knows nothing of SLURM or torch."""

from dataclasses import dataclass, field

from postmortem.checks.hosts.pairs import Pairs
from postmortem.checks.hosts.trials import Lag, RunRound, Trial, lags, lasting, run_all

_MOST_ROUNDS = 5
_ROUNDS_TO_FIND_A_PAIR = 3


@dataclass
class Findings:
    alone: dict[str, Trial]
    pairs: Pairs
    bad: dict[str, list[Trial]] = field(default_factory=dict)
    slow: dict[str, Lag] = field(default_factory=dict)
    shared: list[Trial] = field(default_factory=list)
    """Failures that single out no host."""
    flukes: list[Trial] = field(default_factory=list)
    """Failures that did not happen again. Wrong values never count as a fluke."""


def search(hosts: list[str], run: RunRound) -> Findings:
    first = run([(host,) for host in hosts])
    flukes = _flukes([trial for trial in first if trial.failed], run)
    alone = {trial.hosts[0]: flukes.get(trial, trial) for trial in first}
    passed = [host for host, trial in alone.items() if trial.passed]
    failed = {host: [trial] for host, trial in alone.items() if trial.failed}
    if not passed:
        return Findings(alone, Pairs([], []), shared=[trial for (trial,) in failed.values()])

    slow = lasting({trial.hosts[0]: lag for trial, lag in lags(alone.values()).items()}, run)
    pairs = _in_pairs([host for host in passed if host not in slow], run)
    blamed = {} if _is_fabric(pairs) else pairs.bad
    shared = [trial for trial in pairs.trials if trial.failed and blamed.keys().isdisjoint(trial.hosts)]
    # Where no pair passed, or many failed, the failures have repeated one another.
    flukes |= _flukes(shared, run) if len(shared) == 1 else {}
    shared = [trial for trial in shared if trial not in flukes]
    return Findings(alone, pairs, failed | blamed, slow | lasting(pairs.slow, run), shared, list(flukes))


def _flukes(failed: list[Trial], run: RunRound) -> dict[Trial, Trial]:
    """The failed trials that pass when they are run again, each with its second trial."""
    again = run_all([trial.hosts for trial in failed if trial.state != "wrong"], run)
    return {trial: second for trial in failed if (second := again.get(trial.hosts)) and second.passed}


def _in_pairs(hosts: list[str], run: RunRound) -> Pairs:
    pairs = Pairs(hosts, [])
    for number in range(_MOST_ROUNDS):
        is_hopeless = number >= _ROUNDS_TO_FIND_A_PAIR and not pairs.cleared
        if is_hopeless or not (trials := run(pairs.next_round(number))):
            break
        gone = {host for trial in trials if trial.state == "silent" for host in trial.silent}
        pairs = Pairs([host for host in pairs.hosts if host not in gone], [*pairs.trials, *trials])
    return pairs


def _is_fabric(pairs: Pairs) -> bool:
    """Whether the network is the likelier cause: most hosts are bad, or bad hosts work with each other like a rack."""
    work_together = any(trial.passed and set(trial.hosts) <= pairs.bad.keys() for trial in pairs.trials)
    return work_together or 2 * len(pairs.bad) > len(pairs.hosts)
