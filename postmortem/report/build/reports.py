"""Report on one job, and outline the others."""

from collections.abc import Iterator, Sequence

from postmortem.decide.decision import Decision
from postmortem.knowledge.matching import Match
from postmortem.knowledge.names import name_step
from postmortem.knowledge.templates import fill
from postmortem.model.attempt import Attempt
from postmortem.model.clock import earliest
from postmortem.model.jobs import split
from postmortem.model.jobs.offsets import Offset
from postmortem.model.jobs.slurm_job import SlurmJob
from postmortem.model.known import fact
from postmortem.normalise.times import NO_YEAR, seconds_between
from postmortem.read.sources import Coverage
from postmortem.report.build import tables
from postmortem.report.build.candidates import explain_choice
from postmortem.report.build.commands import logs_arguments, show_command
from postmortem.report.build.evidence import cite
from postmortem.report.build.patterns import pattern_in
from postmortem.report.build.plans import with_job_replay
from postmortem.report.build.replay import replay_for
from postmortem.report.build.running import for_running_job, silence_of
from postmortem.report.build.stacks import stack_tree
from postmortem.report.build.standing import gaps_of
from postmortem.report.build.timeline import timeline
from postmortem.report.build.training import curve_for
from postmortem.report.build.values import values_in
from postmortem.report.build.verdicts import as_sentence, verdict_for
from postmortem.report.schema import (
    Checkpoint,
    Contributing,
    Failure,
    Host,
    Inputs,
    Job,
    Outline,
    Report,
    Unread,
    Verdict,
)
from postmortem.rules.finding import Tier
from postmortem.util.bugs import HOW_TO_REPORT
from postmortem.util.ranges import name_duration, name_hosts, name_ranks

_MOST_SAVES = 20


def build_report(
    decided: dict[split.Job, list[Decision]], job: split.Job, coverage: Coverage, paths: Sequence[str], *, why: bool
) -> Report:
    """`decided` holds the attempts of the jobs to outline and of this one, oldest first. `paths` are as given."""
    *earlier, final = decided[job]
    name = job.name if len(decided) > 1 else job.id
    files = job.files
    show = show_command(files, paths, name)
    attempt, verdict = final.attempt, for_running_job(verdict_for(final, show, job.nodes), job, final.attempt)
    fault = next((winner.first.line for winner in final.candidates[:1] if winner.tier < Tier.WAITING), None)
    attempts = [_outline(str(number), each) for number, each in enumerate(earlier, 1)]
    others = [_outline(other.name, decided[other][-1]) for other in reversed(decided) if other is not job]
    failure = _failure(final, job.nodes)
    if pattern := pattern_in([failure, *_like(verdict, attempts, others)] if failure else []):
        verdict.reasoning.append(pattern.summary)
    if replay := replay_for(final):
        verdict.checks = with_job_replay(verdict.checks, logs_arguments(files, paths, name))
    sides = tables.sides_of(final)
    return Report(
        job=_job(name, job, attempt, failure),
        other_jobs=others,
        world_size=fact(attempt.world_size),
        verdict=verdict,
        contributing=_contributing(final.matches),
        earlier_attempts=attempts,
        curve=curve_for(attempt, failed=bool(final.candidates)),
        pattern=pattern,
        ranks=tables.rank_table(attempt, verdict, sides),
        hosts=[Host(name=name, ranks=sorted(ranks)) for name, ranks in sorted(attempt.hosts.items())],
        groups=tables.group_table(final),
        sides=sides,
        stacks=stack_tree(final),
        gaps=gaps_of(attempt),
        timeline=timeline(attempt, fault) if final.candidates else [],
        replay=replay,
        inputs=Inputs(
            files=coverage.files,
            bytes=coverage.size,
            skipped=[Unread(file=file, reason=reason) for file, reason in coverage.skipped.items()],
            warnings=[
                *_bug_warnings(final, coverage),
                *_warnings(attempt, coverage),
                *map(_clock_warning, job.offsets),
            ],
            missing_hosts=sorted({*coverage.missing_hosts, *attempt.live.silent_hosts}),
        ),
        candidates=explain_choice(final) if why else None,
    )


