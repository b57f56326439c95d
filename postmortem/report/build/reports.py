"""Report on one job, and outline the others."""

from collections.abc import Iterator

from postmortem.decide.decision import Decision
from postmortem.knowledge.matching import Match
from postmortem.knowledge.templates import fill
from postmortem.model.attempt import Attempt
from postmortem.model.jobs import split
from postmortem.model.jobs.slurm_job import SlurmJob
from postmortem.model.known import fact
from postmortem.normalise.times import NO_YEAR
from postmortem.read.sources import Coverage
from postmortem.report.build import tables
from postmortem.report.build.candidates import explain_choice
from postmortem.report.build.evidence import cite
from postmortem.report.build.timeline import timeline
from postmortem.report.build.values import values_in
from postmortem.report.build.verdicts import as_sentence, verdict_for
from postmortem.report.schema import Contributing, Host, Inputs, Job, Outline, Report, Unread
from postmortem.rules.finding import Tier
from postmortem.util.ranges import name_hosts, name_ranks


def build_report(decided: dict[split.Job, list[Decision]], job: split.Job, coverage: Coverage, *, why: bool) -> Report:
    """`decided` holds the attempts of all jobs, oldest first."""
    *earlier, final = decided[job]
    attempt, verdict = final.attempt, verdict_for(final)
    fault = next((winner.first.line for winner in final.candidates[:1] if winner.tier < Tier.WAITING), None)
    return Report(
        job=Job(
            id=job.name if len(decided) > 1 else job.id,
            ended=attempt.ended if attempt.ended and attempt.ended.year != NO_YEAR else None,
            last_step=attempt.last_step,
            last_checkpoint=next(filter(None, (each.attempt.last_checkpoint for each in reversed(decided[job]))), None),
            files=[log.file for log in job.logs],
        ).model_copy(update=_scheduler_facts(job.account)),
        other_jobs=[_outline(other.name, decided[other][-1]) for other in reversed(decided) if other is not job],
        world_size=fact(attempt.world_size),
        verdict=verdict,
        contributing=_contributing(final.matches),
        earlier_attempts=[_outline(str(number), each) for number, each in enumerate(earlier, 1)],
        ranks=tables.rank_table(attempt, verdict),
        hosts=[Host(name=name, ranks=sorted(ranks)) for name, ranks in sorted(attempt.hosts.items())],
        groups=tables.group_table(final),
        timeline=timeline(attempt, fault) if final.candidates else [],
        inputs=Inputs(
            files=coverage.files,
            bytes=coverage.size,
            skipped=[Unread(file=file, reason=reason) for file, reason in coverage.skipped.items()],
            warnings=list(_warnings(attempt, coverage)),
            missing_hosts=coverage.missing_hosts,
        ),
        candidates=explain_choice(final) if why else None,
    )


def _scheduler_facts(account: SlurmJob | None) -> dict[str, object]:
    if account is None:
        return {}
    facts: dict[str, object] = {"state": account.state, "nodes": list(account.nodes), "user": account.user}
    if account.ended:
        facts["ended"] = account.ended
        if account.gpus and account.started:
            facts["gpu_hours"] = round(account.gpus * (account.ended - account.started).total_seconds() / 3600, 2)
    return facts


def _outline(name: str | None, decision: Decision) -> Outline:
    verdict = verdict_for(decision)
    return Outline(id=name, category=verdict.category, summary=verdict.summary)


def _contributing(matches: list[Match]) -> list[Contributing]:
    firsts = {match.cause.id: match for match in reversed(matches) if match.cause.role == "contributing"}
    return [
        Contributing(
            cause=name,
            summary=as_sentence(
                fill(first.cause.summary, values_in(first.cause, [first]) | {"who": "a rank"}) or first.cause.title
            ),
            evidence=cite(first.line),
        )
        for name, first in sorted(firsts.items())
    ]


def _warnings(attempt: Attempt, coverage: Coverage) -> Iterator[str]:
    gaps = attempt.gaps
    if missing_hosts := name_hosts(coverage.missing_hosts, most=8):
        yield f"No logs came from {missing_hosts}: the node is dead, or its extract failed."
    for file, reason in coverage.damaged.items():
        yield f"{file}: {reason}."
    for file in gaps.overwritten:
        yield f"{file}: several nodes wrote over one another, so a missing line proves nothing. Put %N in its name."
    if gaps.hidden and attempt.waits:
        yield "Some ranks' lines are hidden: drop --local-ranks-filter, or set RAY_DEDUP_LOGS=0."
    if gaps.stale_dumps:
        yield f"The dumps of {name_ranks(gaps.stale_dumps)} are left over from an earlier run, and were ignored."
    if gaps.missing_dumps:
        yield f"There is no dump of {name_ranks(gaps.missing_dumps)}."
