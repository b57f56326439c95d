"""The ranks that never came to the start-up barrier: those that came say so when it times out."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.rules.findings import MissingAtStart


def missing_at_start(attempt: Attempt) -> Iterator[MissingAtStart]:
    """They are named only if the barrier's own count agrees."""
    if (barrier := attempt.start_barrier) is None:
        return
    silent = set(range(barrier.size)) - barrier.reporters
    count = barrier.size - barrier.joined
    if len(silent) == count + 1:
        silent.discard(0)  # it hosts the store that counted the others, and comes to the barrier only after them
    if silent and len(silent) == count:
        yield MissingAtStart(evidence=(barrier.at,), ranks=tuple(sorted(silent)))
