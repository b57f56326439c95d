"""Put a decision into words."""

import re
from collections.abc import Sequence

from postmortem.decide.decision import Decision
from postmortem.knowledge.circumstances import Circumstances
from postmortem.knowledge.no_failure import NoFailure
from postmortem.knowledge.templates import fill
from postmortem.model.attempt import Attempt
from postmortem.model.known import fact
from postmortem.model.rank import Rank
from postmortem.normalise.line import Line
from postmortem.report.build import advice
from postmortem.report.build.devices import fitted, has_cuda
from postmortem.report.build.doing import lines_of_doing, what_it_was_doing, words_of
from postmortem.report.build.doubts import exports_for, worth_saying
from postmortem.report.build.evidence import cite, evidence_for
from postmortem.report.build.plans import plan_checks
from postmortem.report.build.reasoning import reasoning_for, setup_stood_still
from postmortem.report.build.signatures import signature_of
from postmortem.report.build.standing import without_a_stall
from postmortem.report.build.training import how_training_went
from postmortem.report.build.values import verdict_values
from postmortem.report.schema import Culprit, Verdict
from postmortem.rules.doubts import Confidence
from postmortem.rules.finding import Tier
from postmortem.util.ranges import name_duration, name_ranks


def verdict_for(decision: Decision, show: str, nodes: Sequence[str] = ()) -> Verdict:
    """`show` is the command that prints this job's lines, and `nodes` are its hosts by the scheduler's word."""
    if decision.candidates:
        return _failure(decision, show, nodes)
    verdict = _no_failure_shown(decision.attempt)
    if decision.doubts:
        verdict.confidence = decision.confidence
        verdict.reasoning += worth_saying(decision.doubts)
    return verdict


def _failure(decision: Decision, show: str, nodes: Sequence[str]) -> Verdict:
    winner, blame, attempt = decision.candidates[0], decision.blame, decision.attempt
    cause, finding = winner.cause, winner.first.finding
    seen, waited = Circumstances(attempt, finding, frozenset(blame.ranks), cause.category), cause.is_about_waiting
    values = verdict_values(decision) | {"show": show + "".join(f" --rank {rank}" for rank in blame.ranks[:1])}
    if seen.activity and seen.last_words:
        values["after"] = words_of(seen.last_words)
    if seen.observed and seen.observed.pid:
        values.setdefault("pid", str(seen.observed.pid))
    site = next((str(match.finding.site) for match in winner.matches[:20] if match.finding.site), None)
    has_victims = Tier.FATAL_FAULT <= winner.tier < Tier.WAITING
    victims = _victims(blame.ranks, attempt, named="{who}" in cause.summary) if has_victims else ""
    summary = fill(cause.summary, values) or cause.title
    settings = exports_for(decision.doubts, attempt)
    observed = [*what_it_was_doing(seen, waited=waited), *how_training_went(attempt, failed=True)]
    return Verdict(
        cause=cause.id,
        category=cause.category,
        signature=signature_of(winner.first, site, attempt.hosts),
        confidence=decision.confidence,
        summary=as_sentence(summary.removesuffix(".") + victims if victims else summary),
        culprit_ranks=blame.ranks,
        culprit_hosts=blame.hosts,
        action=decision.action,
        evidence=evidence_for(decision, lines_of_doing(seen, waited=waited)),
        checks=plan_checks(decision, values, nodes) if has_cuda(seen.device) else [],
        culprits=[_culprit(attempt.rank(number)) for number in blame.ranks],
        site=site,
        reasoning=list(reasoning_for(decision, observed)),
        why=" ".join(cause.why.split()),
        steps=advice.steps_for(cause, seen, values, winner.first.text),
        settings=[] if attempt.live.taken and attempt.waits else list(fitted(settings, seen.device)),
        references=cause.references,
    )


def _no_failure_shown(attempt: Attempt) -> Verdict:
    """A log that just stops shows no failure, but is never called finished."""
    reasoning = list(how_training_went(attempt, failed=False))
    if finish := attempt.outcome.finish:
        verdict = _no_failure("finished", "high", "No failure: the job finished.", finish)
        return verdict.model_copy(update={"reasoning": reasoning})
    if summary := without_a_stall(attempt):
        verdict = _no_failure("still-running", "medium", summary, attempt.observations[0].at)
        return verdict.model_copy(update={"reasoning": reasoning})
    if attempt.idle and attempt.idle.basis != "stated" and attempt.curve.pace and not attempt.curve.is_at_end:
        since, pace = name_duration(attempt.idle.value), name_duration(attempt.curve.pace)
        reasoning.append(f"The last step is stamped {since} ago, and a step took {pace}. If it still trains, it hangs.")
    last = attempt.steps[-1].at if attempt.steps else attempt.last_words
    where = f" at line {last.number}" if last and last.number else ""
    where = where if attempt.last_step is None else f" after step {attempt.last_step}"
    if setup := attempt.unfinished_setup:
        last, where = setup.at, " during NCCL's set-up"
    summary = f"No failure shows: the logs just stop{where}."
    verdict = _no_failure("no-failure-shown", "medium" if last else "low", summary, last)
    return verdict.model_copy(
        update={"reasoning": [*setup_stood_still(attempt), *reasoning], "steps": advice.if_it_hangs(attempt)}
    )


def _no_failure(cause: NoFailure, confidence: Confidence, summary: str, line: Line | None) -> Verdict:
    return Verdict(
        cause=cause,
        category="none",
        signature="00000000",
        confidence=confidence,
        summary=summary,
        culprit_ranks=[],
        culprit_hosts=[],
        action="none",
        evidence=[cite(line)] if line else [],
    )


def as_sentence(text: str) -> str:
    text = " ".join(text.split())
    start = (
        text[:1].upper() + text[1:]
        if re.match(r"(?:a|an|every|all|the|ranks?|port|host|node|process)\b", text)
        else text
    )
    return start if start.endswith((".", "…", "?")) else start.rstrip("!") + "."


def _culprit(rank: Rank) -> Culprit:
    host = fact(rank.host)
    return Culprit(
        rank=rank.number, host=host, local_rank=rank.local_rank, pid=rank.pid, gpu=rank.gpu, bus_id=rank.bus_id
    )


def _victims(culprits: list[int], attempt: Attempt, *, named: bool) -> str:
    """Those that timed out or, if none did, lost a connection. `named`: the sentence has named the culprits."""
    others = [attempt.ranks[number] for number in attempt.ranks.keys() - culprits] if culprits else []
    timed_out = sum(rank.timed_out for rank in others)
    if not (count := timed_out or sum(rank.lost_peer is not None for rank in others)):
        return ""
    what = "timed out waiting for" if timed_out else "lost the connection to"
    them = name_ranks(culprits) if not named else "it" if len(culprits) == 1 else "them"
    return f"; {count} other rank{'s' * (count != 1)} {what} {them}"
