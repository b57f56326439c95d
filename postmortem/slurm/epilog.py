"""Write a report beside a failed job's output. Nothing that happens here may hurt the cluster."""

import io
import os
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from postmortem import pipeline
from postmortem.report.render.formats import Format, write_report
from postmortem.report.schema import Report
from postmortem.slurm import kernel_log
from postmortem.slurm.outputs import output_files, watched_evidence
from postmortem.slurm.records import Record, from_epilog
from postmortem.slurm.unprivileged import run_as
from postmortem.util.atomic import write_whole
from postmortem.util.errors import PostmortemError


@dataclass(frozen=True)
class Settings:
    deadline: float
    exit_code: int = 0
    site_folder: Path | None = None
    kernel_log: str | None = None
    causes: Sequence[Path] = ()


def run_epilog(environment: Mapping[str, str], settings: Settings) -> None:
    """Write the reports, and print the path of the JSON one. It never raises: errors go to stderr."""
    try:
        _run(environment, settings)
    except Exception as error:
        reason = str(error) if isinstance(error, PostmortemError) else repr(error)
        _log(environment.get("SLURM_JOB_ID", "?"), f"no report: {reason}")


def _run(environment: Mapping[str, str], settings: Settings) -> None:
    context = environment.get("SLURM_SCRIPT_CONTEXT", "")
    if "SLURM_JOB_ID" not in environment or context == "epilog_slurmctld":
        raise PostmortemError("run this as SLURM's Epilog, or at the end of a batch script")
    if environment.get("SLURM_HET_JOB_ID", environment["SLURM_JOB_ID"]) != environment["SLURM_JOB_ID"]:
        return  # the first component of a heterogeneous job reports on all
    record = from_epilog(environment, settings.exit_code)
    ended = record.account.ended or datetime.now().replace(microsecond=0)
    record = replace(record, account=replace(record.account, ended=ended, running=False))
    node = environment.get("SLURMD_NODENAME") or socket.gethostname()
    is_system = context == "epilog_slurmd"
    if is_system and record.batch_host not in (node, None):
        return
    owner = None
    if os.geteuid() == 0 and (is_system or "SLURM_JOB_UID" in environment):
        owner = int(environment["SLURM_JOB_UID"]), int(environment["SLURM_JOB_GID"])
    kernel = _kernel_lines(record, node, settings)

    if answer := run_as(owner, lambda: _report_as_user(record, kernel, settings), settings.deadline):
        report = Report.model_validate_json(answer)
        blamed = [host for host in report.verdict.culprit_hosts if host in record.account.nodes]
        if report.verdict.action == "drain" and blamed:
            command = f"scontrol update NodeName={','.join(blamed)} State=DRAIN Reason={report.verdict.cause}"
            _log(record.account.id, f"a person should look at this, and perhaps run: {command}")
        if settings.site_folder:
            _save_for_the_site(report, record, settings.site_folder)


def _kernel_lines(record: Record, node: str, settings: Settings) -> dict[str, str]:
    try:
        lines = kernel_log.during(record.account, settings.kernel_log) if settings.kernel_log else ""
    except (OSError, subprocess.SubprocessError) as error:
        _log(record.account.id, f"no kernel log: {error}")
        return {}
    return {f"<kernel log of {node}>": lines} if lines else {}


def _report_as_user(record: Record, kernel: dict[str, str], settings: Settings) -> bytes:
    """The JSON report of a failed job, and nothing for a healthy one."""
    if not (files := output_files(record)):
        raise PostmortemError(f"job {record.account.id}: found no output file")
    options = pipeline.Options(causes=settings.causes, account=record.account, texts=kernel)
    report = pipeline.analyze_paths([*files, *watched_evidence(files)], options)
    failed = report.verdict.category != "none"
    paths = {Format.text: Path(f"{files[0]}.postmortem.txt"), Format.json: Path(f"{files[0]}.postmortem.json")}
    try:
        for format_, path in paths.items():
            if failed:
                write_report(report, format_, text := io.StringIO())
                write_whole(path, text.getvalue().encode(errors="replace"), files[0].stat().st_mode & 0o666)
            else:
                path.unlink(missing_ok=True)  # that of an earlier run of a requeued job
        if failed:
            sys.stdout.buffer.write(os.fsencode(paths[Format.json]) + b"\n")  # its very bytes, for a script to open
            sys.stdout.flush()
    except OSError as error:  # a full disk, say: the site still gets its copy
        _log(record.account.id, f"cannot write beside {str(files[0])!r}: {error.strerror}")
    return report.model_dump_json().encode() if failed else b""


def _save_for_the_site(report: Report, record: Record, folder: Path) -> None:
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.geteuid() or status.st_mode & 0o077:
        raise PostmortemError(f"{folder} must be a real folder that only its owner can enter")
    name = f"{record.account.id}-{datetime.now():%Y%m%dT%H%M%S}.json"
    write_whole(folder / name, report.model_dump_json(indent=2).encode(), 0o600)


def _log(job: str, message: str) -> None:
    print(f"{datetime.now():%Y-%m-%d %H:%M:%S} postmortem: job {job}: {message}", file=sys.stderr, flush=True)
