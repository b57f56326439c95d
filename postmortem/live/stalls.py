"""How long `watch` waits before it reports each kind of stall, and before --kill ends the job."""

import math
from typing import NamedTuple

from postmortem.decide.decision import Decision
from postmortem.parse.holds import FROZEN, Hold
from postmortem.rules.doubts import Reason
from postmortem.rules.finding import Tier
from postmortem.rules.findings import HeldUp, StandingStill

_ON_OTHERS_WORK = (Hold.SOCKET, Hold.SUBPROCESS)
"""A server or a child may be working for the rank where nobody sees it."""


class Stall(NamedTuple):
    """When to report and when to kill, in multiples of the patience."""

    report_after: float
    kill_after: float


SURE = Stall(1, 1)
LIKELY = Stall(1, 5)
SPINNING = Stall(1, 30)
"""A rank computes in Python at one line while others wait."""
POSSIBLE = Stall(2, 30)
"""All stand still, and nobody is seen to be the cause, or there is only a lead."""
IDLE = Stall(6, 30)
"""All wait for something on their hosts that may well end by itself."""
SLOW = Stall(3, math.inf)
"""A rank is still working while others wait."""


def stall_in(decision: Decision) -> Stall | None:
    """The kind of stall, or None. It uses the findings, since an earlier error or a NaN may have won the verdict."""
    finding = next((each for each in decision.findings if each.tier == Tier.WAITING), None)
    if isinstance(finding, StandingStill):
        return _of_all(finding, is_recorded=bool(decision.attempt.waiters))
    if finding is None:
        return None
    if finding.confidence == "low":
        is_waited_for = isinstance(finding, HeldUp) and finding.missed
        may_be_a_step = any(doubt.reason is Reason.WITHIN_A_STEP for doubt in finding.doubts)
        return POSSIBLE if is_waited_for and not may_be_a_step else None
    if isinstance(finding, HeldUp):
        seen = finding.suspects[0]
        if finding.working:
            return SPINNING if seen.holds_gil and not seen.moved else SLOW
        if seen.hold in _ON_OTHERS_WORK:
            return LIKELY
    return SURE if finding.confidence == "high" and not finding.hosts else LIKELY


def _of_all(finding: StandingStill, *, is_recorded: bool) -> Stall | None:
    if all(seen.rank is None for seen in finding.standing):
        return None  # no rank at all, but perhaps the driver of a job that runs elsewhere
    if finding.on_host and not any(seen.hold in (Hold.DATALOADER, Hold.FILE, *FROZEN) for seen in finding.standing):
        return IDLE
    is_partial = any(doubt.reason is Reason.NO_STACK for doubt in finding.doubts)
    return LIKELY if is_recorded and not is_partial else POSSIBLE


def is_at_work(decision: Decision) -> bool:
    attempt = decision.attempt
    moves = any(seen.moved or seen.hold is Hold.COMPUTING for seen in attempt.observations)
    return attempt.live.advancing or moves
