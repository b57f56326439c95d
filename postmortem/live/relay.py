"""Let a job's output through unchanged, and keep enough of it for a report.

A file is handed to the job as it is. Anything else gets a process that copies, and that lives as long as anyone writes,
whatever becomes of `watch`.
"""

import fcntl
import mmap
import os
import select
import struct
import termios
import time
import tty
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from postmortem.live.forking import fork
from postmortem.live.proc import Process

_HEAD, _TAIL = 1 << 20, 31 << 20
_NAP = 0.02
"""Seconds to sleep between reads. Waking for every line would take CPU time from a busy job."""
_FLOOD, _CALM = 4000, 5
"""After a read of so many bytes, do not sleep for so many seconds: the job could fill its pipe meanwhile."""
_COUNTER = struct.Struct("Q")


class Ring:
    """The first and the last bytes of a stream, in memory that forked processes share."""

    def __init__(self, head: int = _HEAD, tail: int = _TAIL) -> None:
        self._head, self._tail = head, tail
        self._memory = mmap.mmap(-1, head + tail + _COUNTER.size)

    @property
    def size(self) -> int:
        """How many bytes the whole stream has had."""
        return int(_COUNTER.unpack_from(self._memory, self._head + self._tail)[0])

    def _place(self, offset: int) -> int:
        return offset if offset < self._head else self._head + (offset - self._head) % self._tail

    def add(self, data: bytes) -> None:
        while data:
            start = self._place(self.size)
            part = data[: self._head + self._tail - start]
            self._memory[start : start + len(part)] = part
            _COUNTER.pack_into(self._memory, self._head + self._tail, self.size + len(part))
            data = data[len(part) :]

    def contents(self) -> bytes:
        """The start and the end of the stream, cut to whole lines where the middle was lost."""
        size, end = self.size, self._head + self._tail
        if size <= end:
            return self._memory[:size]
        tail = self._memory[self._place(size) : end] + self._memory[self._head : self._place(size)]
        return self._memory[: self._head].rpartition(b"\n")[0] + b"\n" + tail[tail.find(b"\n") + 1 :]


@dataclass
class Stream:
    """Standard output or standard error, or both if they go to one place."""

    descriptors: list[int]
    file: Path | None = None
    start: int = 0
    """The size of the file before the job."""
    ring: Ring | None = None
    inlet: int | None = None
    """The pipe or terminal that the job writes to instead."""
    relay: int | None = None

    @property
    def size(self) -> int:
        return self.ring.size if self.ring else os.fstat(self.descriptors[0]).st_size

    def follow_window(self) -> None:
        with suppress(OSError):
            if self.inlet is not None:
                size = fcntl.ioctl(self.descriptors[0], termios.TIOCGWINSZ, bytes(8))
                fcntl.ioctl(self.inlet, termios.TIOCSWINSZ, size)


def tap_streams() -> list[Stream]:
    """Standard output and error, prepared for copying. One that cannot be is left out, and goes to the job as it is."""
    streams: list[Stream] = []
    with suppress(OSError):
        for descriptors in [[1, 2]] if os.path.sameopenfile(1, 2) else [[1], [2]]:
            streams.append(_tap(Stream(descriptors), streams))
    return streams


def _tap(stream: Stream, earlier: list[Stream]) -> Stream:
    target = stream.descriptors[0]
    path = Path(Process(os.getpid()).link(f"fd/{target}"))
    if path.is_absolute() and path.is_file() and os.access(path, os.R_OK):
        stream.file, stream.start = path, path.stat().st_size
        return stream
    stream.ring = ring = Ring()
    outlet, stream.inlet = os.openpty() if os.isatty(target) else os.pipe()
    if os.isatty(target):
        tty.setraw(stream.inlet)  # the real terminal does the translating
        stream.follow_window()
    inlets = [each.inlet for each in (*earlier, stream) if each.inlet is not None]
    stream.relay = fork(lambda: _copy(outlet, target, ring), closing={*inlets, 0, 1, 2} - {outlet, target})
    os.close(outlet)
    return stream


def _copy(outlet: int, target: int, ring: Ring) -> None:
    """Copy the job's output. If the reader goes away, this process ends, and the job's next write fails as usual."""
    calm_from = 0.0
    while data := os.read(outlet, 1 << 16):
        ring.add(data)
        _write(target, data)
        if len(data) >= _FLOOD:
            calm_from = time.monotonic() + _CALM
        elif time.monotonic() > calm_from:
            time.sleep(_NAP)


def _write(target: int, data: bytes) -> None:
    while data:
        select.select([], [target], [])
        with suppress(BlockingIOError):
            data = data[os.write(target, data) :]
