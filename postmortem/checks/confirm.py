"""Run a verdict's checks, on the hosts where their answer means something."""

from postmortem.checks.allocation import current_allocation
from postmortem.checks.conclusions import with_outcomes
from postmortem.checks.runner import Runner
from postmortem.report.build.commands import check_command
from postmortem.report.schema import Check, Report
from postmortem.scripts import HOSTS, JOB_REPLAY, scripts
from postmortem.util.hostlists import this_host
from postmortem.util.ranges import name_hosts

_NOT_NEEDED = "Not run: it only shows this kind of failure in general, and would add nothing to the checks above."


def confirm(report: Report, runner: Runner) -> Report:
    ran_on = sorted({*report.job.nodes, *(host.name for host in report.hosts), *report.verdict.culprit_hosts})
    checks: list[Check] = []
    for planned in report.verdict.checks:
        if planned.name == JOB_REPLAY:
            from postmortem.checks.replay import run_replay

            runner.on_start(planned.name)
            checks.append(run_replay(planned, report, runner.executable, runner.deadline))
        elif planned.kind == "probe":
            check = _probe(planned, planned.run_on or ran_on, report.verdict.cause, runner)
            checks.append(check.model_copy(update={"run_on": planned.run_on}))
        elif any(check.outcome in ("confirmed", "reproduced") for check in checks):
            checks.append(planned.model_copy(update={"follows": _NOT_NEEDED}))
        else:
            checks.append(runner.run(scripts()[planned.name], planned.arguments, report.verdict.cause))
    return with_outcomes(report, checks, ran_on)


def _probe(planned: Check, hosts: list[str], cause: str, runner: Runner) -> Check:
    """The outcome of a probe.

    It runs on those of `hosts` that the caller's allocation holds. Otherwise it runs here, if this is one of them or
    none is known.
    """
    script, allocation = scripts()[planned.name], current_allocation()
    if allocation and script.name == HOSTS and (not hosts or allocation.on(hosts).nodes):
        return runner.run_on(allocation, script, planned.arguments)  # its other hosts serve as sound partners
    if allocation and allocation.on(hosts).nodes:
        return runner.run_on(allocation.on(hosts), script, planned.arguments)
    if not hosts or (this_host() in hosts and script.name != HOSTS):
        return runner.run(script, planned.arguments, cause)
    detail = f"it must run on {name_hosts(hosts, most=3)}, and this is {this_host()}"
    detail = f"it must run in an allocation of {name_hosts(hosts, most=3)}" if script.name == HOSTS else detail
    command = check_command(script, planned.arguments, hosts, elsewhere=True, python=runner.python)
    return planned.model_copy(update={"outcome": "not-testable", "detail": detail, "command": command})
