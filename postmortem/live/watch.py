"""`postmortem watch`: start a command, pass its signals on, and end as it does. `monitor.py` does the looking."""

import os
import resource
import signal
import subprocess
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NoReturn

from postmortem.live.armed import arming
from postmortem.live.forking import fork
from postmortem.live.proc import Process
from postmortem.live.relay import Stream, tap_streams
from postmortem.live.settings import Settings
from postmortem.live.voice import say

_LEFT_ALONE = {
    signal.SIGKILL, signal.SIGSTOP, signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU, signal.SIGCONT, signal.SIGPIPE,
    signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE, signal.SIGILL,
}  # fmt: skip
_AWAITED = signal.valid_signals() - _LEFT_ALONE
_IGNORED_BY_PYTHON = (signal.SIGPIPE, signal.SIGXFSZ)
_TO_DRAIN, _TO_REPORT = 2, 120
"""Seconds to wait for the last output, and for the report. A leftover process may keep the output open for ever."""


def watch(command: Sequence[str], settings: Settings) -> NoReturn:
    unblocked = signal.pthread_sigmask(signal.SIG_BLOCK, _AWAITED)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    token, streams, witness = os.urandom(6).hex(), tap_streams(), _Witness()
    try:
        job = _start(command, token, streams, unblocked)
    except OSError as error:
        say(f"Cannot run {command[0]}: {error.strerror}.")
        os._exit(127 if isinstance(error, FileNotFoundError) else 126)
    monitor = _MonitorProcess(job, token, streams, settings)

    while not (ended := os.waitpid(job, os.WNOHANG))[0]:
        _pass_on(signal.sigwaitinfo(_AWAITED).si_signo, job, witness, streams)
    for stream in streams:
        if stream.inlet is not None:
            os.close(stream.inlet)
    _wait_for([stream.relay for stream in streams if stream.relay], _TO_DRAIN)
    monitor.finish(code := os.waitstatus_to_exitcode(ended[1]))
    _exit_as(code)


def _start(command: Sequence[str], token: str, streams: list[Stream], unblocked: Iterable[int]) -> int:
    """The job's pid. It gets the environment with which `watch` began, since Python changes its own (the locale)."""
    actions = [(os.POSIX_SPAWN_DUP2, each.inlet, to) for each in streams if each.inlet for to in each.descriptors]
    environment = arming(Process(os.getpid()).environment or os.environ, token)
    return os.posix_spawnp(
        command[0], list(command), environment, file_actions=actions, setsigmask=unblocked, setsigdef=_IGNORED_BY_PYTHON
    )


def _pass_on(number: int, job: int, witness: "_Witness", streams: list[Stream]) -> None:
    if number == signal.SIGWINCH:
        for stream in streams:
            stream.follow_window()
    with suppress(OSError):
        if number != signal.SIGCHLD and not (witness.also_got(number) and os.getpgid(job) == os.getpgrp()):
            os.kill(job, number)


class _Witness:
    """A terminal or SLURM signals all processes, and the job must not get such a signal twice: two SIGINTs end srun.

    This process does nothing, with its signals blocked. What is pending on it was not sent to `watch` alone.
    """

    def __init__(self) -> None:
        self._process = self._start()

    def _start(self) -> "subprocess.Popen[bytes] | None":
        with suppress(OSError):
            return subprocess.Popen(
                ["cat"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
        return None

    def also_got(self, number: int) -> bool:
        time.sleep(0.05)
        if not (process := self._process):
            return False
        pending = int(Process(process.pid).fields("status").get("ShdPnd", "0"), 16)
        if pending == 1 << (number - 1):  # a pending signal cannot be taken back, so the next needs a new witness
            process.kill()
            process.communicate()
            self._process = self._start()
        return bool(pending >> (number - 1) & 1)


class _MonitorProcess:
    def __init__(self, job: int, token: str, streams: list[Stream], settings: Settings) -> None:
        def monitor() -> None:
            try:
                from postmortem.live.monitor import Monitor

                Monitor(Process(job), token, streams, settings).run(hear)
            except Exception as error:
                say(f"The job is no longer watched, and runs on: {error!r}")

        self._pid: int | None = None
        with suppress(OSError):
            hear, self._tell = os.pipe()
            inlets = [stream.inlet for stream in streams if stream.inlet is not None]
            self._pid = fork(monitor, closing=[self._tell, *inlets])

    def finish(self, code: int) -> None:
        if self._pid is None:
            return
        with suppress(OSError):
            os.write(self._tell, str(code).encode())
            os.kill(self._pid, signal.SIGURG)  # to end a look at once
        if not _wait_for([self._pid], _TO_REPORT):
            os.kill(self._pid, signal.SIGKILL)


def _wait_for(pids: list[int], seconds: float) -> bool:
    """Whether all ended, in time and before a further Ctrl-C."""
    deadline = time.monotonic() + seconds
    while pids := [pid for pid in pids if not os.waitpid(pid, os.WNOHANG)[0]]:
        got = signal.sigtimedwait({signal.SIGCHLD, signal.SIGINT}, max(0, deadline - time.monotonic()))
        if got is None or got.si_signo == signal.SIGINT:
            return False
    return True


def _exit_as(code: int) -> NoReturn:
    """Exit with the job's code, or die of the job's signal without writing a core file."""
    if code < 0:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(OSError):
            signal.signal(-code, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {-code})
        os.kill(os.getpid(), -code)
    os._exit(code if code >= 0 else 128 - code)
