"""Fork the helpers of `watch`. They are separate processes, so that their failures cannot reach the job."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress


def fork(work: Callable[[], None], closing: Iterable[int] = ()) -> int:
    """The pid of a child that runs `work`. It keeps its parent's blocked signals, and exits with 1 on any exception."""
    if pid := os.fork():
        return pid
    code = 1
    try:
        for descriptor in closing:
            with suppress(OSError):
                os.close(descriptor)
        work()
        code = 0
    finally:
        os._exit(code)
