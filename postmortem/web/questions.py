"""What a request asks about its logs, and the answer as a page or as JSON."""

import json
import re
from dataclasses import dataclass

from postmortem import pipeline
from postmortem.compare.differences import compare_runs
from postmortem.compare.render import headline, sections
from postmortem.compare.run import read_job
from postmortem.model.jobs.split import Job
from postmortem.report.privacy.redactor import Redactor
from postmortem.report.render.html import Served, comparison_page, to_html
from postmortem.util.errors import PostmortemError

_BY_NUMBER = re.compile(r"@(\d{1,9})")


@dataclass(frozen=True)
class Question:
    as_html: bool
    redact: bool = False
    job: str | None = None
    """As `--job` takes it, or `@N` for the Nth from the oldest."""
    before: str | None = None
    """The job to compare it with."""
    is_sample: bool = False


def answer(question: Question, causes: list[str]) -> str:
    """About the logs in the working folder."""
    loaded = pipeline.load(["."], pipeline.Options(causes=causes))
    job = _find(question.job, loaded, redact=question.redact)
    if question.before:
        return _comparison(question, loaded, (_find(question.before, loaded, redact=question.redact), job))
    return _report(question, loaded, job)


def _report(question: Question, loaded: pipeline.Loaded, job: Job) -> str:
    report = pipeline.report_on(loaded, job, pipeline.Options(redact=question.redact))
    if not question.as_html:
        return report.model_dump_json(indent=2)
    return to_html(
        report, loaded.redact(report), served=Served(_number(job, loaded), question.is_sample, question.redact)
    )


def _comparison(question: Question, loaded: pipeline.Loaded, jobs: tuple[Job, Job]) -> str:
    if jobs[0] is jobs[1]:
        raise PostmortemError("`before` and `job` name the same job")
    before, after = (read_job(job.name or "", loaded, job) for job in jobs)
    comparison = compare_runs(before, after, redact=Redactor(loaded.names) if question.redact else str)
    if not question.as_html:
        return json.dumps(comparison.as_json(), indent=2)
    numbers = [_number(job, loaded) for job in jobs]
    return comparison_page(
        Served(is_redacted=question.redact),
        comparison=comparison,
        headline=headline(comparison),
        sections=sections(comparison),
        numbers=numbers,
    )


def _number(job: Job, loaded: pipeline.Loaded) -> int:
    return list(loaded.attempts).index(job) + 1


def _find(wanted: str | None, loaded: pipeline.Loaded, *, redact: bool) -> Job:
    jobs = list(loaded.attempts)
    if numbered := _BY_NUMBER.fullmatch(wanted or ""):
        if not 1 <= int(numbered[1]) <= len(jobs):
            raise PostmortemError(f"no job {wanted} in these logs; they hold @1 to @{len(jobs)}")
        return jobs[int(numbered[1]) - 1]
    if redact and wanted and not any(job.is_called(wanted) for job in jobs):
        return _find_redacted(wanted, loaded)
    return loaded.choose(wanted)


def _find_redacted(wanted: str, loaded: pipeline.Loaded) -> Job:
    """Stand-ins are numbered anew in each report, so these are the ids in the one that names no job."""
    chosen = loaded.choose(None)
    report = pipeline.report_on(loaded, chosen, pipeline.Options(redact=True))
    ids = [report.job.id or "", *(other.id or "" for other in report.other_jobs)]
    if wanted not in ids:
        raise PostmortemError(f"no job {wanted!r} in these logs; the newest are {', '.join(ids[:10])}")
    return [chosen, *(job for job in reversed(loaded.attempts) if job is not chosen)][ids.index(wanted)]
