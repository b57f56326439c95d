"""A rank that ended without an error, and so closed the connections of those that still needed it."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.rules.doubts import Reason, doubts_if
from postmortem.rules.findings import Straggler
from postmortem.rules.lost_peer import first_loss


def left_early(attempt: Attempt) -> Iterator[Straggler]:
    victims = frozenset(rank.number for rank in attempt.ranks.values() if rank.is_victim)
    if not (attempt.connections and victims):
        return
    others = attempt.ranks.keys() - victims
    finished = {number for number in others if (rank := attempt.ranks[number]).finished and not rank.raised}
    if left := finished or _omitted_by_torchrun(attempt):
        rank = attempt.rank(min(left))
        is_plain = finished and len(left) == len(others) < len(victims)
        yield Straggler(
            evidence=tuple(filter(None, (rank.finished or rank.last_words, first_loss(attempt)))),
            ranks=tuple(sorted(left)),
            doubts=doubts_if({Reason.BY_ELIMINATION: not is_plain}),
            waiters=victims,
            doing="finished",
        )


def _omitted_by_torchrun(attempt: Attempt) -> set[int]:
    """The one rank that torchrun's summary leaves out, which means that it exited with 0."""
    omitted = [rank for rank in map(attempt.rank, attempt.world) if not (rank.exit or rank.stopped)]
    is_whole = attempt.launcher.summaries == 1 and attempt.launcher.one_node
    is_alone = len(omitted) == 1 and not (omitted[0].is_victim or omitted[0].raised)
    return {omitted[0].number} if is_whole and is_alone else set()
