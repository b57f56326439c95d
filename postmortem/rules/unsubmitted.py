"""The ranks whose tensors Horovod lacks. If each lacks different tensors, they diverged, and none is named."""

from collections import defaultdict
from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.rules.doubts import Reason, doubts_if
from postmortem.rules.findings import Unsubmitted


def unsubmitted(attempt: Attempt) -> Iterator[Unsubmitted]:
    lacking: dict[int, set[str]] = defaultdict(set)
    for missing in attempt.missing_tensors:
        lacking[missing.rank].add(missing.names)
    if len({frozenset(names) for names in lacking.values()}) == 1:
        yield Unsubmitted(
            evidence=(attempt.missing_tensors[0].at,),
            ranks=tuple(sorted(lacking)),
            doubts=doubts_if({Reason.MAY_BE_SLOW: not attempt.outcome.died}),
        )
