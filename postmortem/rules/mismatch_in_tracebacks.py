"""A mismatch under Gloo, which prints no SeqNum: every member timed out, but not in the same call."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.model.calls import call_of
from postmortem.rules.doubts import Doubt, Reason
from postmortem.rules.findings import Divergence
from postmortem.rules.sides import compare, differing_aspect


def mismatch_in_tracebacks(attempt: Attempt) -> Iterator[Divergence]:
    for group in attempt.stalled:
        all_show_a_call = all(wait.seq is None and wait.op and wait.site for wait in group.waits)
        if all_show_a_call and not group.likely_absent and not all(wait.is_transfer for wait in group.waits):
            calls = [call_of(wait, group) for wait in group.waits]
            if aspect := differing_aspect(calls, ("op", "site")):
                yield compare(calls, aspect, (Doubt(Reason.NO_SEQNUM),))
                return
