"""Count the failures by cause, week and host, and find what the repeated ones have in common."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from math import fsum
from pathlib import Path
from typing import Any

from postmortem.history.ledger import Entry, Ledger
from postmortem.history.reports import enter_reports
from postmortem.report.build.patterns import pattern_in

Row = dict[str, Any]


@contextmanager
def history(folder: Path) -> Iterator[dict[str, Any]]:
    """The answers. Their `jobs`, a row for each failure, are an iterator that lasts as long as the context."""
    with closing(Ledger()) as ledger:
        skipped = enter_reports(folder, ledger)
        names: dict[str | None, list[str]] = defaultdict(list, {None: []})
        for entry in ledger.failed():
            names[None].append(entry.name)
            names[entry.signature].append(entry.name)
        hours = [each for (each,) in ledger.gpu_hours_by() if each is not None]
        recurring = _count(ledger, "signature", "cause", "site", at_least=2)
        yield {
            "schema_version": 1,
            "reports": len(ledger),
            "failures": len(names[None]),
            "gpu_hours": round(fsum(hours), 1),
            "failures_with_gpu_hours": len(hours),
            "patterns": list(_patterns(ledger, names)),
            "jobs": map(_listed, ledger.newest_failed_first()),
            "by_cause": _count(ledger, "cause", "category"),
            "by_week": sorted(_count(ledger, "week"), key=lambda row: row["week"], reverse=True),
            "recurring": [row | {"jobs": names[row["signature"]]} for row in recurring],
            **_blamed(ledger),
            "skipped": [{"file": file, "reason": reason} for file, reason in skipped.items()],
        }


def _listed(entry: Entry) -> Row:
    failure = entry.failure.model_dump(include={"step", "seconds", "hosts"})
    return {"id": entry.name, "ended": entry.ended and str(entry.ended), "cause": entry.cause} | failure


def _patterns(ledger: Ledger, names: dict[str | None, list[str]]) -> Iterator[Row]:
    """Of each signature; and under None of all together, since a bad host or a limit can end a job in many ways."""
    for signature, jobs in names.items():
        failures = (failure for entry in ledger.failed(signature) for failure in (entry.failure, *entry.restarts))
        if (signature is not None or len(names) > 2) and (pattern := pattern_in(failures)):
            cause = None if signature is None else next(ledger.failed(signature)).cause
            yield {"cause": cause, "jobs": jobs} | pattern.model_dump()


def _count(ledger: Ledger, *columns: str, at_least: int = 1) -> list[Row]:
    rows: list[Row] = []
    for key, jobs in groupby(ledger.gpu_hours_by(*columns), lambda job: job[:-1]):
        if len(hours := [job[-1] for job in jobs]) >= at_least:
            known = [each for each in hours if each is not None]
            total = round(10 * fsum(known), 0) / 10 if known else None
            rows.append(dict(zip(columns, key, strict=True)) | {"failures": len(hours), "gpu_hours": total})
    return sorted(rows, key=lambda row: -row["failures"])


def _blamed(ledger: Ledger) -> dict[str, list[Row]]:
    """A host in many jobs is blamed in some by chance, so each count stands against the failed jobs that it was in."""
    present: Counter[str] = Counter()
    blamed: Counter[tuple[str, ...]] = Counter()
    as_hardware: Counter[tuple[str, ...]] = Counter()
    for entry in ledger.failed():
        present.update(entry.hosts)
        blamed.update(parts := [*((host,) for host in entry.blamed_hosts), *entry.blamed_gpus])
        as_hardware.update(parts if entry.is_hardware else [])
    rows = [
        dict(zip(("host", "gpu"), part, strict=False))
        | {"blamed": blamed[part], "as_hardware": as_hardware[part], "failed_jobs": present.get(part[0])}
        for part in sorted(blamed, key=lambda part: (-as_hardware[part], -blamed[part], part))
    ]
    return {"hosts": [row for row in rows if "gpu" not in row], "gpus": [row for row in rows if "gpu" in row]}
