"""A report for each job under a folder: the saved one, or else one made from its logs."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from postmortem import pipeline
from postmortem.history.ledger import Ledger, aliases_of
from postmortem.read.files import NEVER_LOGS
from postmortem.read.kinds import skip_reason
from postmortem.report.privacy.texts import rewritten
from postmortem.report.schema import Report
from postmortem.util.errors import PostmortemError
from postmortem.util.names import spelt_out


def enter_reports(folder: Path, ledger: Ledger) -> dict[str, str]:
    """Gives the reason why each JSON file that is neither report nor log was skipped."""
    if not folder.is_dir():
        raise PostmortemError(f"{folder} is no folder")
    others, skipped = _enter_saved(folder, ledger)
    made = _made([path for path in others if _may_be_log(path, folder)])
    logs = {file for report in made for file in report.job.files}
    skipped = {name: reason for file, reason in skipped.items() if (name := spelt_out(file)) not in logs}
    wanted = {alias for report in made for alias in aliases_of(report)}
    covered = {alias for entry in ledger for alias in entry.aliases & wanted}
    for report in made:
        if covered.isdisjoint(aliases_of(report)):
            ledger.add(report)
    if not ledger:
        example = f"; {min(skipped)} is neither" if skipped else ""
        raise PostmortemError(f"no JSON report and no job's log in {folder}{example}")
    return skipped


def _enter_saved(folder: Path, ledger: Ledger) -> tuple[list[Path], dict[str, str]]:
    """Gives the other files, and why those of them that are named as JSON are no reports."""
    others, skipped = [], {}
    for path in _files_under(folder):
        try:
            if path.name.endswith(".json") and path.is_file():
                report = Report.model_validate_json(path.read_bytes())
                report = _with_its_own_hosts(report, path.relative_to(folder)) if report.redacted else report
                ledger.add(report, _identity(report))
                continue
        except OSError as error:
            skipped[str(path)] = str(error.strerror)
        except ValidationError:
            skipped[str(path)] = "damaged, or no report"
        others.append(path)
    return others, skipped


def _files_under(folder: Path) -> Iterator[Path]:
    """In order, and one at a time. A link to a folder counts as a file."""
    with suppress(OSError):
        for name in sorted(child.name for child in folder.iterdir()):
            path = folder / name
            yield from _files_under(path) if path.is_dir() and not path.is_symlink() else [path]


def _identity(report: Report) -> bytes:
    """A report that was saved twice, beside its log and in the site's folder, counts once."""
    job = report.job
    return hashlib.sha256(ascii((job.id, str(job.ended)) if job.id and job.ended else report).encode()).digest()


def _with_its_own_hosts(report: Report, path: Path) -> Report:
    """Each redacted report has a `host-1`, and they are not the same machine."""
    file = spelt_out(str(path))
    return rewritten(report, lambda text: f"{text} of {file}" if re.fullmatch(r"(host|address)-\d+", text) else text)


def _may_be_log(path: Path, folder: Path) -> bool:
    """Whether `analyze` would open it, if it were given the folder."""
    is_wanted = path.is_dir() or (path.is_file() and not skip_reason(path.name, named=False))
    return is_wanted and NEVER_LOGS.isdisjoint(path.relative_to(folder).parts)


def _made(paths: list[Path]) -> list[Report]:
    """Text that shows no step, no end and no failure is no job's."""
    with suppress(PostmortemError):  # there is no log
        reports = pipeline.analyze_each(paths)
        return [each for each in reports if each.verdict.cause != "no-failure-shown" or each.job.last_step is not None]
    return []
