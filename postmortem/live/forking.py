"""The helpers of `watch` are processes of their own, so that nothing that befalls one of them reaches the job."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress


def fork(work: Callable[[], None], closing: Iterable[int] = ()) -> int:
    """Gives the child's pid. It keeps its parent's blocked signals, and exits with 1 on any exception."""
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
