"""Run a script on other nodes, in an srun step. It is sent through srun's input, so no shared folder is needed."""

import json
import math
import queue
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from postmortem.checks.allocation import Node
from postmortem.normalise.decode import decode
from postmortem.util.srun import overlapping_step, step_environment

_RUN_FIRST_LINE = (
    "import sys; sys.path[:] = filter(None, sys.path); import json; exec(json.loads(sys.stdin.readline()))"
)
_SPARE_MINUTES = 10
_SECONDS_TO_END = 3


class Step:
    def __init__(self, job: str, nodes: Sequence[Node], command: Sequence[str], minutes: int, **settings: str) -> None:
        self.nodes, self.heard = nodes, time.monotonic()
        self.complaint = ""
        """The step's last line. A line from SLURM counts only if the script printed none."""
        self.has_ended = False
        self._results: queue.SimpleQueue[dict[str, Any] | None] = queue.SimpleQueue()
        gres = min(nodes, key=lambda node: node.gpus).gres
        options = [*overlapping_step(job, [node.name for node in nodes], minutes), "--output=0", "--quiet"]
        self.process = subprocess.Popen(
            ["srun", *options, *([f"--gres={gres}"] if gres else []), *command],
            env=step_environment() | {"MASTER_ADDR": nodes[0].address, "PYTHONUNBUFFERED": "1"} | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for line in map(decode, self.process.stdout or ()):
            self.heard = time.monotonic()
            if line.startswith("RESULT {"):
                with suppress(ValueError):
                    self._results.put(json.loads(line.removeprefix("RESULT ")))
            elif line.strip() and not (self.complaint and line.startswith(("srun:", "slurmstepd:"))):
                self.complaint = line.strip()[:300]
        self._results.put(None)

    def send(self, value: object) -> None:
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.write(f"{json.dumps(value)}\n".encode())
            self.process.stdin.flush()

    def result(self, seconds: float) -> dict[str, Any] | None:
        """The step's next result. None if none comes in time, or if the step has ended."""
        with suppress(queue.Empty):
            if not self.has_ended and (result := self._results.get(timeout=max(0, seconds))):
                return result
            self.has_ended = True
        return None


@contextmanager
def steps(
    job: str, shares: Sequence[Sequence[Node]], source: str, command: Sequence[str], deadline: float, **settings: str
) -> Iterator[list[Step]]:
    """A running step for each set of nodes in `shares`, so that a dead node fails only its own step.

    `command` is a Python and the script's arguments.
    """
    python, *arguments = command
    minutes, started = math.ceil(deadline / 60) + _SPARE_MINUTES, []
    try:
        for nodes in shares:
            started.append(Step(job, nodes, [python, "-c", _RUN_FIRST_LINE, *arguments], minutes, **settings))
            started[-1].send(source)
        yield started
    finally:
        _end([step.process for step in started])


def _end(processes: list[subprocess.Popen[bytes]]) -> None:
    """End the steps. Closing its input ends a script. If not, srun passes SIGTERM on to it, and is then killed."""
    for end in (lambda process: process.stdin.close(), subprocess.Popen.terminate, subprocess.Popen.kill):
        for process in processes:
            with suppress(OSError):
                end(process)
        deadline = time.monotonic() + _SECONDS_TO_END
        for process in processes:
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(0, deadline - time.monotonic()))
