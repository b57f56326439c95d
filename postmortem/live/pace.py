"""Whether a watched job makes progress, and how long a pause is ordinary for it."""

import os
from collections import deque
from contextlib import suppress
from pathlib import Path

from postmortem.live.armed import armed_beside, ask
from postmortem.live.proc import Process
from postmortem.live.relay import Stream

_PAUSES = 4
_LEAST, _MOST = 20, 300
"""Seconds. NCCL's watchdog ends a job after 600."""


class Progress:
    """By the collectives that this node's ranks issue. Failing that by the output, which a hung job may have too."""

    def __init__(self, token: str, streams: list[Stream]) -> None:
        self._token, self._streams = token, streams
        self._counts: dict[str, bytes] = {}
        self._output = self._size()
        self.logs: set[Path] = set()
        """The files that the ranks write to."""

    def _size(self) -> int:
        return sum(stream.size for stream in self._streams)

    def was_made(self) -> bool:
        """Since the last call."""
        before, output_before = dict(self._counts), self._output
        ranks = {each.address: each for each in armed_beside(Process(os.getpid())) if each.token == self._token}
        for armed in ranks.values():
            with suppress(OSError):
                pid, count = ask(armed, "count", 0.2)
                if armed.address not in self._counts:
                    self.logs.update(Process(pid).output_files())
                self._counts[armed.address] = count or self._counts.get(armed.address, b"0")
        self._output = self._size()
        counts = any(self._counts.get(address, b"0") != b"0" for address in ranks)
        return self._counts != before or (not counts and self._output != output_before)

    def pass_over_own_output(self) -> None:
        self._output = self._size()


class Pace:
    def __init__(self, stall: float | None) -> None:
        self._stall = stall
        self._pauses: deque[float] = deque(maxlen=100)
        self._false_alarm = 0.0

    def learn(self, pause: float, *, was_reported: bool = False) -> None:
        self._pauses.append(pause)
        self._false_alarm = max(self._false_alarm, pause if was_reported else 0)

    @property
    def patience(self) -> float:
        """Seconds without progress after which to look. A look does no harm, so rare long pauses need not count.

        >>> pace = Pace(None)
        >>> for pause in [300, *[15] * 20]:
        ...     pace.learn(pause)
        >>> pace.patience
        60
        >>> pace.learn(45, was_reported=True)
        >>> pace.patience
        90
        """
        pauses = sorted(self._pauses)
        usual = pauses[len(pauses) * 3 // 4 - 1] if len(pauses) >= _PAUSES else 0
        return self._stall or min(_MOST, max(_LEAST, _PAUSES * usual, 2 * self._false_alarm))
