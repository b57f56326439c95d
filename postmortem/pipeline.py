"""The one way through the stages, behind the command line and the Python interface alike."""

import os
import pathlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING

from postmortem.checks.confirm import confirm
from postmortem.checks.runner import Runner
from postmortem.decide.decision import Decision, decide
from postmortem.ingest.heap import without_collection
from postmortem.ingest.intake import OnProgress, parser_for, take_in
from postmortem.knowledge.load import load_knowledge
from postmortem.knowledge.matching import Matcher
from postmortem.model.attempt import Attempt
from postmortem.model.build import build_attempts
from postmortem.model.jobs.pods import collected_job, with_pods
from postmortem.model.jobs.slurm_job import SlurmJob
from postmortem.model.jobs.split import Job, one_job, split_jobs
from postmortem.read.again import read_again
from postmortem.read.files import find_files
from postmortem.read.sources import Coverage
from postmortem.report.build.context import add_context
from postmortem.report.build.reports import build_report
from postmortem.report.privacy.secrets import mask_secrets
from postmortem.report.privacy.texts import rewritten
from postmortem.report.schema import Report
from postmortem.scan.extracts import from_offset, write_extract
from postmortem.scan.spans import Window
from postmortem.util.errors import PostmortemError
from postmortem.util.names import spelt_out

if TYPE_CHECKING:
    from postmortem.report.privacy.names import Names

Path = str | os.PathLike[str]
Paths = Path | Iterable[Path]


