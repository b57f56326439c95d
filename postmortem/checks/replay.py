"""Run a job's own pending calls, as they were and then fixed."""

import re

from postmortem.checks.process import Ended, execute
from postmortem.normalise.decode import decode
from postmortem.report.render.script import TIMEOUT, needs_nccl, to_script, what_hangs
from postmortem.report.schema import Check, Fault, Replay, Report
from postmortem.util.hostlists import this_host
from postmortem.util.ranges import name_ranks

_READY = re.compile(r"\[rank (\d+)\] is ready on (cuda|cpu)")
_STUCK = re.compile(r"\[rank (\d+)\] is stuck in call (\d+)")
_ERROR = re.compile(r"^.*(?:Error|Exception|what\(\)):.*$", re.MULTILINE)
_SHARE_OF_DEADLINE = 1 / 8
"""The part of the deadline that one call's timeout may take. The rest is for starting the ranks."""


def run_replay(planned: Check, report: Report, python: str, deadline: float) -> Check:
    """The outcome of running the job's calls, first as they were and then fixed. Each run gets the whole `deadline`."""
    if (replay := report.replay) is None:
        return planned.model_copy(update={"outcome": "not-testable", "detail": "the logs do not give the job's calls"})
    source = to_script(replay, report.world_size)
    arguments = [f"--timeout={min(TIMEOUT, deadline * _SHARE_OF_DEADLINE):g}"]
    broken = execute(source, arguments, python, deadline)
    device = _device(replay, broken)
    outcome, detail = (
        _unfinished(replay, broken, deadline)
        or _unlike_the_job(replay, broken, device)
        or _judge_fixed(replay, execute(source, [*arguments, "--fixed"], python, deadline), deadline)
    )
    result = {"outcome": outcome, "detail": decode(detail.encode()), "device": device, "host": this_host()}
    return planned.model_copy(update=result | {"follows": _what_follows(replay, outcome, device)})


def _device(replay: Replay, ended: Ended) -> str | None:
    """`cuda` or `cpu`. None unless all ranks started."""
    ready = dict(_READY.findall(ended.output))
    return ready["0"] if len(ready) == len(replay.ranks) else None


def _unfinished(replay: Replay, ended: Ended, deadline: float) -> tuple[str, str] | None:
    if ended.code is None:
        return "not-testable", f"it had not finished after {deadline:.0f} s"
    return None if _device(replay, ended) else ("not-testable", f"its ranks did not start: {_error(ended)}")


def _unlike_the_job(replay: Replay, broken: Ended, device: str | None) -> tuple[str, str] | None:
    stuck = {int(rank): int(call) for rank, call in _STUCK.findall(broken.output)}
    waited = {place: 1 for place, rank in enumerate(replay.ranks) if rank.calls}
    if stuck == waited:
        return None
    if device == "cpu" and needs_nccl(replay):
        return "not-testable", f"it needs {len(replay.ranks)} GPUs, since Gloo does not hang on tensors that differ"
    if broken.code == 0:
        return "not-reproduced", "the job's calls all ended with these libraries"
    others = name_ranks(rank.stands_for for at, rank in enumerate(replay.ranks) if stuck.get(at) != waited.get(at))
    error = f"\n{_error(broken)}" if _ERROR.search(broken.output) else ""
    return "not-reproduced", f"{others} did not get stuck as in the job{error}"


def _judge_fixed(replay: Replay, fixed: Ended, deadline: float) -> tuple[str, str]:
    if unfinished := _unfinished(replay, fixed, deadline):
        return unfinished[0], f"the calls hung, but the fixed version could not be tried: {unfinished[1]}"
    if fixed.code != 0:
        return "not-reproduced", f"the fixed version failed too: {_error(fixed)}"
    stuck = name_ranks(rank.stands_for for rank in replay.ranks if rank.calls)
    detail = f"{stuck} got stuck in the same calls as in the job, and the fixed version passed"
    partial = " The first call that was missed could not be replayed." if replay.partial else ""
    return "reproduced", f"{detail}\nIn {len(replay.ranks)} processes, {what_hangs(replay, in_the_job=True)}.{partial}"


def _error(ended: Ended) -> str:
    """The first error in the output. The other ranks' errors follow from it."""
    lines = _ERROR.findall(ended.output) or ended.output.strip().splitlines()[-1:] or [f"exit code {ended.code}"]
    return str(lines[0]).strip()[:300]


def _what_follows(replay: Replay, outcome: str, device: str | None) -> str | None:
    on_cpu = " It ran on the CPU with Gloo." if device == "cpu" else ""
    if outcome == "reproduced":
        is_absence = replay.fault in (Fault.STAYS_AWAY, Fault.LEAVES)
        open_ = "why a rank did not come" if is_absence else "why the ranks came to these calls"
        return f"The calls in the logs are enough to cause the hang on any machine. This does not show {open_}.{on_cpu}"
    return f"The verdict rests on the logs alone.{on_cpu}" if outcome == "not-reproduced" else None
