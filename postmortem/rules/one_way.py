"""All ranks wait to receive, so nobody is left to send. Or all wait to send."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.model.known import fact
from postmortem.rules.doubts import Doubt, Reason
from postmortem.rules.findings import Deadlock
from postmortem.rules.waitgraph import first_lines, first_site


def one_way(attempt: Attempt) -> Iterator[Deadlock]:
    directions = {wait.op and wait.op.direction for wait in attempt.waits}
    listed = sum(bool(rank.exit or rank.stopped) for rank in attempt.ranks.values())
    size = fact(attempt.world_size) or (listed if attempt.launcher.one_node else 0)
    if directions in ({"send"}, {"recv"}) and size > 1 and attempt.waiters == set(range(size)):
        yield Deadlock(
            evidence=first_lines(attempt.stalled),
            doubts=(Doubt(Reason.ONLY_TRANSFERS),),
            site=first_site(attempt.stalled),
            members=attempt.waiters,
            direction=directions.pop(),
        )
