"""Find the cause, if any, that each event and finding shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from postmortem.knowledge.cause import Cause, Clause
from postmortem.knowledge.load import Knowledge
from postmortem.normalise.line import Line
from postmortem.parse.events import Event, Link, Message, Raised, snake_case
from postmortem.parse.frames import own_frame
from postmortem.rules.findings import Finding
from postmortem.rules.table import Attempt
from postmortem.scan.literals import Searcher

_CONTROL_FLOW = re.compile(r"(?:StopIteration|Empty|Full|GeneratorExit|SystemExit|CancelledError)$")


@dataclass(frozen=True, eq=False)
class Sighting:
    """A cause, seen in one event or finding."""

    cause: Cause
    clause: Clause
    source: Event | Finding
    link: Link | None = None
    """The exception that matched, if the source is a traceback."""

    @property
    def line(self) -> Line:
        if isinstance(self.source, Finding):
            return self.source.evidence[0]
        return self.link.lines[0] if self.link else self.source.at

    @property
    def evidence(self) -> list[Line]:
        source = self.source
        if isinstance(source, Finding):
            return list(source.evidence)
        if not (isinstance(source, Raised) and self.link):
            return [source.at]
        phrase = (self.clause.text or "").lower()
        telling = [line for line in self.link.lines if phrase and phrase in line.text.lower()][:1]
        frame = own_frame(source.frames)
        others = [link.lines[0] for link in source.links if link.message]
        return [*telling, self.link.lines[0], *others[:1], *others[-1:], *([frame.at] if frame and frame.at else [])]

    @property
    def text(self) -> str:
        if isinstance(self.source, Raised) and self.link:
            return " ".join([self.link.text, *(link.text for link in self.source.links if link is not self.link)])
        return self.line.text


class Matcher:
    def __init__(self, knowledge: Knowledge, searcher: Searcher) -> None:
        self._knowledge, self._searcher = knowledge, searcher
        self._clauses_in = lru_cache(maxsize=4096)(self._match_words)  # ranks and steps repeat one another

    def sightings(self, attempt: Attempt) -> Iterator[Sighting]:
        by_kind = self._knowledge.by_kind
        kinds: dict[type, list[tuple[Cause, Clause]]] = {}
        sources: list[Event | Finding] = [*attempt.scene.events.all, *attempt.kernel_events, *attempt.findings]
        for source in sources:
            if isinstance(source, Raised):
                sighting = self._in_traceback(source)
            elif isinstance(source, Message):
                sighting = _best(self._in_words(source, source.at.text))
            else:
                if type(source) not in kinds:
                    kinds[type(source)] = by_kind.get(snake_case(type(source).__name__), [])
                if not (clauses := kinds[type(source)]):
                    continue
                sighting = _best([Sighting(cause, c, source) for cause, c in clauses if _fields_agree(c, source)])
            if sighting:
                yield sighting

    def _in_traceback(self, raised: Raised) -> Sighting | None:
        """The origin speaks for a chain, unless little is known of it and much of what followed."""
        parts: list[list[Sighting]] = []
        for link in raised.links:
            if link.incidental or not parts:
                parts.append([])
            parts[-1] += self._in_words(raised, link.text, link)
        origin, *later = map(_best, parts)
        if origin and (origin.cause.precision == "exact" or origin.cause.role != "root"):
            return origin
        known = (
            s
            for s in later
            if s and s.cause.role == "root" and s.cause.precision == "exact" and s.cause.scope != "outside"
        )
        return next(known, None) or (later[0] if later and _CONTROL_FLOW.search(raised.links[0].kind) else origin)

    def _in_words(self, event: Event, text: str, link: Link | None = None) -> list[Sighting]:
        frames = "\n".join(f"{f.path}:{f.function}" for f in event.frames) if isinstance(event, Raised) else ""
        clauses = self._clauses_in(text, link.kind if link else None, frames.replace("\\", "/"))
        return [Sighting(cause, clause, event, link) for cause, clause in clauses]

    def _match_words(self, text: str, kind: str | None, frames: str) -> list[tuple[Cause, Clause]]:
        """`kind` is the exception's, and None for a plain line."""
        phrases = [self._searcher.literals[index] for index in self._searcher.found_in(text)]
        clauses = [pair for phrase in phrases for pair in self._knowledge.by_phrase.get(phrase, ())]
        if kind is not None:
            lowered = text.lower()
            clauses += (
                pair for pair in self._knowledge.by_kind["traceback"] if (pair[1].text or "").lower() in lowered
            )
        return [
            (cause, clause)
            for cause, clause in clauses
            if (kind is None or _may_judge_exceptions(cause, clause)) and _words_agree(clause, text, kind, frames)
        ]


def _may_judge_exceptions(cause: Cause, clause: Clause) -> bool:
    """Harmless words do not make an exception harmless, unless the clause says which exception it means."""
    return cause.role in ("root", "consequence") or bool(clause.exception or clause.frame)


def _words_agree(clause: Clause, text: str, kind: str | None, frames: str) -> bool:
    return bool(
        (not clause.exception or (kind is not None and re.search(clause.exception, kind)))
        and (not clause.pattern or re.search(clause.pattern, text))
        and (not clause.unless or not re.search(clause.unless, text))
        and (not clause.frame or re.search(clause.frame, frames, re.MULTILINE))
        and (not clause.unless_frame or not re.search(clause.unless_frame, frames, re.MULTILINE))
    )


def _fields_agree(clause: Clause, source: Event | Finding) -> bool:
    line = source.evidence[0] if isinstance(source, Finding) else source.at
    return _words_agree(clause, line.text, None, "") and all(
        getattr(source, name) in (wanted if isinstance(wanted, list) else [wanted])
        for name, wanted in clause.where.items()
    )


def _best(sightings: list[Sighting]) -> Sighting | None:
    """Of the causes that fit one event, the one that says most."""
    explained = {name for sighting in sightings for name in sighting.cause.explains}
    return min([s for s in sightings if s.cause.id not in explained] or sightings, key=_generality, default=None)


def _generality(sighting: Sighting) -> tuple[int, bool, int, int, int]:
    cause, clause, source = sighting.cause, sighting.clause, sighting.source
    level = {"exact": 0, "general": 2, "vague": 2, "last-resort": 3}[cause.precision]
    if cause.role != "root" and cause.precision == "exact":
        level = 1
    position = source.links.index(sighting.link) if isinstance(source, Raised) and sighting.link else 0
    conditions = len(clause.where) + sum(map(bool, (clause.pattern, clause.exception, clause.frame)))
    return level, not (clause.text or clause.where), position, -conditions, -len(clause.text or "")
