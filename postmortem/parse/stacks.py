"""One look at a process: its threads' stacks, and what the kernel says of it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

from postmortem.parse.frames import Frame, is_installed, own_frame

_NATIVE = re.compile(r"\.(?:so[\d.]*|c|cc|cpp|cu|h|hpp|rs|S)$")
_HELPER = re.compile(
    r"multiprocessing/(?:resource_tracker|forkserver)\.py$|_inductor/compile_worker/|wandb/(?:__main__|sdk/service)"
    r"|torch/distributed/(?:run|launcher/api)\.py$|(?:deepspeed/launcher|accelerate/commands)/"
)
_WATCH = ("sitecustomize.py", "_quietly")
_POLLING = re.compile(
    r"(?:^|/)(?:dataloader|threading|queue|selectors|subprocess|file_baton)\.py$"
    r"|(?:^|/)(?:multiprocess(?:ing)?|filelock|concurrent/futures)/"
)


class Thread(NamedTuple):
    frames: tuple[Frame, ...]
    """Python's, from the outermost to the innermost."""
    native: tuple[str, ...] | None = None
    """The C and C++ frames inside the innermost of those, each with its library. None if they were not taken."""
    active: bool | None = None
    """Whether the operating system was running it. A rank that waits for its GPU spins, and so is active."""
    holds_gil: bool | None = None
    source: str = ""
    """The code on its innermost line, where the tool prints that."""

    @property
    def is_main(self) -> bool:
        return bool(self.frames) and (self.frames[0].function == "<module>" or "runpy" in self.frames[0].path)

    @property
    def is_ours(self) -> bool:
        """Whether it is the thread that `watch` adds to a rank."""
        return bool(self.frames) and (self.frames[0].file_name, self.frames[0].function) == _WATCH

    @property
    def places(self) -> tuple[tuple[str, int], ...]:
        return tuple((frame.path, frame.number) for frame in self.frames)


class Usage(NamedTuple):
    """From /proc. The counters are the main thread's since its start."""

    time: float
    """Seconds since the epoch."""
    state: str = ""
    wchan: str = ""
    """The kernel function in which it sleeps."""
    file: str | None = None
    """What the system call in which it sleeps reads, writes or locks."""
    cpu: float = 0
    read: int = 0
    written: int = 0
    wakeups: int = 0
    others_cpu: float = 0
    """This and the next are of its other threads and its descendants."""
    others_io: int = 0


def place_of(frames: Sequence[Frame]) -> tuple[tuple[str, int], ...]:
    """Equal for two stacks that have got equally far. A library that waits goes round in a loop of its own."""
    outer = dropwhile(lambda frame: frame.is_library and _POLLING.search(frame.path), reversed(frames))
    return tuple((frame.file_name, frame.number) for frame in outer)


def thread_of(frames: Iterable[Frame], *, active: bool | None = None, holds_gil: bool | None = None) -> Thread:
    """From frames of both kinds, the outermost first."""
    python: list[Frame] = []
    native: list[str] | None = None
    for frame in frames:
        if _NATIVE.search(frame.path) or not (frame.number or frame.path.endswith((".py", ">"))):
            native = [*(native or ()), f"{frame.function} ({frame.file_name})"]
        else:
            # py-spy puts a method's class before its name, and shortens a path to its package.
            function = frame.function.rpartition(".")[2]
            python.append(replace(frame, function=function, installed=is_installed(frame.path)))
            native = None if native is None else []
    return Thread(tuple(python), None if native is None else tuple(native), active, holds_gil)


def training_thread(threads: Sequence[Thread]) -> Thread:
    """The main thread, unless it only serves, as Ray's does. A backward pass goes on in a thread of autograd's."""

    def importance(thread: Thread) -> tuple[bool, bool, bool, int]:
        has_own, has_torch = bool(own_frame(thread.frames)), any("torch/" in each.path for each in thread.frames)
        return thread.is_main and (has_own or has_torch), has_own, has_torch, len(thread.frames)

    threads = [thread for thread in threads if not thread.is_ours]
    chosen = max(threads, key=importance, default=Thread(()))
    if chosen.frames and chosen.frames[-1].function in ("backward", "_engine_run_backward"):
        for other in threads:
            if other.frames and not other.is_main and other.frames[0].file_name != "threading.py":
                return other._replace(frames=chosen.frames + other.frames)
    return chosen


def is_loader_worker(frames: Sequence[Frame]) -> bool:
    return any(frame.function == "_worker_loop" and "utils/data/" in frame.path for frame in frames)


def without_inherited(frames: tuple[Frame, ...]) -> tuple[Frame, ...]:
    """A forked worker's stack begins with that of its rank."""
    return frames[next((n for n, frame in enumerate(frames) if frame.function == "_worker_loop"), 0) :]


def is_helper(frames: Sequence[Frame]) -> bool:
    """Whether a stack is that of a launcher or of another process that is no rank."""
    is_spawning = any(frame.function == "join" and frame.path.endswith("multiprocessing/spawn.py") for frame in frames)
    return is_spawning or any(_HELPER.search(frame.path) for frame in frames)
