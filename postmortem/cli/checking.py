"""The command that runs one check."""

import os
from typing import Annotated

import typer

from postmortem.checks.allocation import current_allocation
from postmortem.checks.runner import DEADLINE, Runner
from postmortem.cli.options import PlainFormat, Python, TextOrJson, runner
from postmortem.report.render import catalogue
from postmortem.report.render.wording import check_lines, needs_another_run
from postmortem.report.schema import Check
from postmortem.scripts import HOSTS, JOB_REPLAY, Script, scripts
from postmortem.util.errors import PostmortemError

_EXIT_CODES = {"not-reproduced": 0, "confirmed": 12, "reproduced": 12, "not-testable": 13}
_EXCLUDE = 11


def _complete_name(incomplete: str) -> list[str]:
    return [name for name in scripts() if name.startswith(incomplete)]


def check(
    context: typer.Context,
    name: Annotated[
        str | None,
        typer.Argument(metavar="[NAME]", help="Without one, list the checks.", autocompletion=_complete_name),
    ] = None,
    python: Python = None,
    format_: PlainFormat = TextOrJson.text,
    deadline: Annotated[float, typer.Option(metavar="SECONDS", help="End a hung check after this long.")] = DEADLINE,
    source: Annotated[bool, typer.Option("--source", help="Print its script, which stands alone, instead.")] = False,
    all_hosts: Annotated[
        bool, typer.Option("--all-hosts", help="Run a probe on all hosts of this SLURM allocation.")
    ] = False,
    exit_code: Annotated[
        bool,
        typer.Option(
            "--exit-code",
            help="Exit 0 if nothing is found, 11 with hosts to exclude, 12 with another fault, 13 if not testable.",
        ),
    ] = False,
) -> None:
    """Test this machine or a job's hosts, or rebuild a failure.

    Further options go to the check itself. `hosts` takes --megabytes, the size of its all-reduce, and --seconds, after
    which a call counts as hung.
    """
    if name is None:
        print(catalogue.list_checks(as_json=format_ is TextOrJson.json))
    elif name == JOB_REPLAY:
        raise PostmortemError(f"{name} is made from a job's logs: use `analyze` with --confirm or --format script")
    elif name not in scripts():
        raise PostmortemError(f"no check {name!r}; there are {', '.join(scripts())}")
    elif source:
        print(scripts()[name].standalone(), end="")
    elif result := _run(scripts()[name], context.args, runner(python, deadline), all_hosts):
        elsewhere = needs_another_run(result) and not result.command.startswith("postmortem")
        lines = [*check_lines(result), *([f"  Where it can run: {result.command}"] if elsewhere else [])]
        print(result.model_dump_json(indent=2) if format_ is TextOrJson.json else "\n".join(lines))
        if exit_code:
            raise typer.Exit(_EXCLUDE if result.exclude else _EXIT_CODES[result.outcome])


def _run(script: Script, arguments: list[str], checks: Runner, all_hosts: bool) -> Check | None:
    """None in all but the first of srun's tasks, if that one runs the check on their hosts too."""
    if not all_hosts and script.name != HOSTS:
        return checks.run(script, arguments)
    if os.environ.get("SLURM_PROCID", "0") != "0":
        return None
    if (allocation := current_allocation()) and script.kind == "probe":
        return checks.run_on(allocation, script, arguments)
    if script.name != HOSTS:
        raise PostmortemError("--all-hosts is for a probe, inside a SLURM allocation")
    return checks.run(script, arguments)
