"""The stacks of one process's threads, as faulthandler and py-spy print them: the innermost frame first."""

import re
from dataclasses import dataclass, field

from postmortem.normalise.line import Line
from postmortem.parse.chains import frame_of
from postmortem.parse.events import Event, FatalError, Stack
from postmortem.parse.frames import Frame
from postmortem.parse.grammar import grammar
from postmortem.util import limits

PY_SPY_PROCESS = re.compile(r"Process (\d{1,9}): ")
_PY_SPY_THREAD = re.compile(r"Thread (?:0x)?\w+ \((?:idle|active)")


@dataclass
class ThreadDump:
    at: Line
    signal: str | None = None
    """The deadly signal that made faulthandler print."""
    pid: int | None = None
    """py-spy states it, and faulthandler does not."""
    threads: list[list[Frame]] = field(default_factory=list)
    current: list[Frame] | None = None
    is_over: bool = False

    def add_thread(self, *, is_current: bool = False) -> None:
        self.threads.append([])
        if is_current:
            self.current = self.threads[-1]

    def add_frame(self, frame: Frame) -> None:
        if len(self.threads[-1]) < limits.TRACEBACK_FRAMES:
            self.threads[-1].append(frame)

    def take_text(self, line: Line, text: str) -> bool:
        """Whether a line that is no sentence of python.lark belongs to the dump. Most that do not, end it."""
        return self._take_faulthandler_text(text) if self.pid is None else self._take_py_spy_text(line, text)

    def _take_faulthandler_text(self, text: str) -> bool:
        self.is_over = bool(text) and not text.startswith(("<", "Garbage-collecting", "..."))
        return not text

    def _take_py_spy_text(self, line: Line, text: str) -> bool:
        if _PY_SPY_THREAD.match(text):
            self.add_thread()
        elif self.threads and (frame := grammar("traceback_body").match(text)) and frame.alias == "frame":
            self.add_frame(frame_of(frame, line))
        else:
            self.is_over = bool(text) and not text.startswith("Python v")
        return not self.is_over

    def event(self) -> Event:
        main = next((frames for frames in self.threads if frames and frames[-1].function == "<module>"), None)
        frames = tuple(reversed((self.signal and self.current) or main or max(self.threads, key=len, default=[])))
        if self.signal:
            return FatalError(at=self.at, signal=self.signal, frames=frames)
        return Stack(at=self.at, frames=frames, pid=self.pid)