@dataclass(frozen=True)
class Options:
    job: str | None = None
    causes: Iterable[Path] = ()
    redact: bool = False
    confirm_with: Runner | None = None
    account: SlurmJob | None = None
    """The scheduler's word on the job, to which all the files then belong."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """Further logs that are no files, by name."""
    why: bool = False
    missing: Mapping[str, str] = field(default_factory=dict)
    """What could not be collected, and why."""


@dataclass(frozen=True)
class Loaded:
    """The jobs in some logs, oldest first."""

    attempts: dict[Job, list[Attempt]]
    windows: dict[str, list[Window]]
    """What the scan kept of each file."""
    coverage: Coverage
    matcher: Matcher
    paths: list[str]
    texts: Mapping[str, str]

    @cached_property
    def decided(self) -> dict[Job, list[Decision]]:
        decide_on = partial(decide, matcher=self.matcher, lost_a_file=self.coverage.met_a_bug)
        return {job: list(map(decide_on, attempts)) for job, attempts in self.attempts.items()}

    @cached_property
    def has_odd_names(self) -> bool:
        """Whether the name of some file cannot be printed as it is."""
        files = (file for job in self.attempts for file in job.files)
        names = " ".join([*files, *self.windows, *self.coverage.skipped, *self.coverage.damaged])
        return spelt_out(names) != names

    @cached_property
    def names(self) -> "Names":
        """Those of the users and hosts of all jobs. The files are read once more for them, and in full."""
        from postmortem.report.privacy.names import Names

        names = Names()
        names.add_hosts(
            host for job in self.attempts for log in job.logs + job.kernel_logs for host in log.events.hosts
        )
        names.read(window.data for windows in self.windows.values() for window in windows)
        skimmed = {name for name, windows in self.windows.items() if any(window.offset for window in windows)}
        names.read(block for log in read_again(self.paths, skimmed) for block in log.blocks)
        names.read(text.encode(errors="replace") for name, text in self.texts.items() if name in skimmed)
        return names

    def redact(self, report: Report) -> Report:
        from postmortem.report.privacy.redaction import redact

        return redact(report, self.names)

    def choose(self, wanted: str | None) -> Job:
        """The job that `wanted` names, else the newest that failed."""
        newest_first = list(reversed(self.attempts))
        if not wanted:
            return next((job for job in newest_first if self.decided[job][-1].candidates), newest_first[0])
        if found := next(
            (job for job in newest_first if job.is_called(wanted) or spelt_out(job.name or "") == wanted), None
        ):
            return found
        names = [job.name for job in newest_first if job.name]
        raise PostmortemError(f"no job {wanted!r} in these logs; the newest are {', '.join(names[:10])}")


def analyze(
    paths: Paths,
    *,
    job: str | None = None,
    causes: Paths = (),
    redact: bool = False,
    why: bool = False,
) -> Report:
    """Diagnose the logs in files, folders and archives; `-` is standard input.

    `job` chooses among several jobs, `causes` is a folder of further causes or several, `redact` replaces the names of
    users and machines, and `why` adds the report's `candidates`. Raises PostmortemError if nothing can be read.
    """
    return analyze_paths(_listed(paths), Options(job, _listed(causes), redact, why=why))


def analyze_text(
    text: str, *, job: str | None = None, causes: Paths = (), redact: bool = False, why: bool = False
) -> Report:
    """Diagnose one log, or a whole post with a log in it."""
    return analyze_paths([], Options(job, _listed(causes), redact, texts={"<text>": text}, why=why))


def _listed(paths: Paths) -> list[Path]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def analyze_paths(paths: Iterable[Path], options: Options, on_progress: OnProgress | None = None) -> Report:
    with without_collection():
        loaded = load(paths, options, on_progress)
        return report_on(loaded, loaded.choose(options.job), options)


def report_on(loaded: Loaded, job: Job, options: Options) -> Report:
    """The finished report on one of the jobs that were loaded."""
    report = build_report(loaded.decided, job, loaded.coverage, loaded.paths, why=options.why)
    add_context(report.verdict.evidence, loaded.windows)
    report = _with_plain_names(report, loaded)
    if options.confirm_with:
        report = confirm(report, options.confirm_with)
    report = mask_secrets(report)
    return loaded.redact(report) if options.redact else report


def _with_plain_names(report: Report, loaded: Loaded) -> Report:
    return rewritten(report, spelt_out) if loaded.has_odd_names else report


def analyze_for_page(
    paths: Iterable[Path], options: Options, on_progress: OnProgress | None = None
) -> tuple[Report, Report]:
    """The report as asked for, and redacted: a page offers both."""
    with without_collection():
        loaded = load(paths, options, on_progress)
        report = report_on(loaded, loaded.choose(options.job), options)
        return report, loaded.redact(report)


def analyze_each(paths: Iterable[Path]) -> list[Report]:
    """A report on every job, each as if it stood alone."""
    with without_collection():
        loaded = load(paths, Options())
        reports = (build_report({job: each}, job, Coverage(), (), why=False) for job, each in loaded.decided.items())
        return [mask_secrets(_with_plain_names(report, loaded)) for report in reports]


def extract(
    paths: Iterable[Path],
    part: slice,
    output: pathlib.Path,
    causes: Iterable[Path],
    host: str,
    expected_hosts: str,
    starts: Mapping[str, int] | None = None,
) -> None:
    """Stop after the scan, and save its windows. `part` is this task's share of the files.

    `starts` has, for files that an earlier job began, the offset at which this one's lines do.
    """
    coverage = Coverage()
    found = [
        pair for pair in find_files(paths, coverage).items() if pathlib.Path(pair[0]).resolve() != output.resolve()
    ]
    files = dict(found[part])
    scanned = take_in(files, {}, parser_for(files, load_knowledge(causes).phrases), coverage, parse=False).unparsed
    scanned = [from_offset(source, (starts or {}).get(source.name, 0)) for source in scanned]
    write_extract(output, scanned, coverage, host, expected_hosts)
    if not scanned and (files or not found):
        raise PostmortemError(_why_nothing(coverage))


def load(paths: Iterable[Path], options: Options, on_progress: OnProgress | None = None) -> Loaded:
    """Model every job in the logs. Raises PostmortemError if nothing can be read."""
    coverage, account = Coverage(skipped=dict(options.missing)), options.account
    knowledge = load_knowledge(options.causes)
    given = [os.fspath(path) for path in paths]
    files = find_files(given, coverage)
    parser = parser_for(files, knowledge.phrases)
    intake = take_in(files, options.texts, parser, coverage, on_progress)
    if not intake.logs and not (account and (account.state or account.exit_code)):
        raise PostmortemError(_why_nothing(coverage))
    jobs = [one_job(intake.logs, account)] if account else collected_job(intake.logs) or split_jobs(intake.logs)
    listings = with_pods(intake.logs)
    attempts = {job: build_attempts(job, listings) for job in jobs}
    return Loaded(attempts, intake.windows, coverage, Matcher(knowledge, parser.searcher), given, options.texts)


def _why_nothing(coverage: Coverage) -> str:
    reasons = [f"{file}: {reason}" for file, reason in (coverage.skipped | coverage.damaged).items()]
    more = f"; and {len(reasons) - 3} more" if len(reasons) > 3 else ""
    return f"no log to read: {'; '.join(reasons[:3]) or 'no files'}{more}"
