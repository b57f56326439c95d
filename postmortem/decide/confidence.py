"""The doubts about a candidate. Its confidence is the lowest of their ceilings."""

from collections.abc import Iterator

from postmortem.decide.blame import Blame
from postmortem.decide.candidate import Candidate
from postmortem.model.attempt import Attempt
from postmortem.rules.doubts import Doubt, Reason
from postmortem.rules.finding import Tier

_MOST_RIVALS = 2


def own_doubts(candidate: Candidate) -> Iterator[Doubt]:
    """The doubts that follow from the candidate alone, whatever else the logs show."""
    finding, cause = candidate.first.finding, candidate.cause
    yield from finding.doubts
    if candidate.tier == Tier.HINT:
        yield Doubt(Reason.ONLY_A_HINT, "low")
    elif candidate.tier == Tier.CONSEQUENCE and finding.error:
        yield Doubt(Reason.ONLY_CONSEQUENCES)
    elif candidate.tier > Tier.LOGGED_FAULT and finding.error:
        yield Doubt(Reason.NO_FAULT_OF_ITS_OWN)
    if cause.confidence != "high":
        yield Doubt(Reason.CAUSE_LIMIT, cause.confidence)


def doubts_of_winner(candidates: list[Candidate], blame: Blame, attempt: Attempt) -> Iterator[Doubt]:
    winner, *others = candidates
    yield from own_doubts(winner)
    if winner.tier == Tier.LOGGED_FAULT and _may_have_been_survived(winner, others, blame, attempt):
        yield Doubt(Reason.MAY_BE_SURVIVED)
    if blame.inferred and not (blame.inferred_from and blame.inferred_from.confidence == "high"):
        yield Doubt(Reason.NAMELESS_ERROR, ranks=frozenset(blame.ranks))
    rivals = [other for other in others if _is_rival(other, winner)]
    yield from (Doubt(Reason.RIVAL, rival=rival.cause.title) for rival in rivals[:_MOST_RIVALS])


def _is_rival(other: Candidate, winner: Candidate) -> bool:
    """Whether `other` is a fault of another category in as high a tier, or a broken GPU that may explain a NaN."""
    if winner.tier == Tier.LOST_RUN:
        return other.cause.category == "gpu-hardware"
    if not other.tier <= winner.tier < Tier.WAITING or other.cause.category == winner.cause.category:
        return False
    # An exception's line alone may be one that a post only mentions, beside the traceback that it is about.
    return other.cause.precision == "exact" or (_has_frames(other) and _is_bare(winner))


def _has_frames(candidate: Candidate) -> bool:
    return any(match.finding.error and match.finding.error.frames for match in candidate.matches)


def _is_bare(candidate: Candidate) -> bool:
    error = candidate.first.finding.error
    return error is not None and error.fate == "likely_fatal" and not _has_frames(candidate)


def _may_have_been_survived(winner: Candidate, others: list[Candidate], blame: Blame, attempt: Attempt) -> bool:
    """Whether the job may have continued after the winner's error.

    It may if nothing failed afterwards, if the steps are in another file, or if the ranks then waited for someone else.
    """
    ended_badly = winner.effects or any(attempt.outcome.died or other.first.link for other in others)
    with_steps = {step.at.file for step in attempt.steps}
    steps_elsewhere = bool(with_steps) and winner.first.line.file not in with_steps
    waiting = (other.first.finding for other in others if other.tier == Tier.WAITING)
    for_others = any(finding.error is None and finding.ranks != tuple(blame.ranks) for finding in waiting)
    return not ended_badly or steps_elsewhere or for_others
