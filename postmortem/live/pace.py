"""Whether a watched job makes progress, and how long a pause is ordinary for it."""

import os
from collections import deque
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from postmortem.live.armed import armed_beside, ask
from postmortem.live.proc import Process
from postmortem.live.relay import Stream

_TO_ANSWER = 1.5
"""Seconds for all ranks together to answer. A rank that holds the GIL never answers."""
_USUAL_PAUSES = 4
_FEWEST_PAUSES = 12
"""Pauses to see before they count as usual. The first few belong to the start-up."""
_LEAST, _MOST = 20, 300
"""Seconds. NCCL's watchdog ends a job after 600."""


class Sign(Enum):
    COLLECTIVES = auto()
    OUTPUT = auto()
    """A job that hangs or dies may print too, so this counts only where no rank can be asked."""


class Progress:
    def __init__(self, token: str, streams: list[Stream]) -> None:
        self._token, self._streams = token, streams
        self._counts: dict[str, int] = {}
        """The collectives that each of this node's ranks has issued."""
        self._output = self._size()
        self._ranks: set[str] = set()
        self.lost_a_rank = False
        """Whether a rank has exited since the last collective."""
        self.logs: set[Path] = set()
        """The files that the ranks write to."""

    def _size(self) -> int:
        return sum(stream.size for stream in self._streams)

    def sign(self) -> Sign | None:
        """The sign of progress since the last call, or None."""
        before, output_before, ranks_before = dict(self._counts), self._output, self._ranks
        ranks = {each.address: each for each in armed_beside(Process(os.getpid())) if each.token == self._token}
        for armed in ranks.values():
            with suppress(OSError, ValueError):
                pid, count = ask(armed, "count", _TO_ANSWER / len(ranks))
                if armed.address not in self._counts:
                    self.logs.update(Process(pid).output_files())
                self._counts[armed.address] = int(count)
        self._output, self._ranks = self._size(), set(ranks)
        if any(count > before.get(address, -1) for address, count in self._counts.items()):
            self.lost_a_rank = False
            return Sign.COLLECTIVES
        self.lost_a_rank |= not ranks_before <= self._ranks
        has_counts = any(map(self._counts.get, ranks))
        return Sign.OUTPUT if self._output != output_before and not has_counts else None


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
        usual = pauses[len(pauses) * 3 // 4 - 1] if len(pauses) >= _FEWEST_PAUSES else 0
        return self._stall or min(_MOST, max(_LEAST, _USUAL_PAUSES * usual, 2 * self._false_alarm))
