"""Put the winning cause into words."""

import dataclasses
import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence

from postmortem.decide.blame import Blame, assign_blame
from postmortem.decide.confidence import confidence_of, rivals_of
from postmortem.decide.ranking import Candidate
from postmortem.decide.tiers import Standing
from postmortem.knowledge.cause import Cause
from postmortem.knowledge.matching import Sighting
from postmortem.knowledge.templates import fill
from postmortem.model.build import Scene
from postmortem.normalise.line import Line
from postmortem.parse.events import Finished, LastWords, Progress, Raised
from postmortem.parse.frames import own_frame
from postmortem.report.build import advice
from postmortem.report.build.commands import plan_checks
from postmortem.report.build.timeline import last_step
from postmortem.report.build.values import check_values, nccl_reasons, shorten, verdict_values
from postmortem.report.schema import Citation, Culprit, Verdict
from postmortem.rules.findings import Confidence, Divergence, Finding, Hang, LostPeer, StalledSetup, Straggler
from postmortem.rules.table import Attempt
from postmortem.util import limits
from postmortem.util.ranges import name_ranks

_MOST_CITATIONS = 8


def cite(line: Line) -> Citation:
    return Citation(file=line.file, line=line.number, text=shorten(line.quote.strip(), limits.CITATION_LENGTH))


def failure_verdict(candidates: list[Candidate], attempt: Attempt) -> Verdict:
    winner, scene = candidates[0], attempt.scene
    cause = winner.cause
    blame = assign_blame(winner, attempt)
    site = _site(winner)
    values = verdict_values(winner, blame, scene) | ({"site": site} if site else {})
    confidence = confidence_of(candidates, blame, attempt)
    is_local = winner.standing < Standing.WAITING
    summary = (fill(cause.summary, values) or cause.title) + (_victims(blame, scene) if is_local else "")
    processes = scene.roster.processes
    return Verdict(
        cause=cause.id,
        category=cause.category,
        signature=_signature(cause, site, winner.first),
        confidence=confidence,
        summary=as_sentence(summary),
        culprit_ranks=blame.ranks,
        culprit_hosts=blame.hosts,
        action=cause.action,
        evidence=_citations(_evidence(candidates, attempt)),
        checks=plan_checks(cause, values | check_values(winner, scene), blame.hosts),
        culprits=[
            Culprit(**dataclasses.asdict(processes[r])) if r in processes else Culprit(rank=r) for r in blame.ranks
        ],
        site=site,
        reasoning=list(_reasoning(candidates, blame, attempt)),
        why=" ".join(cause.why.split()),
        steps=[step for template in cause.steps if (step := fill(template.strip(), values))]
        + advice.for_machine(cause, values),
        settings=advice.settings(scene) if confidence != "high" and _needs_better_logs(winner) else [],
        references=cause.references,
    )


def healthy_verdict(attempt: Attempt) -> Verdict:
    """A log that just stops shows no failure, but is never called finished."""
    events = attempt.scene.events
    if finishes := events.of(Finished):
        return _no_failure("finished", "high", "No failure: the job finished.", [finishes[-1].at])

    last = [event.at for event in (events.of(Progress)[-1:] or events.of(LastWords)[-1:])]
    step = last_step(events)
    where = f"after step {step}" if step is not None else f"at line {last[0].number}" if last and last[0].number else ""
    reasoning: Sequence[str] = ()
    steps = advice.IF_STILL_RUNNING
    if setup := _stalled_setup(attempt):
        last, where = list(setup.evidence), "during NCCL's set-up"
        reasoning, steps = setup.reasoning, [advice.IF_SETUP_HANGS, *steps]
    summary = f"No failure shows: the logs just stop {where}".strip() + "."
    return _no_failure("no-failure-shown", "medium" if last else "low", summary, last, reasoning=reasoning, steps=steps)


def _no_failure(
    cause: str,
    confidence: Confidence,
    summary: str,
    evidence: list[Line],
    *,
    reasoning: Sequence[str] = (),
    steps: Sequence[str] = (),
) -> Verdict:
    return Verdict(
        cause=cause,
        category="none",
        signature="00000000",
        confidence=confidence,
        summary=summary,
        culprit_ranks=[],
        culprit_hosts=[],
        action="none",
        evidence=_citations(evidence),
        reasoning=list(reasoning),
        steps=list(steps),
    )


