"""The standard streams, any of which may be closed, full, or a pipe that nobody reads."""

import io
import os
import sys
from typing import Any

from postmortem.util.errors import PostmortemError

_PIPE_SIZE = 1 << 16
"""What is no longer leaves in one write, so `| head -1` does not break the pipe under it."""


class _Outlet(io.FileIO):
    """After a write has failed, it drops the rest: Python would try that again as it exits, and complain."""

    is_essential = False
    _has_failed = False

    def write(self, data: Any) -> int:
        try:
            return len(data) if self._has_failed else super().write(data)
        except OSError as error:
            self._has_failed = True
            if self.is_essential:  # as an OSError, Typer and Rich would end with a status of their own
                raise PostmortemError(f"cannot write to stdout: {error.strerror}") from error
            return len(data)


class _ClosedStdin(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        raise PostmortemError("cannot read stdin: it is closed")


def guard_streams(*, needs_stdout: bool) -> None:
    """A failed write to stdout then raises PostmortemError, if it is needed. One to stderr costs only its words."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if stream is None:  # no file may get its number; and since this is open only for reading, a write still fails
            os.set_inheritable(os.open(os.devnull, os.O_RDONLY), True)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(_ClosedStdin()))
    out, err = _Outlet(1, "w", closefd=False), _Outlet(2, "w", closefd=False)
    out.is_essential = needs_stdout
    encoding = getattr(sys.stdout, "encoding", None)
    sys.stdout = io.TextIOWrapper(io.BufferedWriter(out, _PIPE_SIZE), encoding, "replace", line_buffering=out.isatty())
    sys.stderr = io.TextIOWrapper(io.BufferedWriter(err), encoding, "backslashreplace", line_buffering=True)
