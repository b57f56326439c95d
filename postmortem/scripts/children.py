"""Forked processes that report each step that they begin. Forking saves each of them the import of torch."""

import multiprocessing
import os
import signal
import sys
import textwrap
import time
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection, wait
from typing import Any

START, START_SECONDS = "the start", 120
"""A child's first step. A failure or a delay in it does not show a fault of the machine."""
GRACE_SECONDS = 5


class Child:
    """Runs `work` in a fork. `work` gets a pipe, on which it names each step and the seconds that the step may take."""

    def __init__(self, work: Callable[[Connection], Any], prefix: str = "") -> None:
        forking = multiprocessing.get_context("fork")
        self.pipe, childs_end = forking.Pipe(duplex=False)
        self.step, self.seconds, self.since = START, float(START_SECONDS), time.monotonic()
        self.result: Any = None
        self.error, self.has_ended = "", False
        self._process = forking.Process(target=self._live, args=(work, prefix, childs_end), daemon=True)
        self._process.start()
        childs_end.close()

    @staticmethod
    def _live(work: Callable[[Connection], Any], prefix: str, pipe: Connection) -> None:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        try:
            pipe.send({"result": work(pipe)})
        except Exception as error:
            sys.stderr.write(textwrap.indent(traceback.format_exc(), prefix))
            pipe.send({"error": f"{type(error).__name__}: {error}"})
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)  # Python's own shutdown races with Gloo's threads, and can abort the process

    def listen(self) -> None:
        try:
            vars(self).update(self.pipe.recv(), since=time.monotonic())
        except EOFError:
            self.has_ended = True
            self._process.join(GRACE_SECONDS)
            if (code := self._process.exitcode) and not self.error:
                self.error = f"a rank died of {signal.Signals(-code).name}" if code < 0 else f"exit code {code}"

    def kill(self) -> None:
        self._process.kill()
        self._process.join(1)  # a process that is stuck in the driver cannot be killed


def first_to_fail(children: list[Child]) -> Child | None:
    """Wait for all children. Returns the first that had an error, or else one whose step took too long, or None."""
    failed = None
    try:
        while running := [child for child in children if not child.has_ended]:
            latest = min(running, key=lambda child: child.since + child.seconds)
            deadline = failed.since + GRACE_SECONDS if failed else latest.since + latest.seconds
            if not (ready := wait([child.pipe for child in running], max(0, deadline - time.monotonic()))):
                return failed or latest
            for child in (child for child in running if child.pipe in ready):
                child.listen()
                if child.error and not failed:
                    failed, child.since = child, time.monotonic()
        return failed
    finally:
        for child in children:
            child.kill()


def in_child(function: Callable[[], Any]) -> Any:
    """The result of `function`, run in a child. Use it for code that starts CUDA: after that, a process cannot fork."""
    child = Child(lambda _pipe: function())
    if first_to_fail([child]):
        raise RuntimeError(child.error or f"CUDA had not started after {START_SECONDS} s")
    return child.result


def open_store(port: int = 0) -> int:
    """The port of a TCPStore that lives as long as this process.

    It runs in a child, because its thread could hold a lock here at a later fork.
    """

    def serve(pipe: Connection) -> None:
        import torch.distributed as dist

        store = dist.TCPStore("127.0.0.1", port, is_master=True, wait_for_workers=False)
        pipe.send({"result": store.port})
        wait([multiprocessing.parent_process().sentinel])  # type: ignore[union-attr]
        os._exit(0)

    child = Child(serve)
    child.listen()
    if child.result is None:
        raise RuntimeError(child.error)
    return int(child.result)
