"""What a request asks about its logs, and the answer as a page or as JSON."""

import re
from dataclasses import dataclass

from postmortem import pipeline
from postmortem.model.jobs.split import Job
from postmortem.report.render.html import Served, to_html
from postmortem.util.errors import PostmortemError

_UPLOADS = ["."]
_BY_NUMBER = re.compile(r"@(\d{1,9})")


@dataclass(frozen=True)
class Question:
    as_html: bool
    redact: bool = False
    job: str | None = None
    """As `--job` takes it, or `@N` for the Nth from the oldest."""
    is_sample: bool = False


def answer(question: Question, causes: list[str]) -> str:
    """About the logs in the working folder."""
    options = pipeline.Options(causes=causes, redact=question.redact)
    loaded = pipeline.load(_UPLOADS, options)
    job = _find(question.job, loaded, options)
    report = pipeline.report_on(loaded, job, _UPLOADS, options)
    if not question.as_html:
        return report.model_dump_json(indent=2)
    return to_html(
        report, loaded.redact(report), served=Served(list(loaded.attempts).index(job) + 1, question.is_sample)
    )


def _find(wanted: str | None, loaded: pipeline.Loaded, options: pipeline.Options) -> Job:
    jobs = list(loaded.attempts)
    if numbered := _BY_NUMBER.fullmatch(wanted or ""):
        if not 1 <= int(numbered[1]) <= len(jobs):
            raise PostmortemError(f"no job {wanted} in these logs; they hold @1 to @{len(jobs)}")
        return jobs[int(numbered[1]) - 1]
    return loaded.choose(wanted)
