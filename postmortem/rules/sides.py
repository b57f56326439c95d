"""Split the members of a group by the call that each made, and blame those who differ from a clear majority."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from postmortem.model.calls import Call
from postmortem.rules.doubts import Doubt, Reason
from postmortem.rules.findings import Aspect, Divergence, Side

_MOST_SIDES = 4
_VALUES: dict[Aspect, Callable[[Call], object]] = {
    "op": lambda call: call.op,
    "size": lambda call: call.size,
    "dtype": lambda call: call.dtype,
    "sequence": lambda call: call.seq,
    "site": lambda call: (site := call.locate()[1]) and site.number,
}


def differing_aspect(calls: list[Call], among: Iterable[Aspect] = ("op", "size", "dtype", "sequence")) -> Aspect | None:
    return next((aspect for aspect in among if len(set(map(_VALUES[aspect], calls)) - {None}) > 1), None)


def compare(
    calls: list[Call], aspect: Aspect, doubts: tuple[Doubt, ...], is_odd: Callable[[Call], bool] = lambda call: False
) -> Divergence:
    """The mismatch among these calls, which blames the ranks outside the largest side.

    `is_odd` breaks a tie between two sides, if it is true for just one of them.
    """
    by_value: dict[object, list[Call]] = defaultdict(list)
    for call in sorted(calls, key=lambda call: call.rank):
        if (value := _VALUES[aspect](call)) is not None:
            by_value[value].append(call)
    common, *others = sorted(by_value.values(), key=len, reverse=True)
    is_tie = len(common) == len(others[0])
    if is_tie and len(others) == 1 and (first_is_odd := is_odd(common[0])) != is_odd(others[0][0]):
        common, others, is_tie = (others[0], [common], False) if first_is_odd else (common, others, False)

    group = common[0].group
    size = max(len(calls), group.size.value if group.size else len(group.waiters | group.likely_absent))
    sides = [_side(side) for side in ([common, *others] if is_tie else [*others, common])[-_MOST_SIDES:]]
    return Divergence(
        evidence=(*(side.at for side in sides), *(side.site.at for side in sides if side.site and side.site.at)),
        ranks=() if is_tie else tuple(sorted(call.rank for side in others for call in side)),
        doubts=doubts if is_tie or len(common) > size / 2 else (*doubts, Doubt(Reason.NO_MAJORITY)),
        site=sides[0].site,
        aspect=aspect,
        sides=tuple(sides),
    )


def _side(calls: list[Call]) -> Side:
    first = calls[0]
    line, site = first.locate()
    ranks = tuple(call.rank for call in calls)
    return Side(ranks=ranks, op=first.op, at=line, seq=first.seq, size=first.size, dtype=first.dtype, site=site)
