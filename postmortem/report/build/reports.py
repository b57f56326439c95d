"""Diagnose every job, and report on one."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

from postmortem.decide.ranking import Candidate, rank_candidates
from postmortem.decide.tiers import Standing
from postmortem.knowledge.matching import Matcher, Sighting
from postmortem.knowledge.templates import fill
from postmortem.model.jobs import filenames
from postmortem.model.jobs import split as jobs
from postmortem.model.jobs.slurm_job import Account
from postmortem.normalise.times import NO_YEAR
from postmortem.read.sources import Coverage
from postmortem.report.build import tables
from postmortem.report.build import timeline as progress
from postmortem.report.build.values import values_in
from postmortem.report.build.verdicts import as_sentence, cite, failure_verdict, healthy_verdict
from postmortem.report.schema import Contributing, Host, Inputs, Job, Outline, Report, Unread, Verdict
from postmortem.rules.table import Attempt, investigate
from postmortem.util.errors import PostmortemError
from postmortem.util.ranges import name_hosts, name_ranks


@dataclass(frozen=True)
class _Judged:
    attempt: Attempt
    sightings: list[Sighting]
    candidates: list[Candidate]
    verdict: Verdict


def diagnose(all_jobs: list[jobs.Job], matcher: Matcher, coverage: Coverage, wanted: str | None = None) -> Report:
    """The report on the job that `wanted` names, else on the newest that failed."""
    judged = [[_judge(attempt, matcher) for attempt in investigate(job)] for job in all_jobs]
    failed = [index for index, attempts in enumerate(judged) if attempts[-1].verdict.category != "none"]
    chosen = _find(all_jobs, wanted) if wanted else max(failed, default=len(all_jobs) - 1)
    job, (*earlier, final) = all_jobs[chosen], judged[chosen]
    scene = final.attempt.scene
    ended = progress.end_time(scene.events)
    winner = final.candidates[0] if final.candidates else None
    checkpoints = (progress.last_checkpoint(each.attempt.scene.events) for each in reversed(judged[chosen]))
    return Report(
        job=Job(
            id=job.id or (_name(job) if len(all_jobs) > 1 else None),
            ended=ended if ended and ended.year != NO_YEAR else None,
            last_step=progress.last_step(scene.events),
            last_checkpoint=next(filter(None, checkpoints), None),
            files=[transcript.file for transcript in job.transcripts],
        ).model_copy(update=_scheduler_facts(job.account)),
        other_jobs=[
            _outline(_name(other), attempts[-1].verdict)
            for other, attempts in reversed(list(zip(all_jobs, judged, strict=True)))
            if other is not job
        ],
        world_size=scene.roster.world_size,
        verdict=final.verdict,
        contributing=_contributing(final.sightings),
        earlier_attempts=[_outline(str(number), each.verdict) for number, each in enumerate(earlier, 1)],
        ranks=tables.rank_table(scene, final.verdict),
        hosts=[Host(name=name, ranks=sorted(ranks)) for name, ranks in sorted(scene.roster.hosts().items())],
        groups=tables.group_table(scene),
        timeline=progress.timeline(scene, winner.first.line if winner.standing < Standing.WAITING else None)
        if winner
        else [],
        inputs=Inputs(
            files=coverage.files,
            bytes=coverage.size,
            skipped=[Unread(file=file, reason=reason) for file, reason in coverage.skipped.items()],
            warnings=list(_warnings(final.attempt, coverage)),
            missing_hosts=coverage.missing_hosts,
        ),
    )


def _judge(attempt: Attempt, matcher: Matcher) -> _Judged:
    sightings = list(matcher.sightings(attempt))
    candidates = rank_candidates(sightings, attempt)
    verdict = failure_verdict(candidates, attempt) if candidates else healthy_verdict(attempt)
    return _Judged(attempt, sightings, candidates, verdict)


def _scheduler_facts(account: Account | None) -> dict[str, object]:
    if account is None:
        return {}
    facts: dict[str, object] = {"state": account.state, "nodes": list(account.nodes), "user": account.user}
    if account.ended:
        facts["ended"] = account.ended
        if account.gpus and account.started:
            facts["gpu_hours"] = round(account.gpus * (account.ended - account.started).total_seconds() / 3600, 2)
    return facts


def _name(job: jobs.Job) -> str | None:
    """The scheduler's id, or else the job's first file."""
    return job.id or next((transcript.file for transcript in job.transcripts), None)


def _find(all_jobs: list[jobs.Job], wanted: str) -> int:
    for index, job in reversed(list(enumerate(all_jobs))):
        files = [PurePath(transcript.file) for transcript in job.transcripts]
        is_its_number = wanted in filenames.likely_job_numbers(list(map(str, files))).values()
        is_its_file = any(wanted in (str(file), file.name, file.stem, file.parent.name) for file in files)
        if wanted == job.id or (is_its_number and not job.id) or is_its_file:
            return index
    names = [name for job in all_jobs if (name := _name(job))]
    raise PostmortemError(f"no job {wanted!r} in these logs; the newest are {', '.join(reversed(names[-10:]))}")


def _outline(name: str | None, verdict: Verdict) -> Outline:
    return Outline(id=name, category=verdict.category, summary=verdict.summary)


def _contributing(sightings: list[Sighting]) -> list[Contributing]:
    firsts = {s.cause.id: s for s in reversed(sightings) if s.cause.role == "contributing"}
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
    scene = attempt.scene
    if missing_hosts := name_hosts(coverage.missing_hosts, most=8):
        yield f"No logs came from {missing_hosts}: the node is dead, or its extract failed."
    for file, reason in coverage.damaged.items():
        yield f"{file}: {reason}."
    for file in scene.overwritten:
        yield f"{file}: several nodes wrote over one another, so a missing line proves nothing. Put %N in its name."
    if scene.hidden and scene.waits:
        yield "Some ranks' lines are hidden: drop --local-ranks-filter, or set RAY_DEDUP_LOGS=0."
    if scene.recordings.stale:
        ranks = name_ranks(dump.at.writer.rank or 0 for dump in scene.recordings.stale)
        yield f"The dumps of {ranks} are left over from an earlier run, and were ignored."
    if scene.recordings.by_rank and (
        missing := set(range(scene.roster.world_size or 0)) - set(scene.recordings.by_rank)
    ):
        yield f"There is no dump of {name_ranks(missing)}."
