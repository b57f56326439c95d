"""Which moves between devices changed a tensor's values."""

from collections import defaultdict
from collections.abc import Iterable

from postmortem.parse.events import TensorCopy
from postmortem.rules.findings import CorruptCopy


def corrupt_copies(copies: list[TensorCopy]) -> CorruptCopy | None:
    bad = [copy for copy in copies if not copy.intact]
    if not bad:
        return None
    bad_pairs = {(copy.source, copy.target) for copy in bad}
    good = [copy for copy in copies if (copy.source, copy.target) not in bad_pairs]
    return CorruptCopy(
        evidence=tuple(line for copy in (bad[0], *good[-1:]) for line in (copy.at, copy.shown)),
        bad=_pairs(bad),
        good=_pairs(good) or None,
    )


def _pairs(copies: Iterable[TensorCopy]) -> str:
    targets: dict[str, set[str]] = defaultdict(set)
    for copy in copies:
        targets[copy.source].add(copy.target)
    return "; ".join(f"{source} to {', '.join(sorted(names))}" for source, names in sorted(targets.items()))
