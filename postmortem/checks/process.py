"""Run a script in a child process, and leave nothing of it behind."""

import os
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from postmortem.util.errors import PostmortemError

_MOST_OUTPUT = 1 << 20


@dataclass(frozen=True)
class Ended:
    code: int | None
    """The exit code, or None if the deadline ended the script."""
    output: str


def execute(source: str, arguments: Sequence[str], python: str, deadline: float, **settings: str) -> Ended:
    with tempfile.TemporaryDirectory(prefix="postmortem-") as folder, tempfile.TemporaryFile("a+b") as output:
        path = Path(folder, "check.py")
        path.write_text(source)
        # Caches that torch would leave in the user's temporary folder go with this one.
        environment = os.environ | {"TMPDIR": folder, "PYTHONUNBUFFERED": "1"} | settings
        try:
            process = subprocess.Popen(
                [python, path, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            raise PostmortemError(f"cannot run {python}: {error.strerror}") from error
        try:
            code = process.wait(deadline)
        except subprocess.TimeoutExpired:
            code = None
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            with suppress(subprocess.TimeoutExpired):  # a process that is stuck in the driver cannot be killed
                process.wait(5)
        output.seek(max(0, output.seek(0, os.SEEK_END) - _MOST_OUTPUT))
        return Ended(code, output.read().decode(errors="replace"))
