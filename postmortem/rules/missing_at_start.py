"""The ranks that never reached the start-up barrier. Those that did reach it print a line while they wait."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt, StartBarrier
from postmortem.rules.doubts import Reason, doubts_if
from postmortem.rules.findings import MissingAtStart


def missing_at_start(attempt: Attempt) -> Iterator[MissingAtStart]:
    if (barrier := attempt.start_barrier) and barrier.joined != barrier.size:
        yield MissingAtStart(
            evidence=(barrier.at,),
            ranks=tuple(sorted(_absent(barrier))),
            doubts=doubts_if({Reason.MAY_YET_COME: not barrier.timed_out}),
            surplus=barrier.joined > barrier.size,
        )


def _absent(barrier: StartBarrier) -> set[int]:
    """The ranks that printed nothing at the barrier, if their number agrees with the barrier's own count."""
    if barrier.reporters is None or (count := barrier.size - barrier.joined) < 0:
        return set()
    silent = set(range(barrier.size)) - barrier.reporters
    if len(silent) == count + 1:
        silent.discard(0)  # it hosts the store that counted the others, and comes to the barrier only after them
    return silent if len(silent) == count else set()
