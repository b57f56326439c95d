"""Find the cause, if any, that each error and finding shows."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from postmortem.knowledge.cause import Cause, Clause
from postmortem.knowledge.fields import fields_of, name_of
from postmortem.knowledge.load import Knowledge, Wording
from postmortem.model.attempt import Attempt
from postmortem.model.errors import Error
from postmortem.normalise.line import Line
from postmortem.parse.frames import Link
from postmortem.rules.finding import Finding
from postmortem.rules.printed import printed
from postmortem.scan.literals import Searcher

_CONTROL_FLOW = re.compile(r"(?:StopIteration|Empty|Full|GeneratorExit|SystemExit|CancelledError)$")


@dataclass(frozen=True, eq=False)
class Match:
    """A cause, seen in one finding."""

    cause: Cause
    clause: Clause
    phrase: str
    """The one of the clause's that was found. Empty if it has none."""
    finding: Finding
    link: Link | None = None
    """The exception that matched, if the finding is a traceback."""
    fields: Mapping[str, object] = field(default_factory=dict)
    """Those of the event or finding that the clause names."""

    @property
    def line(self) -> Line:
        return self.link.lines[0] if self.link else self.finding.evidence[0]

    @property
    def links(self) -> tuple[Link, ...]:
        return self.finding.error.links if self.finding.error else ()

    @property
    def lines(self) -> list[Line]:
        """All that a traceback's messages stand on."""
        return self.finding.error.lines if self.finding.error else [self.line]

    @property
    def evidence(self) -> list[Line]:
        if not self.link:
            return list(self.finding.evidence)
        phrase, site = self.phrase.lower(), self.finding.site
        telling = [line for line in self.link.lines if phrase and phrase in line.text.lower()][:1]
        others = [link.lines[0] for link in self.links if link.message]
        opening = self.link.lines[: 2 if self.link.lines[0].text.rstrip().endswith(":") else 1]
        return [*telling, *opening, *others[:1], *others[-1:], *([site.at] if site and site.at else [])]

    @property
    def text(self) -> str:
        if self.link:
            return " ".join([self.link.text, *(link.text for link in self.links if link is not self.link)])
        return self.line.text


class Matcher:
    def __init__(self, knowledge: Knowledge, searcher: Searcher) -> None:
        self._knowledge, self._searcher = knowledge, searcher
        self._wordings_in = lru_cache(maxsize=4096)(self._match_words)  # ranks and steps repeat one another
        self._wordings_for = lru_cache(maxsize=4096)(self._match_origin)  # and messages vary more than origins

    def matches(self, attempt: Attempt, findings: list[Finding]) -> list[Match]:
        """The errors in the order of their files, then the findings."""
        of_errors = sorted(
            filter(None, self._of_errors(attempt)), key=lambda m: (m.line.file, m.finding.evidence[0].order)
        )
        of_findings = (
            _by_fields(self._knowledge.by_finding.get(name_of(finding), []), finding, fields_of(finding, attempt))
            for finding in findings
        )
        return [*of_errors, *filter(None, of_findings)]

    def _of_errors(self, attempt: Attempt) -> Iterator[Match | None]:
        for error in attempt.errors:
            if error.form == "traceback":
                yield self._in_traceback(error)
            elif error.form == "message" and (wordings := self._wordings_in(error.at.text, None, "")):
                finding = printed(error)
                yield _best([Match(*wording, finding) for wording in wordings])
        for name, wordings in self._knowledge.by_event.items():
            yield from (_by_fields(wordings, printed(record), record.fields or {}) for record in attempt.records(name))

    def _in_traceback(self, error: Error) -> Match | None:
        """The origin speaks for a chain, unless little is known of it and much of what followed."""
        finding = printed(error)
        frames = "\n".join(f"{frame.path}:{frame.function}" for frame in error.frames).replace("\\", "/")
        parts: list[list[Match]] = []
        for link in error.links:
            if link.incidental or not parts:
                parts.append([])
            parts[-1] += (Match(*each, finding, link) for each in self._wordings_in(link.text, link.kind, frames))
        origin, *later = map(_best, parts)
        if origin and (origin.cause.precision == "exact" or origin.cause.role != "root"):
            return origin
        known = next((match for match in later if match and _is_known_fault(match.cause)), None)
        return known or (later[0] if later and _CONTROL_FLOW.search(error.links[0].kind) else origin)

    def _match_words(self, text: str, kind: str | None, frames: str) -> list[Wording]:
        """`kind` is the exception's, and None for a plain line."""
        phrases = [self._searcher.literals[index] for index in self._searcher.found_in(text)]
        wordings = [wording for phrase in phrases for wording in self._knowledge.by_phrase.get(phrase, ())]
        if kind is not None:
            lowered = text.lower()
            wordings += [wording for phrase, wording in self._wordings_for(kind, frames) if phrase in lowered]
        return [
            (cause, clause, phrase)
            for cause, clause, phrase in wordings
            if (kind is None or _may_judge_exceptions(cause, clause))
            and _words_agree(clause, text)
            and _origin_agrees(clause, kind, frames)
        ]

    def _match_origin(self, kind: str, frames: str) -> list[tuple[str, Wording]]:
        """Those that may fit this exception, with their phrases in lower case. A phrase is the cheaper test."""
        return [
            (phrase.lower(), (cause, clause, phrase))
            for cause, clause, phrase in self._knowledge.for_tracebacks
            if phrase or _origin_agrees(clause, kind, frames)
        ]


def _is_known_fault(cause: Cause) -> bool:
    return cause.role == "root" and cause.precision == "exact" and cause.scope != "outside"


def _may_judge_exceptions(cause: Cause, clause: Clause) -> bool:
    """Harmless words do not make an exception harmless, unless the clause says which exception it means."""
    return cause.role in ("root", "consequence") or bool(clause.exception or clause.frame)


def _words_agree(clause: Clause, text: str) -> bool:
    return bool(
        (not clause.pattern or re.search(clause.pattern, text))
        and (not clause.unless or not re.search(clause.unless, text))
    )


def _origin_agrees(clause: Clause, kind: str | None, frames: str) -> bool:
    return bool(
        (not clause.exception or (kind is not None and re.search(clause.exception, kind)))
        and (not clause.frame or re.search(clause.frame, frames, re.MULTILINE))
        and (not clause.unless_frame or not re.search(clause.unless_frame, frames, re.MULTILINE))
    )


def _by_fields(wordings: list[Wording], finding: Finding, fields: Mapping[str, object]) -> Match | None:
    def agrees(clause: Clause) -> bool:
        return _words_agree(clause, finding.evidence[0].text) and all(
            fields[name] in (wanted if isinstance(wanted, list) else [wanted]) for name, wanted in clause.where.items()
        )

    return _best([Match(cause, clause, "", finding, None, fields) for cause, clause, _ in wordings if agrees(clause)])


def _best(matches: list[Match]) -> Match | None:
    """Of the causes that fit one finding, the one that says most."""
    explained = {name for match in matches for name in match.cause.explains}
    return min([m for m in matches if m.cause.id not in explained] or matches, key=_generality, default=None)


def _generality(match: Match) -> tuple[int, bool, int, int, int]:
    cause, clause = match.cause, match.clause
    level = {"exact": 0, "general": 2, "vague": 2, "last-resort": 3}[cause.precision]
    if cause.role != "root" and cause.precision == "exact":
        level = 1
    position = match.links.index(match.link) if match.link else 0
    conditions = len(clause.where) + sum(map(bool, (clause.pattern, clause.exception, clause.frame)))
    return level, not (match.phrase or clause.where), position, -conditions, -len(match.phrase)
