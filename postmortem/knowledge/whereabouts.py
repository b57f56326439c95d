"""Processes, where they stand and what holds them there, as a cause's sentences and a report name them."""

from collections.abc import Sequence

from postmortem.model.live import Launches, Peer
from postmortem.model.observation import Observation
from postmortem.parse.frames import outline
from postmortem.parse.holds import WAITS, Hold
from postmortem.rules.standstill import crowds, ranks_of
from postmortem.util.ranges import name_hosts, name_ranks

_HOLDS = {
    Hold.COLLECTIVE: "waiting in a collective",
    Hold.GPU: "waiting for the GPU",
    Hold.BACKWARD: "in the backward pass",
    Hold.DATALOADER: "waiting for its DataLoader",
    Hold.COMPILER: "in the compiler",
    Hold.DEBUGGER: "in a debugger",
    Hold.SUBPROCESS: "waiting for a child process",
    Hold.SOCKET: "waiting on a socket",
    Hold.QUEUE: "waiting on a queue",
    Hold.LOCK: "waiting for a lock or an event",
    Hold.FILE: "blocked on a file",
    Hold.SLEEP: "sleeping",
    Hold.GIL: "holding the GIL",
    Hold.COMPUTING: "computing",
    Hold.STOPPED: "stopped by a signal",
    Hold.UNINTERRUPTIBLE: "in uninterruptible sleep",
    Hold.GONE: "gone",
}


def name_hold(seen: Observation) -> str:
    """What follows "is". Empty where the stack does not show it."""
    file = seen.usage.file if seen.usage else None
    if seen.moved and seen.hold not in (Hold.DATALOADER, Hold.COMPILER, Hold.SUBPROCESS):
        return "at work"
    if seen.hold is Hold.COLLECTIVE and seen.call:
        return f"waiting in {seen.call}"
    if seen.hold is Hold.COMPUTING and seen.holds_gil:
        return "computing with the GIL held"
    if seen.hold is Hold.FILE and file:
        return "blocked on a pipe" if file.startswith("pipe:") else f"blocked on {file}"
    return _HOLDS[seen.hold] if seen.hold else ""


def name_standing(alike: Sequence[Observation]) -> str:
    """Such as `is sleeping at train.py:40`, for processes at one place."""
    seen, several = alike[0], len(alike) > 1
    hold = name_hold(seen).replace(" its ", " their ") if several else name_hold(seen)
    place = seen.site or outline(seen.frames)
    return " ".join(filter(None, ["are" if several else "is", hold, place and f"at {place}"] if hold or place else []))


def name_processes(observations: Sequence[Observation]) -> str:
    if len(ranks := ranks_of(observations)) == len(observations):
        return name_ranks(ranks)
    if len(observations) > 1:
        return f"{len(observations)} processes"
    return f"process {observations[0].pid}" if observations[0].pid else "a process"


def name_crowd(crowd: Sequence[Observation]) -> str:
    return f"{name_processes(crowd)} {name_standing(crowd) or ('stand still' if len(crowd) > 1 else 'stands still')}"


def name_waiting(waiters: Sequence[Observation], most: int = 1) -> str:
    """With their places, if there are at `most` so many."""
    if len(alike := crowds(waiters)) <= most:
        return ", and ".join(map(name_crowd, alike))
    return f"{name_processes(waiters)} {'wait' if all(seen.hold in WAITS for seen in waiters) else 'stand elsewhere'}"


def name_peers(peers: Sequence[Peer]) -> str:
    if all(peer.rank is not None for peer in peers):
        return name_ranks(peer.rank or 0 for peer in peers)
    return name_hosts([f"process {peer.pid} on {peer.address}" if peer.pid else "a process" for peer in peers], most=2)


def name_launchers(side: Launches) -> str:
    is_listed = len(side.peers) == side.size and (side.size <= 2 or all(peer.rank is not None for peer in side.peers))
    return name_peers(side.peers) if is_listed else f"{side.size} rank{'s' * (side.size != 1)}"
