"""Choose the first cause among all that were sighted. docs/how-it-decides.md states the rules."""

from collections import defaultdict
from dataclasses import dataclass

from postmortem.decide.tiers import Aftermath, Standing, lines_of, standing_of
from postmortem.knowledge.cause import Cause
from postmortem.knowledge.matching import Sighting
from postmortem.model.logfile import SKEW
from postmortem.normalise.line import Line
from postmortem.normalise.times import seconds_between
from postmortem.parse.events import ClosingError, Event, Message, Raised
from postmortem.rules import findings
from postmortem.rules.table import Attempt

_PRECISIONS = ["exact", "general", "vague", "last-resort"]


@dataclass(frozen=True, eq=False)
class Candidate:
    """A cause with all its sightings, the strongest first."""

    cause: Cause
    standing: Standing
    sightings: list[Sighting]
    effects: tuple[Sighting, ...] = ()
    """The sightings of the causes that it explains."""

    @property
    def first(self) -> Sighting:
        return self.sightings[0]


def rank_candidates(sightings: list[Sighting], attempt: Attempt) -> list[Candidate]:
    """The causes that can have ended an attempt, the best first."""
    aftermath = Aftermath(attempt, sightings)
    known = {line for s in sightings if not isinstance(s.source, ClosingError) for line in lines_of(s)}
    sightings = [s for s in sightings if not (isinstance(s.source, ClosingError) and s.line in known)]
    by_cause: dict[tuple[str, str], list[tuple[Standing, Sighting]]] = defaultdict(list)
    for sighting in sightings:
        source = sighting.source
        if sighting.cause.role in ("root", "consequence") and not _was_survived(sighting, attempt):
            standing = Standing.CONSEQUENCE if aftermath.holds(sighting) else standing_of(sighting)
            # Unknown exceptions share one cause, but are different faults.
            kind = sighting.link.kind if sighting.link and sighting.cause.precision == "last-resort" else ""
            if not (standing == Standing.CONSEQUENCE and sighting.cause.role == "root" and isinstance(source, Event)):
                by_cause[sighting.cause.id, kind].append((standing, sighting))

    candidates = []
    for pairs in by_cause.values():
        pairs.sort(key=lambda pair: (pair[0], _source_order(pair[1])))
        candidates.append(Candidate(pairs[0][1].cause, pairs[0][0], [sighting for _, sighting in pairs]))
    candidates = _promote_explanations(candidates)
    standing_alone = [c for c in candidates if c.standing < Standing.WARNING]
    return sorted(standing_alone, key=lambda candidate: _order(candidate, standing_alone))


def _source_order(sighting: Sighting) -> int:
    """A traceback says most of a fault, but a finding says most of its consequences."""
    if isinstance(sighting.source, findings.Finding):
        return 0 if sighting.cause.role == "consequence" else 2
    return 1 if isinstance(sighting.source, Raised) else 2


def _was_survived(sighting: Sighting, attempt: Attempt) -> bool:
    source = sighting.source
    is_sure_fault = sighting.cause.role == "root" and sighting.cause.precision == "exact"
    if isinstance(source, Message) and is_sure_fault and attempt.recovery.closes_the_log(source.at):
        return False  # an end that came before it was that of an earlier command
    if isinstance(source, Raised | Message | ClosingError):
        return attempt.recovery.survived(source)
    if isinstance(source, findings.Finding) and not isinstance(source, findings.Stop | findings.Death):
        return attempt.recovery.ended_well
    return False


def _promote_explanations(candidates: list[Candidate]) -> list[Candidate]:
    """A cause takes the place of those that it declares to explain."""
    for _ in candidates:
        pair = next(
            (
                (a, b)
                for a in candidates
                for b in candidates
                if b.cause.id in a.cause.explains and a.cause is not b.cause and a.standing != Standing.CONSEQUENCE
            ),
            None,
        )
        if pair is None:
            break
        cause, effect = pair
        promoted = Candidate(
            cause.cause, min(cause.standing, effect.standing), cause.sightings, (*cause.effects, *effect.sightings)
        )
        candidates = [promoted if c is cause else c for c in candidates if c is not effect]
    return candidates


def _order(candidate: Candidate, all_: list[Candidate]) -> tuple[object, ...]:
    line = candidate.first.line
    peers = [other.first.line for other in all_ if other.standing == candidate.standing and other is not candidate]
    is_consequence = candidate.standing == Standing.CONSEQUENCE
    came_later = not is_consequence and any(_surely_before(other, line) for other in peers)
    precision = _PRECISIONS.index(candidate.cause.precision)
    rank = -1 if line.writer.rank is None else line.writer.rank
    # Where there are only consequences, their order says nothing. The one that says most of the failure speaks.
    cause = candidate.cause
    telling = (cause.confidence == "low", cause.category == "undetermined") if is_consequence else ()
    # A process that dies of a signal breaks its peers' connections in ways that look like a network's fault.
    source = candidate.first.source
    is_death = isinstance(source, findings.Death) and source.signal not in (None, "SIGABRT")
    return (
        candidate.standing,
        came_later and not is_death,
        telling,
        precision,
        not is_death,
        rank,
        line.file,
        line.order,
        candidate.cause.id,
    )


def _surely_before(first: Line, second: Line) -> bool:
    """The order of lines counts only within one process: the streams of two are mixed by chance."""
    same_process = first.writer == second.writer and (first.writer.rank is not None or first.writer.pid is not None)
    if same_process and first.file == second.file:
        return first.order < second.order
    return bool(first.time and second.time and seconds_between(first.time, second.time) > SKEW)