def _job(name: str | None, job: split.Job, attempt: Attempt, failure: Failure | None) -> Job:
    last = attempt.curve.last
    saves = filter(None, [attempt.last_good_save, *attempt.bad_saves[-_MOST_SAVES:]])
    return Job(
        id=name,
        ended=attempt.ended if attempt.ended and attempt.ended.year != NO_YEAR else None,
        last_step=attempt.last_step,
        last_epoch=int(last.epoch) if last and last.epoch is not None and attempt.curve.counts_by_epoch else None,
        last_checkpoint=next((save.path for save in reversed(attempt.saves) if save.path), None),
        checkpoints=[Checkpoint(path=save.path, step=save.step, state=save.state) for save in saves],
        failure=failure,
        files=job.files,
        silent_seconds=silence_of(job),
    ).model_copy(update=_scheduler_facts(job.account))


def _failure(decision: Decision, nodes: Sequence[str] = ()) -> Failure | None:
    """A run with a lasting NaN failed where that began."""
    if not decision.candidates:
        return None
    attempt, curve = decision.attempt, decision.attempt.curve
    nan = attempt.nan if attempt.nan and attempt.nan.lasts else None
    last, ended = (nan.first, nan.first.at.time) if nan else (curve.last, attempt.ended)
    starts = list(filter(None, [attempt.began, *(point.reading.at.time for point in curve.points[:1])]))
    seconds = seconds_between(earliest(starts), ended) if starts and ended else None
    return Failure(
        step=name_step(last, curve) if last and any(last.place) else None,
        first_step=curve.points[0].step if curve.points else None,
        seconds=seconds or (last and curve.elapsed_at(last)),
        hosts=decision.blame.hosts,
        ran_on=sorted({*nodes, *attempt.hosts}),
    )


def _like(verdict: Verdict, attempts: list[Outline], others: list[Outline]) -> list[Failure]:
    """A folder may hold unrelated jobs, so those count only with the same signature."""
    same = [outline for outline in attempts if outline.category == verdict.category]
    same += (outline for outline in others if outline.signature == verdict.signature)
    return [outline.failure for outline in same if outline.failure]


def _scheduler_facts(account: SlurmJob | None) -> dict[str, object]:
    if account is None:
        return {}
    facts: dict[str, object] = {"state": account.state, "nodes": list(account.nodes), "user": account.user}
    facts["running"] = account.running
    if account.ended:
        facts["ended"] = account.ended
        if account.gpus and account.started:
            facts["gpu_hours"] = round(account.gpus * (account.ended - account.started).total_seconds() / 3600, 2)
    return facts


def _outline(name: str | None, decision: Decision) -> Outline:
    verdict = verdict_for(decision, show_command((), (), None))
    said = verdict.model_dump(include={"category", "summary", "signature"})
    return Outline(id=name, failure=_failure(decision), **said)


def _contributing(matches: list[Match]) -> list[Contributing]:
    firsts = {match.cause.id: match for match in reversed(matches) if match.cause.role == "contributing"}
    return [
        Contributing(
            cause=name,
            summary=as_sentence(
                fill(first.cause.summary, values_in(first.cause, [first]) | {"who": "a rank"}) or first.cause.title
            ),
            evidence=cite(first.line, first.phrase),
        )
        for name, first in sorted(firsts.items())
    ]


def _bug_warnings(decision: Decision, coverage: Coverage) -> Iterator[str]:
    """The files are listed with the others that were skipped or damaged."""
    yield from (f"Skipped {rule}: {bug}." for rule, bug in decision.bugs.items())
    if decision.bugs or coverage.met_a_bug:
        yield f"A bug in postmortem cost a part of the analysis. {HOW_TO_REPORT}"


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


def _clock_warning(offset: Offset) -> str:
    first, *more = offset.files
    files = f"{first} and {len(more)} more" if more else first
    off = f"{name_duration(abs(offset.seconds))} {'ahead of' if offset.seconds > 0 else 'behind'}"
    return f"{files}: its clock seems {off} that of {offset.reference}, by which this report counts."
