"""The commands that read a job's logs or its stacks."""

import gc
import io
import os
import socket
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from postmortem import pipeline
from postmortem.cli.options import Causes, Python, runner
from postmortem.cli.output import check_extract_output, check_report_output, write_output
from postmortem.cli.progress import progress_line
from postmortem.cli.watching import need_linux
from postmortem.read.again import keep_stdin
from postmortem.read.files import STDIN
from postmortem.report.render.formats import Format, write_report
from postmortem.report.schema import Report
from postmortem.slurm.outputs import locate
from postmortem.util.errors import PostmortemError
from postmortem.util.names import spelt_out

_EXIT_CODES = {"none": 0, "retry": 10, "drain": 11, "fix": 12, "investigate": 13}


def analyze(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="PATH...", help="Files, folders or archives; - for stdin.")
    ] = None,
    format_: Annotated[Format, typer.Option("--format", help="How to write the report.")] = Format.text,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the report here.")] = None,
    job: Annotated[
        str | None, typer.Option(metavar="ID", help="This job, and not the newest failure. Without PATH, ask SLURM.")
    ] = None,
    kube: Annotated[
        str | None, typer.Option(metavar="NAMESPACE/NAME", help="Collect this job's logs and statuses with kubectl.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep what --kube collects here, and not in a temporary folder.")
    ] = None,
    causes: Causes = None,
    redact: Annotated[bool, typer.Option("--redact", help="Replace users, hosts and private paths.")] = False,
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Run the verdict's checks, here or in this allocation.")
    ] = False,
    why: Annotated[bool, typer.Option("--why", help="Show each candidate, its doubts, and why it lost.")] = False,
    exit_code: Annotated[
        bool,
        typer.Option("--exit-code", help="Exit by the action: 0 none, 10 retry, 11 drain, 12 fix, 13 investigate."),
    ] = False,
    python: Python = None,
) -> None:
    """Diagnose a job from what its ranks printed."""
    if not (paths or job or kube):
        raise PostmortemError("name the logs to read, a SLURM job with --job, or a Kubernetes job with --kube")
    if save and not kube:
        raise PostmortemError("--save keeps what --kube collects; --output writes the report")
    gc.disable()  # for good: the process ends with the report
    files: Sequence[pipeline.Path]
    missing: dict[str, str] = {}
    if kube:
        folder, missing = _collect(kube, save)
        paths = [str(folder), *(paths or ())]
    files, account = (paths, None) if paths else locate(job or "")
    if output:
        check_report_output(output, [*files, *(causes or ())])
    checks = runner(python) if confirm else None
    options = pipeline.Options(
        None if account else job, causes or (), redact, checks, account, why=why, missing=missing
    )
    report, redacted = _diagnose(files, options, format_)
    gc.freeze()  # nor need Python walk it all once more as it exits
    if output:
        write_report(report, format_, text := io.StringIO(), redacted)
        write_output(output, text.getvalue())
    else:
        write_report(report, format_, sys.stdout, redacted)
    if exit_code:
        raise typer.Exit(_EXIT_CODES[report.verdict.action])


def _diagnose(
    files: Sequence[pipeline.Path], options: pipeline.Options, format_: Format
) -> tuple[Report, Report | None]:
    """The report, and for a page also the redacted one."""
    if STDIN in files and (options.redact or format_ is Format.html):
        keep_stdin()  # names are learnt in a second pass
    with progress_line() as on_progress:
        if format_ is Format.html:
            return pipeline.analyze_for_page(files, options, on_progress)
        return pipeline.analyze_paths(files, options, on_progress), None


def _collect(job: str, folder: Path | None) -> tuple[Path, dict[str, str]]:
    from postmortem.kubernetes.collect import collect

    collected = collect(job, folder)
    print(spelt_out(f"postmortem: the logs and statuses of {job} are kept in {collected.folder}"), file=sys.stderr)
    return collected


def snapshot(
    output: Annotated[Path, typer.Option(metavar="DIR", help="Leave the evidence and report.json here.")],
    pid: Annotated[
        int | None, typer.Option("--pid", metavar="PID", min=1, help="The launcher, or any ancestor of the ranks.")
    ] = None,
    job: Annotated[str | None, typer.Option(metavar="ID", help="A SLURM job: look at all its nodes.")] = None,
    format_: Annotated[Format, typer.Option("--format", help="How to print the report.")] = Format.text,
) -> None:
    """Diagnose a job while it hangs, from its stacks and its logs. The job runs on."""
    if (pid is None) == (job is None):
        raise PostmortemError("name the job with either --pid or --job")
    need_linux()
    from postmortem.live.snapshot import snapshot

    folder = snapshot(output, pid=pid, job=job)
    report = folder.report(loaded := folder.load())
    redacted = loaded.redact(report) if format_ is Format.html else None
    write_report(report, format_, sys.stdout, redacted)


def extract(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="This node's logs.")],
    output: Annotated[str, typer.Option(metavar="FILE", help="%N is the node and %t the task, in PATH too.")],
    share: Annotated[bool, typer.Option("--share", help="All of srun's tasks see these files: divide them.")] = False,
    causes: Causes = None,
) -> None:
    """Reduce logs to a small file that `analyze` takes in their place."""
    env = os.environ
    node, task = env.get("SLURMD_NODENAME") or socket.gethostname(), int(env.get("SLURM_PROCID", 0))
    tasks = int(env.get("SLURM_STEP_NUM_TASKS", 1))
    if tasks > 1 and "%N" not in output and "%t" not in output:
        raise PostmortemError("srun's tasks would overwrite one another: put %N or %t into --output")
    output, *paths = (name.replace("%N", node).replace("%t", str(task)) for name in (output, *paths))
    check_extract_output(Path(output), [*paths, *(causes or ())])
    part = slice(task, None, tasks) if share else slice(None)
    pipeline.extract(paths, part, Path(output), causes or (), node, env.get("SLURM_JOB_NODELIST", "") * (tasks > 1))
