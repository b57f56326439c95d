"""Put the causes that the logs show in order, and keep why each lost. docs/how-it-decides.md states the rules."""

from collections import defaultdict
from typing import NamedTuple

from postmortem.decide.candidate import Candidate, Loss, Lost
from postmortem.decide.teardown import Teardown
from postmortem.decide.tiers import tier_of
from postmortem.knowledge.matching import Match
from postmortem.model.attempt import Attempt
from postmortem.model.clock import SKEW, seconds_apart
from postmortem.normalise.line import Line
from postmortem.rules.finding import Tier

_PRECISIONS = ["exact", "general", "vague", "last-resort"]

Key = tuple[str, str]


class _Place(NamedTuple):
    """The sort key of a candidate. The first field in which two keys differ tells why one candidate lost."""

    tier: Tier
    came_later: bool
    says_less: tuple[bool, ...]
    imprecision: int
    is_not_sudden: bool
    position: tuple[int, str, int, str]


_LOSSES = (Loss.LOWER_TIER, Loss.CAME_LATER, Loss.SAYS_LESS, Loss.LESS_EXACT, Loss.NOT_SUDDEN, Loss.STANDS_LATER)


def rank_candidates(matches: list[Match], attempt: Attempt) -> tuple[list[Candidate], list[Lost]]:
    """The candidates for the first cause, the best first; and every loser, with the reason why it lost."""
    candidates, dismissed = _gather(matches, attempt)
    candidates, explained = _promote_explanations(candidates)
    warnings = [Lost(each, Loss.ONLY_A_WARNING) for each in candidates if each.tier == Tier.WARNING]
    candidates = [each for each in candidates if each.tier < Tier.WARNING]
    places = {candidate: _place(candidate, candidates) for candidate in candidates}
    candidates.sort(key=places.__getitem__)

    def outranked(loser: Candidate) -> Lost:
        fields = zip(_LOSSES, places[candidates[0]], places[loser], strict=True)
        return Lost(loser, next((loss for loss, best, own in fields if best != own), _LOSSES[-1]), candidates[0])

    return candidates, [*map(outranked, candidates[1:]), *explained, *dismissed, *warnings]


def _gather(matches: list[Match], attempt: Attempt) -> tuple[list[Candidate], list[Lost]]:
    """A candidate for each cause, and the causes that are dismissed.

    A cause is dismissed if the job survived each of its matches, or was already ending by then.
    """
    teardown = Teardown(attempt, matches)
    standing: dict[Key, list[tuple[Tier, Match]]] = defaultdict(list)
    dismissed: dict[Key, Lost] = {}
    for match in _possible_causes(matches):
        # Unknown exceptions share one cause, but are different faults.
        key = match.cause.id, match.link.kind if match.link and match.cause.precision == "last-resort" else ""
        if _was_survived(match, attempt):
            loss = Loss.SURVIVED
        elif not (is_late := teardown.came_before(match)) or match.cause.role != "root" or not match.finding.error:
            standing[key].append((Tier.CONSEQUENCE if is_late else tier_of(match), match))
            continue
        else:
            loss = Loss.AFTER_TEARDOWN
        if key not in dismissed:
            dismissed[key] = Lost(Candidate(match.cause, tier_of(match), [match]), loss)
    return list(map(_candidate, standing.values())), [lost for key, lost in dismissed.items() if key not in standing]


def _possible_causes(matches: list[Match]) -> list[Match]:
    """The matches that could be a verdict. A line that any cause knows, even as noise, is not an unknown error."""

    def is_unknown(match: Match) -> bool:
        error = match.finding.error
        return error is not None and error.form == "closing error" and match.cause.precision == "last-resort"

    known = {line for match in matches if not is_unknown(match) for line in match.lines}
    possible = (match for match in matches if match.cause.role in ("root", "consequence"))
    return [match for match in possible if not (is_unknown(match) and match.line in known)]


