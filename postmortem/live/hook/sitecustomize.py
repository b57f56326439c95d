"""Runs in the job's own Python, which may be as old as 3.8 and has no postmortem. It must never fail or print.

Until a process starts its first process group, this does nothing but wait for that. From then on one thread sleeps on
an abstract Unix socket, and tells the job's own user how many collectives were issued, where the threads stand, and
what Flight Recorder holds. `postmortem/live/armed.py` is the other end.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False  # so that no Python of the job starts more slowly for `typing`
if TYPE_CHECKING:
    import socket
    from typing import Any

TOKEN = "POSTMORTEM_WATCH"
"""The variable that tells one watched job from another."""
NAME = "postmortem"
"""The name of the thread, and the start of the socket's name."""
STACK_SIGNAL = 5
"""The offset above SIGRTMIN. SIGUSR1 and SIGUSR2 are not free: jobs use them for their checkpoints."""

_C10D = "torch.distributed.distributed_c10d"
_BUFFER_SIZES = ("TORCH_FR_BUFFER_SIZE", "TORCH_NCCL_TRACE_BUFFER_SIZE")


class _Watcher:
    """A finder that finds nothing. Each import lets it see whether torch.distributed has arrived."""

    def __init__(self) -> None:
        self._is_hooked = False
        self._armed_in: int | None = None

    def find_spec(self, *_: object, **__: object) -> None:
        c10d: Any = None if self._is_hooked else sys.modules.get(_C10D)
        if hasattr(c10d, "_update_default_pg"):
            self._is_hooked = True
            _quietly(_size_flight_recorder)
            original = c10d._update_default_pg

            def update_default_pg(group: Any) -> None:
                original(group)
                if group is not None and self._armed_in != os.getpid():
                    self._armed_in = os.getpid()
                    _quietly(_arm, group)

            c10d._update_default_pg = update_default_pg


def _quietly(action: Any, *arguments: object) -> Any:
    try:
        return action(*arguments)
    except Exception:
        return None


def _size_flight_recorder() -> None:
    """Turn Flight Recorder on before PyTorch 2.11, where it is off. From 2.8 on, the old name gives a warning."""
    release = tuple(map(int, sys.modules["torch.version"].__version__.split(".")[:2]))
    if release < (2, 11) and not any(name in os.environ for name in _BUFFER_SIZES):
        os.environ[_BUFFER_SIZES[release < (2, 8)]] = "2000"


def _arm(group: Any) -> None:
    import _thread
    import atexit
    import socket

    stacks = _quietly(_dump_stacks_on_signal) or 0
    listener = socket.socket(socket.AF_UNIX)
    listener.settimeout(None)
    listener.bind(f"\0{NAME}:{os.environ[TOKEN]}:{os.getpid()}:{group.rank()}:{group.size()}:{stacks}")
    listener.listen()
    os.register_at_fork(after_in_child=listener.close)
    # A thread that is inside torch as Python shuts down would abort the process.
    serving, pid = _thread.allocate_lock(), os.getpid()
    atexit.register(lambda: os.getpid() == pid and serving.acquire(timeout=5))
    _thread.start_new_thread(_quietly, (_serve, listener, serving))


def _dump_stacks_on_signal() -> int | None:
    """The descriptor of a file to which a signal dumps all stacks. That works even while the GIL is taken."""
    import faulthandler
    import signal
    import tempfile

    if signal.getsignal(signal.SIGRTMIN + STACK_SIGNAL) != signal.SIG_DFL:
        return None
    with tempfile.TemporaryFile("ab") as file:
        descriptor = os.dup(file.fileno())
    faulthandler.register(signal.SIGRTMIN + STACK_SIGNAL, descriptor)
    return descriptor


def _serve(listener: socket.socket, serving: Any) -> None:
    import pathlib
    import signal

    # The job's own signals must go on waking its own threads.
    signal.pthread_sigmask(signal.SIG_SETMASK, signal.valid_signals() - {signal.SIGRTMIN + STACK_SIGNAL})
    _quietly(pathlib.Path("/proc/thread-self/comm").write_text, NAME)
    while True:
        with listener.accept()[0] as connection, serving:
            _quietly(_answer, connection)


def _answer(connection: socket.socket) -> None:
    import faulthandler
    import socket
    import struct

    _, user, _ = struct.unpack("3i", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
    if user not in (0, os.getuid()):
        return
    connection.settimeout(3)
    question = connection.recv(16)
    if question == b"stacks":
        faulthandler.dump_traceback(connection.fileno())
    else:
        connection.sendall(_collectives_issued() if question == b"count" else _flight_recorder())


def _collectives_issued() -> bytes:
    c10d = sys.modules[_C10D]
    groups = list(getattr(getattr(c10d, "_world", None), "pg_map", None) or c10d._pg_map)
    return b"%d" % sum(_quietly(group._get_sequence_number_for_group) or 0 for group in groups)


def _flight_recorder() -> bytes:
    """The dump of the first recorder that holds a call. NCCL and Gloo each have their own."""
    torch: Any = sys.modules["torch"]
    dumpers = (getattr(torch._C._distributed_c10d, name, None) for name in ("_dump_nccl_trace", "_dump_fr_trace"))
    dumps = (_quietly(_without_lazy_imports, torch, dumper) for dumper in dumpers)
    return next((dump for dump in dumps if dump and b"profiling_name" in dump), b"")


def _without_lazy_imports(torch: Any, action: Any) -> Any:
    """The result of `action`, with torch's lazy imports turned off for this thread.

    A dump looks for `torch._inductor`. That would import the compiler into the job, and take seconds.
    """
    from _thread import get_ident

    lazily, own = torch.__getattr__, get_ident()

    def for_other_threads(name: str) -> Any:
        if get_ident() == own:
            raise AttributeError(name)
        return lazily(name)

    torch.__getattr__ = for_other_threads
    try:
        return action()
    finally:
        torch.__getattr__ = lazily


def _run_the_hidden_one() -> None:
    """Run the job's own sitecustomize, which this module hides."""
    sys.path[:] = [entry for entry in sys.path if f"{entry}/sitecustomize.py" != __file__]
    own = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, own)


if __name__ == "sitecustomize":
    sys.meta_path.insert(0, _Watcher())
    _run_the_hidden_one()
