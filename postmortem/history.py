"""An operator's questions, answered from saved JSON reports."""

from pathlib import Path
from typing import IO, Any

import pandas
from pydantic import ValidationError
from rich.console import Console
from rich.table import Table
from rich.text import Text

from postmortem.normalise.decode import decode
from postmortem.report.schema import Report
from postmortem.util.errors import PostmortemError

Rows = list[dict[str, Any]]
_MOST_ROWS = 15
_TITLES = {
    "by_cause": "Failures by cause",
    "by_week": "Failures by week",
    "recurring": "The same failure again",
    "hosts": "Hosts blamed",
    "gpus": "GPUs blamed",
    "skipped": "Skipped",
}


def history(folder: Path) -> dict[str, Any]:
    reports, skipped = _load(folder)
    failed = [report for report in reports if report.verdict.category != "none"]
    jobs = pandas.DataFrame(
        map(_job_row, failed), columns=["cause", "category", "signature", "site", "week", "gpu_hours"]
    )
    jobs["gpu_hours"] = jobs["gpu_hours"].astype(float)
    recurring = [row for row in _count(jobs, ["signature", "cause", "site"]) if row["failures"] > 1]
    return {
        "schema_version": 1,
        "reports": len(reports),
        "failures": len(failed),
        "gpu_hours": round(float(jobs["gpu_hours"].sum()), 1),
        "failures_with_gpu_hours": int(jobs["gpu_hours"].count()),
        "by_cause": _count(jobs, ["cause", "category"]),
        "by_week": sorted(_count(jobs, ["week"]), key=lambda row: row["week"], reverse=True),
        "recurring": recurring,
        **_blamed(failed),
        "skipped": skipped,
    }


def _load(folder: Path) -> tuple[list[Report], Rows]:
    """A report that was saved twice, beside its log and in the site's folder, counts once."""
    if not folder.is_dir():
        raise PostmortemError(f"{folder} is no folder")
    reports: dict[str, Report] = {}
    skipped: Rows = []
    for path in sorted(filter(Path.is_file, folder.rglob("*.json"))):
        try:
            report = Report.model_validate_json(path.read_bytes())
        except OSError as error:
            skipped.append({"file": str(path), "reason": error.strerror})
        except ValidationError:
            skipped.append({"file": str(path), "reason": "damaged, or no report"})
        else:
            is_dated = report.job.id and report.job.ended
            reports[f"{report.job.id} {report.job.ended}" if is_dated else report.model_dump_json()] = report
    if not reports:
        raise PostmortemError(f"no JSON report in {folder}" + (f"; {skipped[0]['file']} is not one" if skipped else ""))
    return list(reports.values()), skipped


def _job_row(report: Report) -> tuple[object, ...]:
    job, verdict = report.job, report.verdict
    week = f"{job.ended:%G-W%V}" if job.ended else "(unknown)"
    return verdict.cause, verdict.category, verdict.signature, (verdict.site or "").split(":")[0], week, job.gpu_hours


def _count(jobs: pandas.DataFrame, keys: list[str]) -> Rows:
    hours = jobs.groupby(keys)["gpu_hours"]
    table = pandas.DataFrame({"failures": hours.size(), "gpu_hours": hours.sum(min_count=1).round(1)})
    return _rows(table.sort_values("failures", ascending=False, kind="stable"))


def _blamed(failed: list[Report]) -> dict[str, Rows]:
    """A host in many jobs is blamed in some by chance, so each count stands against the failed jobs that it was in."""
    present = pandas.Series([host for report in failed for host in _hosts(report)], dtype=object).value_counts()
    hosts = [(host, report.verdict.action == "drain") for report in failed for host in report.verdict.culprit_hosts]
    gpus = [
        (culprit.host, str(culprit.bus_id or culprit.gpu), report.verdict.action == "drain")
        for report in failed
        for culprit in report.verdict.culprits
        if culprit.host and (culprit.bus_id or culprit.gpu is not None)
    ]
    tables = {}
    for name, rows, keys in (("hosts", hosts, ["host"]), ("gpus", gpus, ["host", "gpu"])):
        blames = pandas.DataFrame(rows, columns=[*keys, "drain"]).groupby(keys)["drain"]
        table = pandas.DataFrame({"blamed": blames.size(), "as_hardware": blames.sum()})
        table["failed_jobs"] = table.index.get_level_values("host").map(present.to_dict())
        tables[name] = _rows(table.sort_values(["as_hardware", "blamed"], ascending=False, kind="stable"))
    return tables


def _hosts(report: Report) -> set[str]:
    return {*report.job.nodes, *report.verdict.culprit_hosts, *(host for row in report.ranks for host in row.hosts)}


def _rows(table: pandas.DataFrame) -> Rows:
    records = table.reset_index().to_dict("records")
    return [{str(name): None if pandas.isna(value) else value for name, value in row.items()} for row in records]


def print_history(answers: dict[str, Any], file: IO[str]) -> None:
    console = Console(file=file, highlight=False)
    console.width = console.width if console.is_terminal else 120
    lost = (
        f" {answers['gpu_hours']:,} GPU-hours went into the {answers['failures_with_gpu_hours']} whose size is known."
    )
    console.print(
        Text(f"{answers['failures']} failures in {answers['reports']} reports." + lost * bool(answers["gpu_hours"]))
    )
    for key, title in _TITLES.items():
        if rows := answers[key]:
            table = Table(*(name.replace("_", " ") for name in rows[0]), box=None, header_style="dim")
            for row in rows[:_MOST_ROWS]:
                table.add_row(
                    *(Text("" if cell is None else decode(str(cell).encode(errors="replace"))) for cell in row.values())
                )
            more = f" (the first {_MOST_ROWS} of {len(rows)})" if len(rows) > _MOST_ROWS else ""
            console.print(Text(f"\n{title}{more}", "bold"), table)
