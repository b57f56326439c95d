"""A job that hung while NCCL set up a communicator, where no watchdog gives a timeout."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt, Setup
from postmortem.model.known import fact
from postmortem.parse.vocabulary import StopReason
from postmortem.rules.doubts import Doubt, Reason
from postmortem.rules.findings import StalledSetup, Straggler


def stalled_setup(attempt: Attempt) -> Iterator[StalledSetup | Straggler]:
    """A finding if a set-up began and never ended.

    It names ranks only if the job hit its time limit. Without that, the job may just have been slow.
    """
    if attempt.waits or (setup := attempt.unfinished_setup) is None:
        return
    limits = [stop.at for stop in attempt.stops if stop.reason == StopReason.TIME_LIMIT]
    evidence = (setup.at, *limits[:1])
    absent = absent_from(setup, attempt)
    if limits and _stand_out(absent, setup, attempt):
        doubts = (Doubt(Reason.BY_ELIMINATION),)
        yield Straggler(
            evidence=evidence, ranks=tuple(sorted(absent)), doubts=doubts, waiters=setup.group_ranks, in_setup=True
        )
    else:
        yield StalledSetup(evidence=evidence, until_time_limit=bool(limits))


def absent_from(setup: Setup, attempt: Attempt) -> set[int]:
    """The global ranks that did not begin the set-up. They are known only if the communicator holds all ranks."""
    return set(range(setup.size)) - setup.group_ranks if setup.size == fact(attempt.world_size) else set()


def _stand_out(absent: set[int], setup: Setup, attempt: Attempt) -> bool:
    """Whether the absent ranks can be blamed.

    Several ranks that printed nothing at all are more likely a node whose log is missing.
    """
    if not absent or attempt.gaps.hidden or attempt.gaps.overwritten:
        return False
    return all(attempt.rank(number).printed for number in absent) or (len(absent) == 1 and len(setup.group_ranks) > 1)
