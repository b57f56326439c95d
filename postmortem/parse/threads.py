"""The stacks of one process's threads, as faulthandler, py-spy, pystack and Ray Train print them."""

import re
from dataclasses import dataclass, field
from typing import Literal

from postmortem.normalise.line import Line
from postmortem.parse.chains import frame_of
from postmortem.parse.events import Event, FatalError, Stack
from postmortem.parse.frames import Frame
from postmortem.parse.grammar import grammar
from postmortem.parse.stacks import Thread, thread_of, training_thread
from postmortem.util import limits

Tool = Literal["faulthandler", "py-spy", "pystack", "ray"]

PY_SPY_PROCESS = re.compile(r"Process (\d{1,9}): ")
_PYSTACK_NATIVE = re.compile(r'\(C\) File "[^"]*", line \d+, in (.+) \(([^()]+)\)$')
_INNERMOST_FIRST = ("faulthandler", "py-spy")


@dataclass
class _Listed:
    """A thread whose frames are being read."""

    frames: list[Frame] = field(default_factory=list)
    active: bool | None = None
    holds_gil: bool | None = None
    is_current: bool = False
    source: str = ""


@dataclass
class ThreadDump:
    at: Line
    tool: Tool = "faulthandler"
    signal: str | None = None
    """The deadly signal that made faulthandler print."""
    pid: int | None = None
    parent: int | None = None
    listed: list[_Listed] = field(default_factory=list)
    is_over: bool = False

    @property
    def is_whole(self) -> bool:
        """faulthandler and pystack mark no end, but list the main thread last."""
        return bool(self.listed) and not self.signal and self._thread(self.listed[-1]).is_main

    def add_thread(self, *, active: bool | None = None, holds_gil: bool | None = None, current: bool = False) -> None:
        self.listed.append(_Listed([], active, holds_gil, current))

    def add_frame(self, frame: Frame) -> None:
        if frame.at and (native := _PYSTACK_NATIVE.search(frame.at.text)):
            frame = Frame(native[2], 0, native[1], frame.at)
        thread = self.listed[-1]
        if len(thread.frames) == limits.TRACEBACK_FRAMES:
            del thread.frames[limits.TRACEBACK_FRAMES // 2]
        thread.frames.append(frame)
        thread.source = ""

    def take_text(self, line: Line, text: str) -> bool:
        """Whether a line that is no sentence of python.lark belongs to the dump. Most that do not, end it."""
        if self.tool == "faulthandler":
            self.is_over = bool(text) and not text.startswith(("<", "Garbage-collecting", "..."))
            return not text
        if self.tool == "py-spy":
            self.is_over = bool(text) and not self._take_py_spy_text(line, text)
        elif text.startswith("# Thread "):
            self.add_thread()
        elif self.listed and line.text.startswith("    "):
            self.listed[-1].source = text
        else:
            self.is_over = bool(text)
        return not self.is_over

    def _take_py_spy_text(self, line: Line, text: str) -> bool:
        if text.startswith(("Python v", "Arguments:", "Locals:")) or line.text.startswith(" " * 12):
            return True
        sentence = grammar("stacks").match(text)
        if sentence and sentence.alias == "parent_heading":
            self.parent = int(sentence.fields["pid"])
        elif sentence and sentence.alias == "thread_state":
            state = sentence.fields["state"]
            # A thread that sleeps with the GIL is called merely idle.
            self.add_thread(active=state != "idle", holds_gil=None if state == "idle" else "gil" in state)
        elif sentence and sentence.alias == "frame" and self.listed:
            self.add_frame(frame_of(sentence, line))
        else:
            return False
        return True

    def _thread(self, listed: _Listed) -> Thread:
        frames = reversed(listed.frames) if self.tool in _INNERMOST_FIRST else listed.frames
        return thread_of(frames, active=listed.active, holds_gil=listed.holds_gil)._replace(source=listed.source)

    def events(self) -> list[Event]:
        """None for threads without Python's frames."""
        threads = tuple(map(self._thread, self.listed))
        frames = training_thread(threads).frames
        if self.signal:
            current = next((self._thread(each).frames for each in self.listed if each.is_current), None)
            return [FatalError(at=self.at, signal=self.signal, frames=current or frames)]
        return [Stack(at=self.at, frames=frames, threads=threads, pid=self.pid, parent=self.parent)] if frames else []
