"""A report without the names of people and machines."""

import re
from collections.abc import Iterator

from postmortem.report.privacy.names import Names
from postmortem.report.privacy.redactor import Redactor
from postmortem.report.privacy.texts import rewritten, texts_of
from postmortem.report.schema import Report


def redact(report: Report, in_logs: Names | None = None) -> Report:
    """`in_logs` are the names that the input shows, beyond those that the report does."""
    if report.redacted:
        return report
    names, hosts = Names(users=set(filter(None, [report.job.user]))), sorted(set(_hosts(report)), key=_naturally)
    names.add_hosts(hosts)
    for text in texts_of(report):
        names.learn(text)
    redactor = Redactor(names | (in_logs or Names()), hosts)
    return rewritten(report, redactor).model_copy(update={"redacted": True})


def _hosts(report: Report) -> Iterator[str]:
    yield from (*report.verdict.culprit_hosts, *report.job.nodes, *report.inputs.missing_hosts)
    yield from (host.name for host in report.hosts)
    yield from (host for row in report.ranks for host in row.hosts)
    yield from (host for gap in report.gaps for host in gap.hosts)
    for failure in filter(
        None, [report.job.failure, *(each.failure for each in report.earlier_attempts + report.other_jobs)]
    ):
        yield from (*failure.hosts, *failure.ran_on)
    for check in report.verdict.checks:
        yield from (*filter(None, [check.host]), *check.run_on, *(host.name for host in check.hosts))


def _naturally(host: str) -> str:
    """`gpu9` comes before `gpu10`."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), host)
