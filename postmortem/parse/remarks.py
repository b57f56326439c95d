"""The ordinary lines that say what a job was doing when the trouble began."""

import re
from collections import defaultdict, deque

from postmortem.normalise.line import Line, Writer
from postmortem.parse.chains import PYTHON_WARNING
from postmortem.parse.events import Event, Remark
from postmortem.parse.topics import TIMELESS, topic_of
from postmortem.scan.literals import Literal

_WORDS = (
    "skipping ", ", skipping", "skip batch", "skip this", "skipped batch", "batch skipped", "Invalidate trace cache",
    " Reason: ", "Possible Cause: ", "Solution: ",
)  # fmt: skip
CUES = [Literal(text, ignore_case=text.islower(), alarm=False) for text in _WORDS]

_KEPT = 3
_PROSE = re.compile(
    r"(?!\s{2,}\S*(?:\(| *: )|terminate called|srun|slurmstepd|wandb:|.*Warning\b).*[^\W\d]{3}.* \S|[A-Z]\w+ing\b"
)


class Remarks:
    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self._last: dict[tuple[Writer, int | None], deque[Line]] = defaultdict(lambda: deque(maxlen=_KEPT))

    def take_cued(self, line: Line, rank: int | None) -> bool:
        """Whether it became an event."""
        if matters := (topic := topic_of(line.text)) in TIMELESS:
            self._events.append(Remark(at=line, rank=rank, topic=topic))
        return matters

    def take(self, line: Line, rank: int | None) -> None:
        self._last[line.writer, rank].append(line)

    def flush(self) -> None:
        if not self._last:
            return
        for (_, rank), lines in self._last.items():
            prose = (line for line in lines if _PROSE.match(line.text, 0, 200) and not PYTHON_WARNING.search(line.text))
            self._events += (Remark(at=line, rank=rank, topic=topic_of(line.text)) for line in prose)
        self._last.clear()