def _was_survived(match: Match, attempt: Attempt) -> bool:
    cause, error, outcome = match.cause, match.finding.error, attempt.outcome
    if error is None or (error.form == "record" and cause.role == "consequence"):
        return outcome.ended_well and match.finding.tier != Tier.LOST_RUN
    is_sure_fault = cause.role == "root" and cause.precision == "exact"
    if error.form == "message" and is_sure_fault and outcome.closes_the_log(error.at):
        return False  # an end that came before it was that of an earlier command
    if error.form == "message" and cause.category == "collective-hang" and outcome.follows_the_end(error.at):
        return False  # one rank's word of finishing does not speak for those that wait
    return outcome.survived(error)


def _candidate(matches: list[tuple[Tier, Match]]) -> Candidate:
    def strength(pair: tuple[Tier, Match]) -> tuple[Tier, int]:
        """The sort key of a match. For a fault, a traceback comes first. For a consequence, a rule's finding does."""
        tier, match = pair
        return tier, 0 if match.finding.error is None and match.cause.role == "consequence" else 1 if match.link else 2

    matches.sort(key=strength)
    return Candidate(matches[0][1].cause, matches[0][0], [match for _, match in matches])


def _promote_explanations(candidates: list[Candidate]) -> tuple[list[Candidate], list[Lost]]:
    """The candidates after each has taken the place of those that it `explains`, and the replaced ones."""
    explained = []
    while pair := next(((a, b) for a in candidates for b in candidates if _explains(a, b)), None):
        cause, effect = pair
        promoted = Candidate(
            cause.cause, min(cause.tier, effect.tier), cause.matches, (*cause.effects, *effect.matches)
        )
        candidates = [promoted if each is cause else each for each in candidates if each is not effect]
        explained.append(Lost(effect, Loss.EXPLAINED, promoted))
    return candidates, explained


def _explains(one: Candidate, other: Candidate) -> bool:
    is_declared = other.cause.id in one.cause.explains and one.cause is not other.cause
    return (is_declared and one.tier != Tier.CONSEQUENCE) or _is_logged_reason(one, other)


def _is_logged_reason(one: Candidate, other: Candidate) -> bool:
    """Whether `one` is a known fault that PyTorch's C++ logged, and `other` that rank's next, unknown exception."""
    if one.tier != Tier.LOGGED_FAULT or one.cause.precision != "exact" or other.cause.precision != "last-resort":
        return False
    logged = {match.line.writer.rank: match.line for match in one.matches if match.line.level == "E"}
    line = logged.get(rank) if (rank := other.first.line.writer.rank) is not None and other.first.link else None
    return line is not None and _surely_before(line, other.first.line)


def _place(candidate: Candidate, all_: list[Candidate]) -> _Place:
    cause, line, is_sudden = candidate.cause, candidate.first.line, candidate.first.finding.is_sudden
    peers = (other.first.line for other in all_ if other.tier == candidate.tier and other is not candidate)
    # Where there are only consequences, their order says nothing. The one that says most of the failure speaks.
    is_consequence = candidate.tier == Tier.CONSEQUENCE
    return _Place(
        candidate.tier,
        came_later=not (is_consequence or is_sudden) and any(_surely_before(other, line) for other in peers),
        says_less=(cause.confidence == "low", cause.category == "undetermined") if is_consequence else (),
        imprecision=_PRECISIONS.index(cause.precision),
        is_not_sudden=not is_sudden,
        position=(-1 if line.writer.rank is None else line.writer.rank, line.file, line.order, cause.id),
    )


def _surely_before(first: Line, second: Line) -> bool:
    """Whether the first line surely came before the second.

    The order of lines counts only within one process, because the output of two is mixed by chance.
    """
    same_process = first.writer == second.writer and (first.writer.rank is not None or first.writer.pid is not None)
    if same_process and first.file == second.file:
        return first.order < second.order
    return (seconds_apart(first, second) or 0) > SKEW
