"""Talk to the thread that `watch` adds to each rank. A rank with it is *armed*; see `hook/sitecustomize.py`."""

import os
import re
import signal
import socket
import struct
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from postmortem.live.deadlines import Unavailable
from postmortem.live.hook import sitecustomize as hook
from postmortem.live.proc import Process

_SOCKET = re.compile(rf" (\d+) @({hook.NAME}:(\w+):\d+:(\d{{1,6}}):(\d{{1,6}}):(\d+))$", re.MULTILINE)
_SIGNALLING = threading.Lock()
"""One signal at a time, because a forked worker writes its stacks into its rank's file."""


class Armed(NamedTuple):
    inode: str
    address: str
    token: str
    rank: int
    world_size: int
    stacks_descriptor: int


def arming(environment: Mapping[str, str], token: str) -> dict[str, str]:
    """The environment that makes a job's Python load the hook."""
    paths = filter(None, [str(Path(hook.__file__).parent), environment.get("PYTHONPATH")])
    return {**environment, "PYTHONPATH": os.pathsep.join(paths), hook.TOKEN: token}


def token_of(process: Process) -> str | None:
    return process.environment.get(hook.TOKEN)


def armed_beside(process: Process) -> list[Armed]:
    """All armed ranks in this process's network namespace. Anyone can fake such a socket, so `ask` checks its owner."""
    found = _SOCKET.finditer(process.read("net/unix"))
    return [Armed(each[1], each[2], each[3], int(each[4]), int(each[5]), int(each[6])) for each in found]


def armed_in(process: Process) -> Armed | None:
    if hook.NAME not in list(process.threads.values())[1:]:
        return None
    own = process.sockets()
    return next((armed for armed in armed_beside(process) if armed.inode in own), None)


def ask(armed: Armed, question: str, seconds: float) -> tuple[int, bytes]:
    """The rank's pid, and its answer. Raises OSError if none comes."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(seconds)
        connection.connect(f"\0{armed.address}")
        pid, user, _ = struct.unpack("3i", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
        if os.getuid() not in (0, user):
            raise PermissionError
        connection.sendall(question.encode())
        return pid, b"".join(iter(lambda: connection.recv(1 << 20), b""))


def stacks_by_signal(process: Process, armed: Armed) -> str:
    """The stacks that faulthandler writes on a signal. Raises Unavailable if the signal would kill the process.

    The signal goes to our own thread, if the process has one.
    """
    number = signal.SIGRTMIN + hook.STACK_SIGNAL
    is_caught = int(process.fields("status").get("SigCgt", "0"), 16) >> (number - 1) & 1
    if not (armed.stacks_descriptor and is_caught) or process.stat()[0] not in "RS":
        raise Unavailable("it could not be asked for its stack")
    target = next((tid for tid, name in process.threads.items() if name == hook.NAME), process.pid)
    with _SIGNALLING, Path(f"/proc/{process.pid}/fd/{armed.stacks_descriptor}").open(errors="replace") as file:
        file.seek(0, os.SEEK_END)
        os.kill(target, number)
        time.sleep(0.1)
        return file.read()
