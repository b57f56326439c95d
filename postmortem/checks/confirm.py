"""Run a verdict's checks where they can say something, and write into the report what follows."""

import socket

from postmortem.checks.runner import Runner
from postmortem.report.build.commands import check_command
from postmortem.report.schema import Check, Report
from postmortem.scripts import scripts
from postmortem.util.hostlists import short_host
from postmortem.util.ranges import name_hosts


def confirm(report: Report, runner: Runner) -> Report:
    verdict = report.verdict
    hosts = verdict.culprit_hosts or sorted({host for row in report.ranks for host in row.hosts})
    is_there = short_host(socket.gethostname()) in hosts
    checks = []
    for planned in verdict.checks:
        script = scripts()[planned.name]
        if script.kind == "probe" and hosts and not is_there:
            detail = f"it must run on {name_hosts(hosts, most=3)}, and this is {socket.gethostname()}"
            command = check_command(script, planned.arguments, hosts, elsewhere=True)
            check = planned.model_copy(update={"outcome": "not-testable", "detail": detail, "command": command})
        else:
            check = runner.run(script, planned.arguments, verdict.cause)
        checks.append(check.model_copy(update={"follows": _what_follows(check, is_there)}))

    is_proof = is_there and any(check.outcome == "confirmed" and check.device != "cpu" for check in checks)
    names_a_fault = verdict.category not in ("collective-hang", "undetermined", "straggler")
    update = {"checks": checks, "confidence": "high" if is_proof and names_a_fault else verdict.confidence}
    return report.model_copy(update={"verdict": verdict.model_copy(update=update)})


def _what_follows(check: Check, is_there: bool) -> str | None:
    on_cpu = " It ran on the CPU, which says nothing about any GPU." if check.device == "cpu" else ""
    unsure = "" if is_there else " The logs do not say whether the job ran here."
    match check.kind, check.outcome:
        case _, "confirmed":
            return f"This machine has the fault now.{unsure}{on_cpu}"
        case _, "reproduced":
            return f"The mechanism gives this failure, and the remedy ends it. That does not test your job.{on_cpu}"
        case "probe", "not-reproduced":
            return f"The fault does not show here now; it may need the job's load or settings.{unsure}{on_cpu}"
        case "repro", "not-reproduced":
            return f"The verdict rests on the logs alone.{on_cpu}"
    return None
