"""Gather each thing under its own deadline, because on a broken node any read can block for ever."""

import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class Unavailable(Exception):
    """Why something could not be gathered, and what would help."""

    def __init__(self, reason: str, remedy: str = "") -> None:
        super().__init__(reason)
        self.reason, self.remedy = reason, remedy


class Pending(Generic[T]):
    """Work that starts at once in a daemon thread, so that it cannot block the caller past its deadline."""

    def __init__(self, work: Callable[[], T], seconds: float) -> None:
        self._seconds, self._deadline = seconds, time.monotonic() + seconds
        self._results: list[T | Unavailable] = []
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            self._results.append(work())
        except Unavailable as error:
            self._results.append(error)
        except Exception as error:
            self._results.append(Unavailable(getattr(error, "strerror", None) or repr(error)))

    def result(self) -> T | Unavailable:
        self._thread.join(max(0, self._deadline - time.monotonic()))
        return self._results[0] if self._results else Unavailable(f"no answer within {self._seconds:.0f} s")


def output_of(command: Sequence[str], seconds: float) -> str:
    """The command's standard output. Raises Unavailable with the first line of its error."""
    name = command[0].rpartition("/")[2]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise Unavailable(f"{name} did not answer within {seconds:.0f} s") from None
    except OSError as error:
        raise Unavailable(f"cannot run {name}: {error.strerror}") from None
    if done.returncode:
        said = (done.stderr.strip() or done.stdout.strip()).partition("\n")[0].rstrip(".")
        raise Unavailable(f"{name} failed: {said or f'exit code {done.returncode}'}")
    return done.stdout
