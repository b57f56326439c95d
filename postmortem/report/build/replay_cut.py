"""Cut a hung job down to a few ranks, each of which still has another of them to wait for."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from postmortem.model.group import Group
from postmortem.report.build.replay_waits import Waits
from postmortem.rules import waitgraph
from postmortem.rules.findings import Divergence, Straggler

MOST_RANKS = 8
_MOST_TRIED = 16
"""Of the ranks that could take one place."""


def choose_ranks(waits: Waits) -> list[int]:
    """Empty if the calls that can be written out do not hang as the verdict says."""
    kept: list[int] = []
    for candidates in _leading_parts(waits):
        closed = (_with_blockers(waits, kept, rank) for rank in islice(candidates, _MOST_TRIED))
        if not (kept := next(filter(None, closed), [])):
            return []
    if len(waits.attempt.world) <= MOST_RANKS:
        kept += (rank for rank in sorted(waits.odd) if rank not in kept and _can_join(waits, rank, kept))
    # A small job stays whole. Of a large one, two ranks for each call leave room for the cascade behind it.
    attempt = waits.attempt
    each = MOST_RANKS if len(attempt.world) <= MOST_RANKS else 2 if len(attempt.stalled) > 1 else 3
    for rank in kept:  # which grows
        for group in attempt.stalled:
            if len(kept) < MOST_RANKS and (rank in group.waiters or rank in group.likely_absent):
                kept += _held_up_in(waits, group, kept, each)[: MOST_RANKS - len(kept)]
    return sorted(kept)


def _leading_parts(waits: Waits) -> list[Iterable[int]]:
    """For each rank without which it would be another hang, those that can be it."""
    finding = waits.finding
    if isinstance(finding, Straggler):
        lacking = (group for group in waits.attempt.stalled if group.likely_absent & waits.away)
        missed = chain(finding.missed[:_MOST_TRIED], islice(lacking, _MOST_TRIED))
        stuck = (rank for group in missed for rank in _stuck_in(waits, group))
        return [(rank for rank in stuck if _waits_for(waits, rank, waits.away))]
    if isinstance(finding, Divergence):
        return [_pending(waits, side.ranks, side.seq) for side in finding.sides]
    return [sorted(waits.odd)]


def _can_join(waits: Waits, odd: int, kept: list[int]) -> bool:
    return odd in waits.away or _waits_for(waits, odd, kept)


def _waits_for(waits: Waits, rank: int, others: Iterable[int]) -> bool:
    return next(waits.blockers(rank, others), None) is not None


def _pending(waits: Waits, ranks: Iterable[int], seq: int | None) -> Iterator[int]:
    return (rank for rank in ranks if any(part.seq == seq for part in waits.parts(rank).values()))


def _stuck_in(waits: Waits, group: Group) -> list[int]:
    return [rank for rank in waits.stuck_in(group)[:_MOST_TRIED] if waits.first(rank)]


def _with_blockers(waits: Waits, kept: list[int], rank: int) -> list[int] | None:
    """Adds a rank, one that it waits for, and so on, up to one that is away or already there."""
    kept = list(kept)
    while rank not in kept:
        kept.append(rank)
        if rank in waits.away:
            break
        blocker = next(waits.blockers(rank, chain(kept, _likely_blockers(waits, rank))), None)
        if blocker is None or len(kept) > MOST_RANKS:
            return None
        rank = blocker
    return kept if len(kept) <= MOST_RANKS else None


def _likely_blockers(waits: Waits, rank: int) -> Iterator[int]:
    if meeting := waits.first(rank):
        needed = waits.needed_by(meeting)
        yield from sorted(needed & waits.odd)[:_MOST_TRIED]
        yield from sorted(needed - waits.odd)[:_MOST_TRIED]
        yield from sorted(needed & waitgraph.blockers(meeting.group, waits.attempt))[:_MOST_TRIED]


def _held_up_in(waits: Waits, group: Group, kept: list[int], most: int) -> list[int]:
    """Further ranks that those kept hold up in a group, until `most` wait there."""
    stuck = [rank for rank in _stuck_in(waits, group) if rank not in waits.odd]
    new = [rank for rank in stuck if rank not in kept and _waits_for(waits, rank, kept)]
    return new[: max(0, most - sum(rank in kept for rank in stuck))]
