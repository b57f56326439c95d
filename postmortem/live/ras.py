"""A client for NCCL's RAS, since PyTorch's wheels ship none. One answer covers the whole job."""

import os
import re
import socket
import time
from collections.abc import Sequence

from postmortem.live.deadlines import Unavailable
from postmortem.live.proc import Process
from postmortem.live.ranks import RankProcess

_GATHERING = 3
"""Seconds that RAS may wait for its processes. It may take 6 more to say so."""
_HANDSHAKE, _TRIES, _APART = 1, 5, 2
SECONDS = 2 * (_GATHERING + 6) + _TRIES * _HANDSHAKE + _APART
_MOST_BYTES = 200 << 20
_ESTABLISHED = "01"


def address_for(ranks: Sequence[RankProcess]) -> tuple[str, int] | None:
    """Where to ask this job's RAS. None for a job without NCCL, since only another job could answer then."""
    environment = ranks[0].process.environment
    stated = environment.get("NCCL_RAS_ADDR") or os.environ.get("NCCL_RAS_ADDR")
    if not (stated or any(rank.uses_nccl for rank in ranks)):
        return None
    host, _, port = (stated or "localhost:28028").rpartition(":")
    return (host.strip("[]"), int(port)) if port.isdecimal() else None


def reports(address: tuple[str, int], ranks: Sequence[Process]) -> list[bytes]:
    """Two reports, some seconds apart, since counts differ in a healthy job too. `ranks` are those on this node."""
    first = _own_report(address, ranks)
    time.sleep(_APART)
    try:
        return [first, _own_report(address, ranks)]
    except Unavailable:
        return [first]


def _own_report(address: tuple[str, int], ranks: Sequence[Process]) -> bytes:
    """A report from this job's RAS, after several tries if needed.

    All of a user's processes on a node share the port, so a frozen rank or another job may accept the connection.
    """
    trouble = Unavailable("it did not answer")
    pids = {pid for rank in ranks for pid in rank.pids}
    for _ in range(_TRIES):
        try:
            report, from_stranger = _ask(address, ranks)
        except ConnectionRefusedError:
            remedy = "It takes NCCL 2.24, as in PyTorch 2.7, and NCCL_RAS_ENABLE must not be 0."
            raise Unavailable(f"nothing listens on port {address[1]}", remedy) from None
        except OSError:
            continue
        listed = set(map(int, re.findall(rb'"pid": ?(\d+)', report)))
        if listed & pids or not (listed or from_stranger):
            return report
        trouble = Unavailable("another job on this node answered", "Give each job a port of its own in NCCL_RAS_ADDR.")
    raise trouble


def _ask(address: tuple[str, int], ranks: Sequence[Process]) -> tuple[bytes, bool]:
    """The report, and whether a process here that is none of the ranks gave it.

    Before NCCL 2.28.7 the request for JSON is refused. The text that comes instead need not name a single pid.
    """
    with socket.create_connection(address, _HANDSHAKE) as connection, connection.makefile("rb") as replies:
        for command in ("CLIENT PROTOCOL 2", f"TIMEOUT {_GATHERING}", "SET FORMAT json"):
            connection.sendall(f"{command}\n".encode())
            if not replies.readline(4096):
                raise ConnectionResetError
        far_end = _far_end(connection)
        from_stranger = far_end is not None and not any(far_end in rank.sockets() for rank in ranks)
        connection.settimeout(_GATHERING + 6)
        connection.sendall(b"VERBOSE STATUS\n")
        return replies.read(_MOST_BYTES), from_stranger


def _far_end(connection: socket.socket) -> str | None:
    """The inode of the socket that accepted the connection. None if it is on another machine."""
    ports = [f"{address[1]:04X}" for address in (connection.getpeername(), connection.getsockname())]
    tables = (Process(os.getpid()).read(f"net/{name}") for name in ("tcp", "tcp6"))
    rows = (line.split() for table in tables for line in table.splitlines())
    return next((row[9] for row in rows if [end[-4:] for end in row[1:3]] == ports and row[3] == _ESTABLISHED), None)
