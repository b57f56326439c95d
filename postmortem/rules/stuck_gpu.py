"""A rank that issued its calls, but whose GPU never got to them: a kernel before them has not ended."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.rules.findings import Straggler
from postmortem.rules.waitgraph import awaited, first_lines, waiters_of


def stuck_gpu(attempt: Attempt) -> Iterator[Straggler]:
    """The ranks whose GPU has started none of their calls. A rank that waits for a peer has started one."""
    if not any(wait.started for wait in attempt.waits) or awaited(attempt) & attempt.ranks.keys():
        return
    stuck = [
        rank
        for _, rank in sorted(attempt.ranks.items())
        if rank.waits and all(wait.started is False for wait in rank.waits) and not rank.ended_at_once
    ]
    numbers = {rank.number for rank in stuck}
    if missed := tuple(dict.fromkeys(attempt.group_of[rank.waits[0]] for rank in stuck)):
        own = stuck[0].waits[0]
        peers = [wait for wait in missed[0].waits if wait.started]
        yield Straggler(
            evidence=tuple(
                dict.fromkeys([*(w.start_shown_at or w.at for w in (own, *peers[:1])), *first_lines(missed)])
            ),
            ranks=tuple(sorted(numbers)),
            site=own.site,
            missed=missed,
            waiters=(waiters_of(missed) - numbers) or attempt.waiters - numbers,
            doing="kernel",
            whole_host=attempt.host_filled_by(numbers) is not None,
        )
