"""The containers whose logs Kubernetes still has, and the attempt that each belongs to."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from postmortem.model.listing import Listed
from postmortem.parse.pods import Status


class Run(NamedTuple):
    pod: Listed
    container: str
    state: Status
    is_previous: bool = False


def by_attempt(pods: list[Listed]) -> list[list[Run]]:
    """The runs of each attempt, oldest first. A new attempt begins when a pod is restarted or replaced."""
    attempts: list[dict[str, Run]] = []
    for run in sorted((run for pod in pods for run in _runs(pod)), key=lambda run: run.state.started or datetime.min):
        if not attempts or run.pod.parts.host in attempts[-1] or _follows(run, attempts[-1].values()):
            attempts.append({})
        attempts[-1][run.pod.parts.host] = run
    for attempt, following in pairwise(attempts):
        began = min(run.state.started or datetime.max for run in following.values())
        for host, run in list(attempt.items()):
            # An elastic launcher outlives its peers, and starts its workers anew in the same container.
            if run.pod.is_elastic and host not in following and (run.state.time or datetime.max) > began:
                following[host] = attempt.pop(host)
    return [list(attempt.values()) for attempt in attempts]


def _follows(run: Run, others: Iterable[Run]) -> bool:
    """Whether the run began after all the others had ended. A Job without indexes gives each new try a new pod name."""
    started = run.state.started or datetime.min
    return run.pod.index is None and all((other.state.time or datetime.max) < started for other in others)


def _runs(pod: Listed) -> Iterator[Run]:
    """The previous and current run of the trainer, or of the init container that keeps it from starting.

    A container that is waiting has only its previous log.
    """
    container = pod.blocking_init or pod.trainer
    for state, is_previous in ((container.last_state, True), (container.state, False)):
        if state and (state.code is not None or state.reason == "Running"):
            yield Run(pod, container.name, state, is_previous)
