"""What a history needs of each job. It lies in a temporary database, so memory does not follow the number of jobs."""

import pickle
import sqlite3
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from postmortem.report.schema import Failure, Report


class Entry(NamedTuple):
    name: str
    aliases: set[str]
    """Its id and its files."""
    ended: datetime | None
    cause: str
    signature: str
    failure: Failure
    restarts: list[Failure]
    """The failures of its earlier attempts, in the same category."""
    hosts: set[str]
    blamed_hosts: list[str]
    blamed_gpus: list[tuple[str, str]]
    is_hardware: bool


class Ledger:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # a private file, which goes with the connection
        self._db.executescript("""
            CREATE TABLE jobs (key UNIQUE, ended, cause, category, signature, site, week, gpu_hours, entry);
            CREATE INDEX by_end ON jobs (ended);
            CREATE INDEX by_signature ON jobs (signature, ended);
            CREATE VIEW failed AS SELECT rowid AS place, * FROM jobs WHERE category != 'none';
        """)

    def close(self) -> None:
        self._db.close()

    def add(self, report: Report, key: bytes | None = None) -> None:
        """It takes the place of an earlier report with that key."""
        job, verdict = report.job, report.verdict
        site, week = (verdict.site or "").split(":")[0], f"{job.ended:%G-W%V}" if job.ended else "(unknown)"
        row = (str(job.ended or ""), verdict.cause, verdict.category, verdict.signature, site, week, job.gpu_hours)
        self._db.execute(
            "REPLACE INTO jobs (rowid, key, ended, cause, category, signature, site, week, gpu_hours, entry)"
            " VALUES ((SELECT rowid FROM jobs WHERE key = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (key, key, *row, pickle.dumps(_entry(report))),
        )

    def __len__(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM jobs").fetchone()[0])

    def __iter__(self) -> Iterator[Entry]:
        return self._entries("jobs")

    def failed(self, signature: str | None = None) -> Iterator[Entry]:
        """Oldest first, as far as they are dated."""
        if signature is None:
            return self._entries("failed ORDER BY ended, place")
        return self._entries("failed WHERE signature = ? ORDER BY ended, place", signature)

    def newest_failed_first(self) -> Iterator[Entry]:
        return self._entries("failed ORDER BY ended DESC, place DESC")

    def gpu_hours_by(self, *columns: str) -> Iterator[tuple[Any, ...]]:
        """Of each failed job those columns, by which the rows are sorted, and then its GPU-hours."""
        names = ", ".join([*columns, "gpu_hours"])
        return self._db.execute(f"SELECT {names} FROM failed ORDER BY {names}")

    def _entries(self, source: str, *values: str) -> Iterator[Entry]:
        return (pickle.loads(entry) for (entry,) in self._db.execute(f"SELECT entry FROM {source}", values))


def aliases_of(report: Report) -> set[str]:
    return {*filter(None, [report.job.id]), *(str(Path(file).absolute()) for file in report.job.files)}


def _entry(report: Report) -> Entry:
    job, verdict = report.job, report.verdict
    hosts = {*job.nodes, *verdict.culprit_hosts, *(host for row in report.ranks for host in row.hosts)}
    step = f"step {job.last_step}" if job.last_step else None  # older reports hold only the step and the hosts
    return Entry(
        name=job.id or next(iter(job.files), "(unnamed)"),
        aliases=aliases_of(report),
        ended=job.ended,
        cause=verdict.cause,
        signature=verdict.signature,
        failure=job.failure or Failure(step=step, hosts=verdict.culprit_hosts, ran_on=sorted(hosts)),
        restarts=[
            each.failure for each in report.earlier_attempts if each.failure and each.category == verdict.category
        ],
        hosts=hosts,
        blamed_hosts=verdict.culprit_hosts,
        blamed_gpus=[
            (culprit.host, str(culprit.bus_id or culprit.gpu))
            for culprit in verdict.culprits
            if culprit.host and (culprit.bus_id or culprit.gpu is not None)
        ],
        is_hardware=verdict.action == "drain",
    )
