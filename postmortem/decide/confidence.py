"""How sure a verdict is. docs/how-it-decides.md states the rules."""

from postmortem.decide.blame import Blame
from postmortem.decide.ranking import Candidate
from postmortem.decide.tiers import Standing
from postmortem.parse.events import Progress, Raised
from postmortem.rules.findings import Confidence, Finding, Straggler
from postmortem.rules.table import Attempt

_CONFIDENCES: list[Confidence] = ["low", "medium", "high"]


def confidence_of(candidates: list[Candidate], blame: Blame, attempt: Attempt) -> Confidence:
    winner = candidates[0]
    source = winner.first.source
    bounds: list[Confidence] = [winner.cause.confidence]
    if isinstance(source, Finding):
        bounds.append(source.confidence)
    elif winner.standing > Standing.LOGGED_FAULT:
        bounds.append("medium")
    elif winner.standing == Standing.LOGGED_FAULT and not (winner.effects or _ended_badly(candidates[1:], attempt)):
        bounds.append("medium")  # nothing shows that the line was the end of anything
    proven = any(isinstance(f, Straggler) and f.confidence == "high" for f in attempt.findings)
    if winner.standing == Standing.LOGGED_FAULT and _may_have_been_survived(candidates, blame, attempt):
        bounds.append("medium")
    if winner.standing == Standing.HINT:
        bounds.append("low")
    if rivals_of(candidates) or (blame.inferred and not proven):
        bounds.append("medium")
    return min(bounds, key=_CONFIDENCES.index)


def rivals_of(candidates: list[Candidate]) -> list[Candidate]:
    winner = candidates[0]
    return [
        other
        for other in candidates[1:]
        if other.standing <= winner.standing < Standing.WAITING
        and other.cause.category != winner.cause.category
        # An exception's line alone may be one that a post only mentions, beside the traceback that it is about.
        and (other.cause.precision == "exact" or (_has_frames(other) and _is_bare(winner)))
    ]


def _has_frames(candidate: Candidate) -> bool:
    return any(isinstance(sighting.source, Raised) and sighting.source.frames for sighting in candidate.sightings)


def _is_bare(candidate: Candidate) -> bool:
    source = candidate.first.source
    return isinstance(source, Raised) and source.fate == "likely_fatal" and not _has_frames(candidate)


def _may_have_been_survived(candidates: list[Candidate], blame: Blame, attempt: Attempt) -> bool:
    """The steps that would show it are in another file, or the ranks went on to wait for someone else."""
    with_steps = {step.at.file for step in attempt.scene.events.of(Progress)}
    waiting = [other.first.source for other in candidates if other.standing == Standing.WAITING]
    for_others = any(isinstance(found, Finding) and found.ranks != tuple(blame.ranks) for found in waiting)
    return for_others or (bool(with_steps) and candidates[0].first.line.file not in with_steps)


def _ended_badly(others: list[Candidate], attempt: Attempt) -> bool:
    return any(attempt.recovery.died or isinstance(other.first.source, Raised) for other in others)
