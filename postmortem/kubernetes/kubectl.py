"""Run the user's kubectl, with their context and their rights."""

import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from postmortem.normalise.decode import one_line
from postmortem.util.errors import PostmortemError

EACH_CALL = 60.0
ALL_CALLS = 300.0
"""Seconds. The API server waits long for the kubelet of a dead node."""


class Kubectl:
    def __init__(self, namespace: str | None, each_call: float = EACH_CALL) -> None:
        if not (program := shutil.which("kubectl")):
            raise PostmortemError("--kube needs kubectl on PATH; or save the pods' logs and name those files")
        self._command = [program, *([f"--namespace={namespace}"] if namespace else [])]
        self._each_call, self._end = each_call, time.monotonic() + ALL_CALLS

    def save(self, path: Path, *arguments: str) -> None:
        """Write kubectl's output to a file. On failure, raise PostmortemError with its message, and keep the file."""
        if (seconds := min(self._each_call, self._end - time.monotonic())) <= 0:
            raise PostmortemError(f"not asked for, since collecting had taken {ALL_CALLS:.0f} s")
        # No pipes: a credential plugin would hold them open after kubectl is killed.
        with path.open("wb") as output, tempfile.TemporaryFile() as errors:
            try:
                done = subprocess.run([*self._command, *arguments], stdout=output, stderr=errors, timeout=seconds)
            except subprocess.TimeoutExpired as error:
                raise PostmortemError(f"kubectl gave no answer within {seconds:.0f} s") from error
            errors.seek(0)
            if done.returncode:
                last_line = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise PostmortemError(one_line(last_line) or f"kubectl ended with exit code {done.returncode}")
