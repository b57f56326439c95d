"""End a hung job."""

import os
import signal
import time
from contextlib import suppress

from postmortem.live.proc import Process, Tree

_GRACE = 15
_SHELLS = ("sh", "bash", "dash", "zsh")


def end(job: Process) -> None:
    """Send SIGTERM, and after a while SIGKILL.

    A launcher passes SIGTERM on to its workers, but a shell does not. A stopped or stuck rank ignores it.
    """
    family = [job, *Tree().descendants(job)]
    _signal(family if job.name in _SHELLS else [job], signal.SIGTERM)
    _signal(family, signal.SIGCONT)
    deadline = time.monotonic() + _GRACE
    while time.monotonic() < deadline and any(each.is_alive for each in family):
        time.sleep(0.1)
    _signal(family[::-1], signal.SIGKILL)


def _signal(processes: list[Process], number: int) -> None:
    for process in processes:
        with suppress(OSError):
            if process.is_alive:
                os.kill(process.pid, number)
