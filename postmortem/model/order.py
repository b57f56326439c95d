"""Put groups, and each rank's waits, in the order in which they stalled.

The host runs ahead of the GPU, so one rank times out in several groups at once, and prints them in any order.
"""

from collections import Counter

from postmortem.model.clock import earliest
from postmortem.model.group import Group
from postmortem.model.rank import Rank
from postmortem.model.wait import Wait
from postmortem.normalise.times import seconds_between

_BLUR = 2
"""Seconds by which two calls that were issued together may seem apart: stamps count whole seconds."""
_LONGEST_PAUSE = 120
"""Seconds for which a job lives on after its first timeout."""


def put_in_order(groups: list[Group], ranks: dict[int, Rank]) -> list[Group]:
    """A dump, a started call or a clearly earlier entry shows the order. Else the call that fewest ranks are still in
    comes first, since sibling groups got past it, and the default group's comes last."""
    crowd: Counter[object] = Counter()
    for group in groups:
        crowd[group.dimension] += len(group.waits)
    depth = {wait: (group.is_default, crowd[group.dimension]) for group in groups for wait in group.waits}
    for wait in depth:
        ranks[wait.rank].waits.append(wait)
    for rank in ranks.values():
        if len(rank.waits) > 1:
            _sort(rank.waits, depth)
    _mark_late(list(depth))
    for rank in filter(None, (_passed_its_peers(group, ranks) for group in groups)):
        for wait in rank.waits:
            wait.late = True

    def place(group: Group) -> tuple[object, ...]:
        queued = [ranks[wait.rank].waits[0] is not wait for wait in group.waits]
        return not group.waits, all(queued), any(queued), depth[group.waits[0]] if group.waits else ()

    return sorted(groups, key=place)


def _sort(waits: list[Wait], depth: dict[Wait, tuple[bool, int]]) -> None:
    times = [wait.since for wait in waits if wait.since]
    first = earliest(times) if times else None

    def place(wait: Wait) -> tuple[object, ...]:
        later = seconds_between(first, wait.since) if first and wait.since else 0
        return wait.position is None, wait.position, not wait.started, later if later > _BLUR else 0, depth[wait]

    waits.sort(key=place)


def _mark_late(waits: list[Wait]) -> None:
    """Between two files, a gap that the job cannot have lived through is one of clocks."""
    if not (times := [wait.since for wait in waits if wait.since]):
        return
    start = earliest(times)
    first = next(wait for wait in waits if wait.since == start)
    for wait in waits:
        if wait.since and wait.since != start and first.timeout:
            delay = seconds_between(start, wait.since)
            is_credible = wait.at.file == first.at.file or delay < first.timeout + _LONGEST_PAUSE
            wait.late = delay > max(_BLUR, 0.9 * first.timeout) and is_credible


def _passed_its_peers(group: Group, ranks: dict[int, Rank]) -> Rank | None:
    """The lone member that got through the collective in which the others timed out, and had not timed out after it.

    Their kernels still waited, so it ended when this rank came. Had it come in time, it would have timed out in its
    next call with them. Of only two, the one behind may as well be stuck.
    """
    behind = [wait for wait in group.waits if wait.timed_out and wait.op and wait.op.needs_all]
    if len(behind) < 2 or not group.comparable or not (timed_out_at := behind[0].at.time):
        return None
    seq = max(wait.seq or 0 for wait in behind)
    ahead = [ranks[wait.rank] for wait in group.waits if 0 < seq < (wait.seq or 0) and not wait.is_transfer]
    if len(ahead) != 1 or any(wait.timed_out for wait in ahead[0].waits):
        return None
    seen_at = ahead[0].signal and ahead[0].signal.time
    return ahead[0] if seen_at and seconds_between(timed_out_at, seen_at) > _BLUR else None
