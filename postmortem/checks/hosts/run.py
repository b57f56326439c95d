"""Start the workers, search, and answer."""

import argparse
import resource
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from postmortem.checks.allocation import Allocation
from postmortem.checks.hosts.result import result_of
from postmortem.checks.hosts.search import search
from postmortem.checks.hosts.workers import Workers
from postmortem.checks.steps import steps
from postmortem.scripts import HOSTS, scripts

_MEGABYTES_ON_GPUS, _MEGABYTES_ON_CPUS = 64, 4
_LEAST_SECONDS = 10
"""The shortest timeout of a call. A healthy host can take nearly this long, so less would prove nothing."""


def check_hosts(
    allocation: Allocation, arguments: Sequence[str], python: str, deadline: float, on_round: Callable[[str], None]
) -> dict[str, Any]:
    options, hosts = _options(arguments), [node.name for node in allocation.nodes]
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # each host's srun takes two
    shares, source = [[node] for node in allocation.nodes], scripts()[HOSTS].standalone()
    with steps(allocation.job, shares, source, [python, "-s"], deadline) as started:
        workers = Workers(started, max(options.seconds, _LEAST_SECONDS), deadline, on_round)
        megabytes = max(1, options.megabytes or (_MEGABYTES_ON_GPUS if workers.on_gpus else _MEGABYTES_ON_CPUS))
        found = search(hosts, partial(workers.run, numel=megabytes << 18))
    return result_of(hosts, found, workers, megabytes)


def _options(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog=f"postmortem check {HOSTS}")
    parser.add_argument("--megabytes", type=int)
    parser.add_argument("--seconds", type=float, default=30)
    return parser.parse_args(arguments)
