"""A report for each job under a folder: the saved one, or else one made from its logs."""

import re
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from postmortem import pipeline
from postmortem.report.privacy.texts import rewritten
from postmortem.report.schema import Report
from postmortem.util.errors import PostmortemError


def reports_in(folder: Path) -> tuple[list[Report], dict[str, str]]:
    """Oldest first, as far as they are dated; and why each JSON file that is neither report nor log was skipped."""
    if not folder.is_dir():
        raise PostmortemError(f"{folder} is no folder")
    saved, skipped = _saved(folder)
    made = _made(folder)
    logs = {file for report in made for file in report.job.files}
    skipped = {file: reason for file, reason in skipped.items() if file not in logs}
    covered = {name for report in saved for name in _names(report)}
    if not (reports := saved + [report for report in made if covered.isdisjoint(_names(report))]):
        example = f"; {min(skipped)} is neither" if skipped else ""
        raise PostmortemError(f"no JSON report and no job's log in {folder}{example}")
    return sorted(reports, key=lambda report: str(report.job.ended or "")), skipped


def _saved(folder: Path) -> tuple[list[Report], dict[str, str]]:
    """A report that was saved twice, beside its log and in the site's folder, counts once."""
    reports: dict[str, Report] = {}
    skipped = {}
    for path in sorted(filter(Path.is_file, folder.rglob("*.json"))):
        try:
            report = Report.model_validate_json(path.read_bytes())
        except OSError as error:
            skipped[str(path)] = str(error.strerror)
        except ValidationError:
            skipped[str(path)] = "damaged, or no report"
        else:
            report = _with_its_own_hosts(report, str(path.relative_to(folder))) if report.redacted else report
            is_dated = report.job.id and report.job.ended
            reports[f"{report.job.id} {report.job.ended}" if is_dated else report.model_dump_json()] = report
    return list(reports.values()), skipped


def _with_its_own_hosts(report: Report, file: str) -> Report:
    """Each redacted report has a `host-1`, and they are not the same machine."""
    return rewritten(report, lambda text: f"{text} of {file}" if re.fullmatch(r"(host|address)-\d+", text) else text)


def _made(folder: Path) -> list[Report]:
    """Text that shows no step, no end and no failure is no job's."""
    with suppress(PostmortemError):  # there is no log
        reports = pipeline.analyze_each([folder])
        return [each for each in reports if each.verdict.cause != "no-failure-shown" or each.job.last_step is not None]
    return []


def _names(report: Report) -> set[str]:
    return {*filter(None, [report.job.id]), *(str(Path(file).absolute()) for file in report.job.files)}
