"""Ranks that wait for one another in different groups."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.model.group import Group
from postmortem.rules.findings import Deadlock
from postmortem.rules.off_path import off_path
from postmortem.rules.suspects import lagging
from postmortem.rules.waitgraph import awaited, first_site, waiters_of


def deadlock(attempt: Attempt) -> Iterator[Deadlock]:
    if len(attempt.stalled) < 2 or any(rank.came_late for rank in attempt.ranks.values()):
        return
    idle = awaited(attempt)
    if lagging(attempt, idle) or not all(attempt.ranks[rank].ended_at_once for rank in idle & attempt.ranks.keys()):
        return
    ring = [] if idle & attempt.ranks.keys() else _cycle(attempt)
    odd = off_path(attempt, idle, ring)
    if not (ring or odd):
        return
    own = [attempt.group_of[odd.call]] if odd else []
    groups = tuple(dict.fromkeys([*own, *(ring or attempt.stalled)]))
    yield Deadlock(
        evidence=tuple(group.waits[0].at for group in groups[:4]),
        ranks=(odd.rank,) if odd else (),
        doubts=odd.doubts if odd else (),
        site=first_site(groups),
        members=waiters_of(groups),
        groups=groups,
        off_path=odd and odd.call,
    )


def _cycle(attempt: Attempt) -> list[Group]:
    """Groups that wait for each other: each lacks a member that waits in the next. A guessed order is not used."""

    def holding_up(group: Group) -> list[Group]:
        absent = [rank for rank in map(attempt.rank, sorted(group.absent)) if rank.waits and not rank.ended_at_once]
        queued = (attempt.ranks[w.rank] for w in group.waits if w.position is not None and not attempt.is_earliest(w))
        return list(dict.fromkeys(attempt.group_of[rank.waits[0]] for rank in (*absent, *queued)))

    edges = {group: holding_up(group) for group in attempt.stalled if group.is_complete and not group.in_transfers}
    # Drop the groups that lead nowhere until none is left to drop. From any that remains, every path ends in a cycle.
    while dead_ends := [group for group, targets in edges.items() if not any(target in edges for target in targets)]:
        for group in dead_ends:
            del edges[group]
    path: list[Group] = []
    current = next(iter(edges), None)
    while current is not None and current not in path:
        path.append(current)
        current = next(target for target in edges[current] if target in edges)
    return path[path.index(current) :] if current else []
