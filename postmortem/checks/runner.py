"""Run a check, here or on hosts of the allocation, and turn what its script did into an outcome."""

import json
import re
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from postmortem.checks.allocation import Allocation
from postmortem.checks.process import Ended, execute
from postmortem.normalise.decode import decode
from postmortem.report.build.commands import check_command
from postmortem.report.schema import Check, CheckedHost, Report
from postmortem.scripts import HOSTS, Script
from postmortem.util.hostlists import compress, this_host

DEADLINE = 300.0
"""Seconds. collective-replay's four tries fit into it."""
Result = dict[str, Any]
"""The fields of a Check that a script gives."""
_STATES = {"confirmed": "bad", "not-testable": "undecided", "not-reproduced": "passed"}


@dataclass(frozen=True)
class Runner:
    analyze_text: Callable[[str], Report]
    python: str | None = None
    """The job's Python, if the user named it."""
    deadline: float = DEADLINE
    on_start: Callable[[str], None] = lambda _name: None

    @property
    def executable(self) -> str:
        return self.python or sys.executable

    @property
    def _settings(self) -> dict[str, str]:
        return {} if self.python else {"CHECK_PYTHON_UNNAMED": "1"}

    def run(self, script: Script, arguments: Sequence[str] = (), cause: str | None = None) -> Check:
        """The outcome of a check on this host.

        `cause` is that of the verdict under test. With it, a repro must give that cause, and the script does not wait
        for a launcher's other tasks.
        """
        if script.name == HOSTS:
            detail = "it must run inside a SLURM allocation; start it with sbatch or salloc"
            return self._check(script, arguments, {"outcome": "not-testable", "detail": detail}, elsewhere=True)
        self.on_start(script.name)
        settings = self._settings | ({"CHECK_ALONE": "1"} if cause else {})

        def start(*further: str) -> Ended:
            return execute(script.standalone(), [*arguments, *further], self.executable, self.deadline, **settings)

        ended = start()
        result = _answer(ended) or (
            self._did_not_run(ended) if script.kind == "probe" else self._judge_repro(script, ended, start, cause)
        )
        result["host"] = this_host()
        lacks_gpus = result["outcome"] == "not-testable" and "GPU" in result["detail"].partition("\n")[0]
        is_partial = len(result.get("gpus", ())) < (result.get("gpus_on_host") or 0)
        hosts = [this_host()] if is_partial and not lacks_gpus else []
        return self._check(script, arguments, result, hosts, elsewhere=lacks_gpus or is_partial)

    def run_on(self, allocation: Allocation, script: Script, arguments: Sequence[str]) -> Check:
        """The outcome of a probe on all hosts of an allocation."""
        from postmortem.checks.hosts.run import check_hosts
        from postmortem.checks.steps import steps

        names = [node.name for node in allocation.nodes]
        self.on_start(f"{script.name} on {compress(names)}")
        if script.name == HOSTS:
            result = check_hosts(allocation, arguments, self.executable, self.deadline, self.on_start)
            return self._check(script, arguments, result, names)
        shares = [allocation.nodes] if script.spans_hosts else [[node] for node in allocation.nodes]
        command, deadline = [self.executable, *arguments], time.monotonic() + self.deadline
        with steps(allocation.job, shares, script.standalone(), command, self.deadline, **self._settings) as started:
            results = [
                step.result(deadline - time.monotonic())
                or self._did_not_run(Ended(1 if step.has_ended else None, step.complaint))
                for step in started
            ]
        result = results[0] if len(results) == 1 else _of_all(dict(zip(names, results, strict=True)))
        return self._check(script, arguments, result | {"host": names[0] if len(names) == 1 else None}, names)

    def _check(
        self,
        script: Script,
        arguments: Sequence[str],
        result: Result,
        hosts: Sequence[str] = (),
        elsewhere: bool = False,
    ) -> Check:
        command = check_command(script, arguments, hosts, elsewhere=elsewhere, python=self.python)
        facts = {"name": script.name, "kind": script.kind, "arguments": list(arguments), "command": command}
        return Check.model_validate(result | facts | {"detail": decode(result["detail"].encode())})

    def _judge_repro(self, script: Script, broken: Ended, start: Callable[..., Ended], cause: str | None) -> Result:
        device = re.search(r"^DEVICE (cuda|cpu)$", broken.output, re.MULTILINE)
        if device is None or broken.code is None:
            return self._did_not_run(broken)
        missed = {"outcome": "not-reproduced", "device": device[1]}
        if broken.code == 0:
            return missed | {"detail": "the broken version passed with these libraries"}
        seen = self.analyze_text(broken.output).verdict
        if seen.cause not in ((cause,) if cause else script.causes):
            return missed | {
                "detail": f"the broken version failed with a different cause, {seen.cause}\n{seen.summary}"
            }
        fixed = start("--fixed")
        if unfinished := _answer(fixed):
            return unfinished | {"detail": f"the fixed version could not be tried: {unfinished['detail']}"}
        if fixed.code != 0:
            return missed | {"detail": f"the fixed version failed too: {_last_line(fixed)}"}
        detail = f"the broken version gave {seen.cause}, and the fixed one passed\n{seen.summary}"
        return {"outcome": "reproduced", "detail": detail, "device": device[1]}

    def _did_not_run(self, ended: Ended) -> Result:
        late = f"it had not finished after {self.deadline:.0f} s"
        detail = late if ended.code is None else f"the script failed: {_last_line(ended)}"
        return {"outcome": "not-testable", "detail": detail}


def _of_all(results: dict[str, Result]) -> Result:
    """One result for a probe that each host ran by itself. The outcome is that of the worst host."""
    hosts = [
        CheckedHost.model_validate(result | {"name": name, "state": _STATES[result["outcome"]]})
        for name, result in results.items()
    ]
    hosts.sort(key=lambda host: list(_STATES.values()).index(host.state))
    worst = results[hosts[0].name]
    lines = [f"{host.name}: {host.detail.splitlines()[0]}" for host in hosts]
    return {"outcome": worst["outcome"], "device": worst.get("device"), "detail": "\n".join(lines), "hosts": hosts}


def _answer(ended: Ended) -> Result | None:
    lines = re.findall(r"^RESULT (\{.*\})$", ended.output, re.MULTILINE)
    return json.loads(lines[-1]) if lines else None


def _last_line(ended: Ended) -> str:
    return (ended.output.strip().splitlines() or [f"exit code {ended.code}"])[-1][:300]
