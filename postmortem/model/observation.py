"""Where one process stood, what held it there, and whether it moved between samples."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from postmortem.normalise.line import Line
from postmortem.parse.frames import Frame, distributed_call, own_frame
from postmortem.parse.holds import WAITS, Hold, hold_in_frames, hold_in_kernel
from postmortem.parse.stacks import Thread, Usage, place_of, training_thread

_BUSY = 0.15
"""The share of one core from which on a thread is at work. Polling takes less."""
_MUCH_IO = 1 << 16
"""Bytes. A loop that only polls, or prints that it still waits, moves fewer."""
_FEW_WAKEUPS = 2
"""A signal wakes a sleeping thread, too."""
_BY_OTHERS = {Hold.DATALOADER, Hold.COMPILER, Hold.SUBPROCESS, Hold.QUEUE, Hold.LOCK}
"""In these a thread may wait for work that its other threads or its children do."""


class Sample(NamedTuple):
    threads: Sequence[Thread]
    usage: Usage | None = None


@dataclass(slots=True, eq=False)
class Observation:
    at: Line
    frames: tuple[Frame, ...] = ()
    hold: Hold | None = None
    """None where the stack does not show it."""
    active: bool | None = None
    holds_gil: bool = False
    usage: Usage | None = None
    """The last."""
    samples: int = 1
    seconds: float | None = None
    """From the first sample to the last."""
    moved: bool | None = None
    """None after a single sample."""
    got_through: bool = False
    """Whether it was seen in a collective, and moved."""
    interrupted: bool = False
    """Whether the stack is the traceback of a Ctrl-C."""

    rank: int | None = None
    rank_guessed: bool = False
    pid: int | None = None
    groups: int | None = None
    """How many process groups it has, if all are Gloo's."""
    gpu_utilization: int | None = None
    workers: Sequence["Observation"] = ()
    """Those of its DataLoader."""

    @property
    def site(self) -> Frame | None:
        return own_frame(self.frames)

    @property
    def call(self) -> str | None:
        return distributed_call(self.frames)

    @property
    def place(self) -> tuple[tuple[str, int], ...]:
        return place_of(self.frames)

    @property
    def worker(self) -> "Observation | None":
        """The one that it waits for: the others have handed in their batches, and wait to be given more."""
        fetching = [worker for worker in self.workers if not worker.wants_work]
        return min(fetching, key=lambda worker: bool(worker.moved), default=None)

    @property
    def wants_work(self) -> bool:
        return self.hold is Hold.QUEUE and not any(frame.function == "fetch" for frame in self.frames)


def observe(
    at: Line, samples: Sequence[Sample], *, answered: bool | None = None, groups: int | None = None
) -> Observation:
    """`answered`: whether a thread of the process could get the GIL when asked to."""
    threads = [training_thread(sample.threads) for sample in samples if sample.threads] or [Thread(())]
    # Read without a pause, a stack that is just changing can come out as a torn piece.
    whole = [each for each in threads if each.is_main] or threads
    thread = next((each for each in reversed(whole) if each.native is not None), whole[-1])
    usages = [sample.usage for sample in samples if sample.usage]
    growth = _Growth.of(usages) if thread.is_main or not thread.frames else None
    seen = Observation(at, thread.frames, hold_in_frames(thread), thread.active, all(t.holds_gil for t in threads))
    seen.samples, seen.groups = len(samples), groups
    if usages:
        seen.usage, seen.seconds = usages[-1], usages[-1].time - usages[0].time
    if growth:
        seen.active = growth.cpu > _BUSY
    _refine_hold(seen, thread, growth, answered=answered)
    if (holder := _gil_holder(samples)) and (seen.hold is Hold.GIL or answered is False or holder.active is False):
        seen.hold, seen.frames = Hold.GIL, holder.frames
    seen.hold = _frozen(usages) or seen.hold
    if len(samples) > 1 and (growth or len(threads) > 1 or seen.hold is Hold.STOPPED):
        seen.moved = len({place_of(each.frames) for each in threads}) > 1 or bool(growth and growth.shows_work(seen))
        seen.got_through = seen.moved and any(hold_in_frames(each) is Hold.COLLECTIVE for each in whole)
    return seen


class _Growth(NamedTuple):
    """Of the counters, from the first sample to the last. CPU time is a share of one core."""

    last: Usage
    cpu: float
    others_cpu: float
    read: int
    written: int
    others_io: int
    wakeups: int

    @classmethod
    def of(cls, usages: Sequence[Usage]) -> "_Growth | None":
        if not usages or (seconds := usages[-1].time - usages[0].time) <= 0:
            return None
        a, b = usages[0], usages[-1]
        cpu = (b.cpu - a.cpu) / seconds, (b.others_cpu - a.others_cpu) / seconds
        return cls(b, *cpu, b.read - a.read, b.written - a.written, b.others_io - a.others_io, b.wakeups - a.wakeups)

    def shows_work(self, seen: Observation) -> bool:
        """CPU time alone does not, since a rank that waits for its GPU spins."""
        woke = self.wakeups > _FEW_WAKEUPS and "futex" in self.last.wchan
        if seen.hold in WAITS:
            return self.written > 0 or (woke and seen.hold is not Hold.GPU)
        others_work = self.others_cpu > _BUSY or self.others_io > _MUCH_IO
        return self.read + self.written > _MUCH_IO or (seen.hold in _BY_OTHERS and (others_work or self.cpu > _BUSY))


def _refine_hold(seen: Observation, thread: Thread, growth: _Growth | None, *, answered: bool | None) -> None:
    """By what the kernel and the GIL add to the frames."""
    if seen.hold is Hold.COMPUTING and not seen.active:
        seen.hold = None
    if seen.hold is None and growth and not seen.active:
        seen.hold = hold_in_kernel(growth.last, naps=growth.wakeups > _FEW_WAKEUPS)
    # Under NCCL, a thread that spins and never lets go of the GIL may be in the launch of a kernel.
    may_launch = seen.hold is None and thread.native is None and not seen.groups and not answered
    is_on_host = seen.hold not in WAITS and not may_launch
    if seen.holds_gil and is_on_host and (answered is False or seen.active is False):
        seen.hold = Hold.GIL
    elif seen.holds_gil and is_on_host and seen.hold is None:
        seen.hold = Hold.COMPUTING


def _gil_holder(samples: Sequence[Sample]) -> Thread | None:
    """Another thread than the training one, if it had the GIL at one place in all samples."""
    holders = [next((each for each in sample.threads if each.holds_gil), None) for sample in samples]
    is_steady = all(holders) and len({holder.places for holder in holders if holder}) == 1
    return holders[-1] if is_steady and holders[-1] is not training_thread(samples[-1].threads) else None


def _frozen(usages: Sequence[Usage]) -> Hold | None:
    states = {usage.state.upper() for usage in usages}
    return Hold.STOPPED if states == {"T"} else Hold.UNINTERRUPTIBLE if states == {"D"} else None