def _reasoning(candidates: list[Candidate], blame: Blame, attempt: Attempt) -> Iterator[str]:
    winner = candidates[0]
    if isinstance(winner.first.source, Finding):
        yield from winner.first.source.reasoning
    if blame.inferred:
        yield f"The error names no rank. Only {name_ranks(blame.ranks)} failed without showing why."
    if winner.cause.category == "network" and blame.hosts and not blame.ranks:
        peers = (finding.peer for finding in attempt.findings if isinstance(finding, LostPeer))
        yield from (f"Several hosts' errors name {peer}." for peer in peers if peer)
    if winner.standing == Standing.STOPPED and (setup := _stalled_setup(attempt)):
        yield from setup.reasoning
    caught = next((other.first.link for other in candidates if other.standing == Standing.CAUGHT), None)
    if caught and isinstance(winner.first.source, Straggler):
        yield f"An exception that was caught, or that ended a thread, may be why: {shorten(caught.headline)}"
    yield from (f"Also in the logs: {rival.cause.title}." for rival in rivals_of(candidates)[:2])


def _stalled_setup(attempt: Attempt) -> StalledSetup | None:
    return next((finding for finding in attempt.findings if isinstance(finding, StalledSetup)), None)


def as_sentence(text: str) -> str:
    text = " ".join(text.split())
    start = text[:1].upper() + text[1:] if re.match(r"(?:a|an|every|all|the|ranks?|port|host)\b", text) else text
    return start if start.endswith((".", "…", "?")) else start.rstrip("!") + "."


def _victims(blame: Blame, scene: Scene) -> str:
    lives = [life for rank, life in scene.lives.items() if life.is_victim and rank not in blame.ranks]
    if not (lives and blame.ranks):
        return ""
    others = "1 other rank" if len(lives) == 1 else f"{len(lives)} other ranks"
    waited = any(life.waits or life.gave_up for life in lives)
    them = "it" if len(blame.ranks) == 1 else "them"
    return f"; {others} " + (f"timed out waiting for {them}" if waited else f"lost the connection to {them}")


def _site(winner: Candidate) -> str | None:
    for sighting in winner.sightings[:20]:
        source = sighting.source
        site = own_frame(source.frames) if isinstance(source, Raised) else getattr(source, "site", None)
        if site:
            return str(site)
    return None


def _signature(cause: Cause, site: str | None, sighting: Sighting) -> str:
    """The line number is left out, since an edit above the site would move it."""
    kind = sighting.link.kind if sighting.link and cause.precision != "exact" else ""
    return hashlib.sha256(f"{cause.id} {kind} {re.sub(r':[0-9]+', '', site or '')}".encode()).hexdigest()[:8]


def _needs_better_logs(winner: Candidate) -> bool:
    source = winner.first.source
    return isinstance(source, Straggler | Divergence | Hang | LostPeer) or winner.cause.category == "undetermined"


def _evidence(candidates: list[Candidate], attempt: Attempt) -> list[Line]:
    """The cause's own lines, then one line of what it did to the others."""
    winner = candidates[0]
    lines = winner.first.evidence
    lines += (reason.at for reason in nccl_reasons(winner.cause, attempt.scene))
    wordings = {id(winner.first.clause)}
    for sighting in winner.sightings[1:50]:
        if id(sighting.clause) not in wordings:
            wordings.add(id(sighting.clause))
            lines.append(sighting.evidence[0])
    lines += (effect.evidence[0] for effect in winner.effects[:1])
    lines += (other.first.evidence[0] for other in candidates[1:3] if other.standing < Standing.CONSEQUENCE)
    if winner.standing == Standing.CONSEQUENCE:
        lines += (other.first.evidence[0] for other in candidates[1:3])
    elif winner.standing < Standing.WAITING:
        victims = (life for _, life in sorted(attempt.scene.lives.items()))
        lines += [line for life in victims if (line := life.gave_up or life.lost_peer)][:1]
    return lines


def _citations(lines: Iterable[Line]) -> list[Citation]:
    by_words: dict[str, Line] = {}
    for line in lines:
        by_words.setdefault(line.text.strip(), line)
    return [cite(line) for line in list(by_words.values())[:_MOST_CITATIONS]]
