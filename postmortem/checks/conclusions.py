"""What follows for a verdict from the outcomes of its checks."""

from postmortem.report.schema import Check, CheckedGpu, Culprit, Report, Verdict
from postmortem.scripts import HOSTS
from postmortem.util.hostlists import short_host

_NAME_NO_FAULT = ("collective-hang", "undetermined", "straggler")
"""Categories whose verdicts are not proven by finding a fault in a machine."""
_FIND_BROKEN_HARDWARE = ("gpu-health", HOSTS)
"""A fault that one of these checks confirms is a reason to drain the host, whatever the verdict."""


def with_outcomes(report: Report, checks: list[Check], ran_on: list[str]) -> Report:
    """The report with these checks, and with the confidence and action that follow from them.

    `ran_on` are the job's hosts, as far as they are known.
    """
    verdict = report.verdict
    checks = [_if_suspect_untested(check, verdict) for check in checks]
    proofs = [check for check in checks if _is_proof(check, verdict, ran_on)]
    checks = [
        check.model_copy(update={"follows": check.follows or _what_follows(check, verdict, ran_on)}) for check in checks
    ]
    update: dict[str, object] = {"checks": checks}
    if verdict.category not in _NAME_NO_FAULT and any(check.name != HOSTS for check in proofs):
        update["confidence"] = "high"
    for check in (check for check in proofs if check.name in _FIND_BROKEN_HARDWARE):
        if verdict.action != "drain" and (broken := [host for host in _faulty_hosts(check) if host in ran_on]):
            names = ",".join(broken)
            resubmit = f"Resubmit with `sbatch --exclude={names} JOB_SCRIPT`."
            step = f"The check `{check.name}` finds {names} faulty now. {resubmit}"
            update |= {"action": "drain", "culprit_hosts": broken, "steps": [step, *verdict.steps]}
    return report.model_copy(update={"verdict": verdict.model_copy(update=update)})


def _faulty_hosts(check: Check) -> list[str]:
    names = [check.host] if check.host else [host.name for host in check.hosts if host.state == "bad"]
    return list(map(short_host, names))


def _is_proof(check: Check, verdict: Verdict, ran_on: list[str]) -> bool:
    is_found = check.outcome == "confirmed" and check.device != "cpu"
    return is_found and _is_there(check, ran_on) and not _is_of_another_gpu(check, verdict)


def _is_there(check: Check, ran_on: list[str]) -> bool:
    """Whether the check ran on the job's hosts. A check on several hosts was sent there, if any are known."""
    return short_host(check.host) in ran_on if check.host else bool(ran_on)


def _suspects(check: Check, verdict: Verdict) -> list[Culprit]:
    """The culprits on the check's host whose GPU is known."""
    here = (each for each in verdict.culprits if check.host and each.host == short_host(check.host))
    return [each for each in here if check.gpus and (each.bus_id or each.gpu is not None)]


def _is_its(gpu: CheckedGpu, culprit: Culprit) -> bool:
    """Whether this is the culprit's GPU. A bus id is preferred, since a job numbers only the GPUs that it was given."""
    return gpu.bus_id.startswith(culprit.bus_id) if gpu.bus_id and culprit.bus_id else gpu.index == culprit.gpu


def _is_of_another_gpu(check: Check, verdict: Verdict) -> bool:
    faulty, suspects = [gpu for gpu in check.gpus if gpu.faulty], _suspects(check, verdict)
    return bool(faulty and suspects) and not any(_is_its(gpu, each) for gpu in faulty for each in suspects)


def _if_suspect_untested(check: Check, verdict: Verdict) -> Check:
    missed = [each for each in _suspects(check, verdict) if not any(_is_its(gpu, each) for gpu in check.gpus)]
    if check.outcome != "not-reproduced" or not missed or len(check.gpus) == check.gpus_on_host:
        return check
    detail = f"rank {missed[0].rank}'s GPU ({missed[0].bus_id or missed[0].gpu}) was not tested\n{check.detail}"
    return check.model_copy(update={"outcome": "not-testable", "detail": detail})


def _what_follows(check: Check, verdict: Verdict, ran_on: list[str]) -> str | None:
    on_cpu = " It ran on the CPU, which says nothing about any GPU." if check.device == "cpu" else ""
    unsure = "" if _is_there(check, ran_on) else " The logs do not say whether the job ran there."
    match check.kind, check.outcome:
        case _, "confirmed" if _is_of_another_gpu(check, verdict):
            return "The fault is not on the GPU that the logs name, so it does not confirm the verdict."
        case _, "confirmed":
            return f"This fault is there now.{unsure}{on_cpu}"
        case _, "reproduced":
            return f"A small script fails in the same way, and passes with the fix. Your job was not tested.{on_cpu}"
        case "probe", "not-reproduced":
            return f"No fault shows now. One may show only with the job's load or settings.{unsure}{on_cpu}"
        case "repro", "not-reproduced":
            return f"The verdict rests on the logs alone.{on_cpu}"
    return None
