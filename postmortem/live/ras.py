"""A client for NCCL's RAS, since PyTorch's wheels ship none. One answer covers the whole job."""

import os
import re
import socket
import time
from collections.abc import Sequence

from postmortem.live.deadlines import Unavailable
from postmortem.live.ranks import RankProcess

_GATHERING = 3
"""Seconds that RAS may wait for its processes. It may take 6 more to say so."""
_HANDSHAKE, _TRIES, _APART = 1, 5, 2
SECONDS = 2 * (_GATHERING + 6) + _TRIES * _HANDSHAKE + _APART
_MOST_BYTES = 200 << 20


def address_for(ranks: Sequence[RankProcess]) -> tuple[str, int] | None:
    """None for a job without NCCL, where only another job could answer."""
    environment = ranks[0].process.environment
    stated = environment.get("NCCL_RAS_ADDR") or os.environ.get("NCCL_RAS_ADDR")
    if not (stated or any(rank.uses_nccl for rank in ranks)):
        return None
    host, _, port = (stated or "localhost:28028").rpartition(":")
    return (host.strip("[]"), int(port)) if port.isdecimal() else None


def reports(address: tuple[str, int], pids: set[int]) -> list[bytes]:
    """Two, since counts differ in a healthy job too. `pids` are the ranks' here, as they know them."""
    first = _own_report(address, pids)
    time.sleep(_APART)
    try:
        return [first, _own_report(address, pids)]
    except Unavailable:
        return [first]


def _own_report(address: tuple[str, int], pids: set[int]) -> bytes:
    """All of a user's processes on a node share the port, so a frozen rank or another job may take the call."""
    trouble = Unavailable("it did not answer")
    for _ in range(_TRIES):
        try:
            report = _ask(address)
        except ConnectionRefusedError:
            remedy = "It takes NCCL 2.24, as in PyTorch 2.7, and NCCL_RAS_ENABLE must not be 0."
            raise Unavailable(f"nothing listens on port {address[1]}", remedy) from None
        except OSError:
            continue
        listed = set(map(int, re.findall(rb'"pid": ?(\d+)', report)))
        if not listed or listed & pids:
            return report
        trouble = Unavailable("another job on this node answered", "Give each job a port of its own in NCCL_RAS_ADDR.")
    raise trouble


def _ask(address: tuple[str, int]) -> bytes:
    """Before NCCL 2.28.7 the request for JSON is refused, and the report comes as text."""
    with socket.create_connection(address, _HANDSHAKE) as connection, connection.makefile("rb") as replies:
        for command in ("CLIENT PROTOCOL 2", f"TIMEOUT {_GATHERING}", "SET FORMAT json"):
            connection.sendall(f"{command}\n".encode())
            if not replies.readline(4096):
                raise ConnectionResetError
        connection.settimeout(_GATHERING + 6)
        connection.sendall(b"VERBOSE STATUS\n")
        return replies.read(_MOST_BYTES)
