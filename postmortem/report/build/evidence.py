"""The lines that a verdict cites."""

import re
from collections.abc import Iterable

from postmortem.decide.decision import Decision
from postmortem.normalise.line import Line
from postmortem.report.build.values import nccl_reasons, shorten
from postmortem.report.schema import Citation, DumpedCall
from postmortem.rules.finding import Tier
from postmortem.util import limits

_MOST_CITATIONS = 8


def cite(line: Line, phrase: str = "") -> Citation:
    """If the `phrase` that tells the cause lies too far into the line, the quote begins with it."""
    quote = line.quote.strip()
    text = shorten(quote, limits.CITATION_LENGTH)
    if text != quote and (found := re.search(re.escape(phrase), quote, re.IGNORECASE)) and found[0] not in text:
        text = shorten("…" + quote[found.start() :], limits.CITATION_LENGTH)
    return Citation(file=line.found_in, line=line.number, text=text)


def _cite_for(decision: Decision, line: Line) -> Citation:
    citation = cite(line, decision.candidates[0].first.phrase)
    if line.number is None:
        calls = decision.attempt.calls_around(line)
        citation.calls = [DumpedCall(text=call, cited=line.text.endswith(call)) for call in calls]
    return citation


def _distinct(lines: Iterable[Line]) -> list[Line]:
    by_words: dict[str, Line] = {}
    for line in lines:
        by_words.setdefault(line.text.strip(), line)
    return list(by_words.values())[:_MOST_CITATIONS]


def evidence_for(decision: Decision, doing: list[Line]) -> list[Citation]:
    """The cause's own lines, with those of what the job was `doing`; then one of what it did to the others."""
    winner, *others = decision.candidates
    lines = winner.first.evidence
    lines[2:2] = doing
    lines += (reason.at for reason in nccl_reasons(winner.cause, decision.attempt) if reason.at)
    wordings = {(id(winner.first.clause), winner.first.phrase)}
    for match in winner.matches[1:50]:
        if (id(match.clause), match.phrase) not in wordings:
            wordings.add((id(match.clause), match.phrase))
            lines.append(match.evidence[0])
    lines += (effect.evidence[0] for effect in winner.effects[:1])
    lines += (other.first.evidence[0] for other in others[:2] if other.tier < Tier.CONSEQUENCE)
    if winner.tier == Tier.CONSEQUENCE:
        lines += (other.first.evidence[0] for other in others[:2])
    elif winner.tier < Tier.WAITING:
        victims = (rank for _, rank in sorted(decision.attempt.ranks.items()))
        lines += [line for rank in victims if (line := rank.gave_up or rank.lost_peer)][:1]
    return [_cite_for(decision, line) for line in _distinct(lines)]
