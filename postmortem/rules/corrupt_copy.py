"""Moves between devices that changed a tensor's values."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.rules.findings import CorruptCopy


def corrupt_copy(attempt: Attempt) -> Iterator[CorruptCopy]:
    if bad := tuple(copy for copy in attempt.copies if not copy.intact):
        bad_pairs = {(copy.source, copy.target) for copy in bad}
        good = tuple(copy for copy in attempt.copies if (copy.source, copy.target) not in bad_pairs)
        yield CorruptCopy(
            evidence=tuple(line for copy in (bad[0], *good[-1:]) for line in copy.lines), bad=bad, good=good
        )
