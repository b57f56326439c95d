"""Turn what a script did into an outcome."""

import json
import re
import socket
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from postmortem.checks.process import Ended, execute
from postmortem.normalise.decode import decode
from postmortem.report.build.commands import check_command
from postmortem.report.schema import Check, Report
from postmortem.scripts import Script

DEADLINE = 300.0
"""Seconds. collective-replay's three tries fit into it."""


@dataclass(frozen=True)
class Runner:
    analyze_text: Callable[[str], Report]
    python: str = sys.executable
    deadline: float = DEADLINE
    on_start: Callable[[str], None] = lambda _name: None

    def run(self, script: Script, arguments: Sequence[str] = (), cause: str | None = None) -> Check:
        """`cause` is the one that a repro must give; by default any that it is written for."""
        self.on_start(script.name)
        ended = execute(script.standalone(), arguments, self.python, self.deadline)
        if (result := _answer(ended)) is None:
            is_probe = script.kind == "probe"
            result = (
                self._judge_probe(script, ended) if is_probe else self._judge_repro(script, arguments, ended, cause)
            )
        lacks_gpus = result["outcome"] == "not-testable" and "GPU" in result["detail"]
        facts = {
            "name": script.name,
            "kind": script.kind,
            "host": socket.gethostname(),
            "arguments": list(arguments),
            "command": check_command(script, arguments, elsewhere=lacks_gpus),
            "detail": decode(result["detail"].encode()),
        }
        return Check.model_validate(result | facts)

    def _judge_probe(self, script: Script, ended: Ended) -> dict[str, str]:
        if ended.code is None and script.hang_confirms and "BEGUN\n" in ended.output:
            return {"outcome": "confirmed", "detail": f"it hung for {self.deadline:.0f} s", "device": "cuda"}
        return self._did_not_run(ended)

    def _judge_repro(
        self, script: Script, arguments: Sequence[str], broken: Ended, cause: str | None
    ) -> dict[str, str]:
        device = re.search(r"^DEVICE (cuda|cpu)$", broken.output, re.MULTILINE)
        if device is None or broken.code is None:
            return self._did_not_run(broken)
        missed = {"outcome": "not-reproduced", "device": device[1]}
        if broken.code == 0:
            return missed | {"detail": "the broken version passed with these libraries"}
        seen = self.analyze_text(broken.output).verdict
        if seen.cause not in ((cause,) if cause else script.causes):
            return missed | {"detail": f"the broken version failed otherwise, as {seen.cause}\n{seen.summary}"}
        fixed = execute(script.standalone(), [*arguments, "--fixed"], self.python, self.deadline)
        if fixed.code != 0 or _answer(fixed):
            return missed | {"detail": f"the fixed version failed too: {_last_line(fixed)}"}
        detail = f"the broken version gave {seen.cause}, and the fixed one passed\n{seen.summary}"
        return {"outcome": "reproduced", "detail": detail, "device": device[1]}

    def _did_not_run(self, ended: Ended) -> dict[str, str]:
        late = f"it had not finished after {self.deadline:.0f} s"
        detail = late if ended.code is None else f"the script failed: {_last_line(ended)}"
        return {"outcome": "not-testable", "detail": detail}


def _answer(ended: Ended) -> dict[str, str] | None:
    lines = re.findall(r"^RESULT (\{.*\})$", ended.output, re.MULTILINE)
    return json.loads(lines[-1]) if lines else None


def _last_line(ended: Ended) -> str:
    return (ended.output.strip().splitlines() or [f"exit code {ended.code}"])[-1][:300]
