"""Members of one group that wait at different SeqNums.

No member can get past an all-reduce in which the others still wait, unless it matched another call with it.
"""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.model.calls import call_of
from postmortem.rules.doubts import Doubt, Reason
from postmortem.rules.findings import Divergence
from postmortem.rules.sides import compare, differing_aspect


def out_of_step(attempt: Attempt) -> Iterator[Divergence]:
    for group in attempt.stalled:
        waits = (wait for wait in group.waits if wait.source == "watchdog" and not wait.late)
        calls = [call_of(wait, group) for wait in waits if wait.op and wait.op.needs_all]
        if group.name is not None and differing_aspect(calls, ("sequence",)):
            yield compare(calls, "sequence", (Doubt(Reason.ONLY_SEQNUMS_DIFFER),))
            return
