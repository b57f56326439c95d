"""Sample a process several times: /proc, and its stacks by py-spy or else by faulthandler."""

import os
import re
import shutil
import sysconfig
import time
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from postmortem.live.armed import Armed, ask, stacks_by_signal
from postmortem.live.deadlines import Pending, Unavailable, output_of
from postmortem.live.proc import Process, Tree
from postmortem.parse.holds import Hold, hold_in_frames
from postmortem.parse.snapshots import Sample, SpyFrame, SpyThread, thread_from
from postmortem.parse.stacks import Thread, place_of, training_thread

_ROUNDS, _PAUSE = 5, 0.7
_QUICK, _NATIVE = 5, 20
"""Seconds. For native frames py-spy must read the symbols of PyTorch's libraries."""
_TRIES = 3
"""Without pausing a process, py-spy now and then reads a stack that is just changing."""
_FRAME = re.compile(r'File "(.*)", line (\d+) in (.*)')
_PTRACE = (
    "It needs the right to trace: run it with sudo, add the capability SYS_PTRACE to the container, or have "
    "kernel.yama.ptrace_scope set to 0. A job that was started with `postmortem watch --` needs none of these."
)


@dataclass(eq=False)
class Target:
    process: Process
    armed: Armed | None
    parent: "Target | None" = None
    """If this is a DataLoader's worker, its rank."""
    samples: list[Sample] = field(default_factory=list)
    answered: bool | None = None
    refusal: Unavailable | None = None
    """Why py-spy cannot be used on it."""
    trouble: Unavailable | None = None
    """Why it has no stack."""
    native_trouble: Unavailable | None = None
    """Why it has no native frames, if its Python frames left a need for them."""

    @property
    def threads(self) -> list[Thread]:
        """The thread that trains, in each sample."""
        return [training_thread([*map(thread_from, each.threads)]) for each in self.samples if each.threads]

    @property
    def stood_still(self) -> bool:
        return len({place_of(thread.frames) for thread in self.threads}) <= 1

    @property
    def hold(self) -> Hold | None:
        return next(map(hold_in_frames, self.threads[-1:]), None)


def sample(ranks: Sequence[Target]) -> list[Target]:
    """Sample the ranks, and the workers of ranks that wait for their DataLoader. Returns all that were sampled."""
    targets = list(ranks)
    for round_ in range(_ROUNDS):
        time.sleep(_PAUSE if round_ else 0)
        tree = Tree()
        live = [each for each in targets if each.process.is_alive]
        for target, pending in [(each, _start_sample(each, tree)) for each in live]:
            if isinstance(result := pending.result(), Unavailable):
                target.trouble = result
            else:
                target.samples.append(result)
        waiting = [each for each in ranks if each.hold is Hold.DATALOADER] if round_ <= 1 else []
        targets += (worker for rank in waiting for worker in _workers(rank, tree, targets))
    _add_native_frames(targets)
    return targets


def _workers(rank: Target, tree: Tree, known: list[Target]) -> list[Target]:
    """The rank's DataLoader workers. Older releases do not name them, but a forked one has its rank's command line."""
    command, taken = rank.process.read("cmdline"), {each.process for each in known}
    children = (child for child in tree.descendants(rank.process) if child not in taken)
    forked = (child for child in children if child.name == "pt_data_worker" or child.read("cmdline") == command)
    return [Target(child, rank.armed, rank, refusal=rank.refusal) for child in forked]


def _start_sample(target: Target, tree: Tree) -> Pending[Sample]:
    def take() -> Sample:
        usage = target.process.usage(tree.descendants(target.process))
        try:
            return Sample(usage=usage, threads=_stacks(target))
        except Unavailable as trouble:
            target.trouble = trouble
            return Sample(usage=usage, threads=[])

    return Pending(take, _TRIES * _QUICK)


def _stacks(target: Target) -> list[SpyThread]:
    own_words = _ask_for_stacks(target)
    for tries_left in reversed(range(0 if target.refusal else _TRIES)):
        try:
            return _py_spy(target.process, "--nonblocking", _QUICK)
        except Unavailable as error:
            if error.remedy or "did not answer" in error.reason or not tries_left:
                target.refusal = error
                break
    assert target.refusal
    if target.armed and not own_words:
        with suppress(Unavailable, OSError):
            own_words = stacks_by_signal(target.process, target.armed)
    if not own_words:
        raise target.refusal
    return _from_faulthandler(own_words, holds_gil=target.answered is False)


def _ask_for_stacks(target: Target) -> str:
    """The stacks from the rank's own thread, or an empty string.

    An answer also shows that the GIL is free. A rank that did not answer is not asked again.
    """
    if not target.armed or target.parent or target.answered is False:
        return ""
    try:
        target.answered, words = True, ask(target.armed, "stacks", 2)[1]
    except OSError:
        target.answered, words = False, b""
    return words.decode(errors="replace")


def _py_spy(process: Process, mode: str, seconds: float) -> list[SpyThread]:
    folders = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    if not (program := shutil.which("py-spy", path=folders)):
        raise Unavailable("there is no py-spy", "Install it: `pip install py-spy`.")
    try:
        text = output_of([program, "dump", "--json", mode, "--pid", str(process.pid)], seconds)
    except Unavailable as error:
        if re.search("(?i)permission denied|not permitted", error.reason):
            raise Unavailable("py-spy may not attach", _PTRACE) from None
        raise
    return TypeAdapter(list[SpyThread]).validate_json(text)


def _from_faulthandler(text: str, *, holds_gil: bool) -> list[SpyThread]:
    """The threads in faulthandler's output.

    It does not say which thread holds the GIL. If the process runs only one thread of its own, it must be that one.
    """
    blocks = (block for block in text.split("(most recent call first)")[1:] if "/hook/sitecustomize.py" not in block)
    stacks = [[SpyFrame(name=f[2], filename=f[0], line=int(f[1])) for f in _FRAME.findall(block)] for block in blocks]
    running = [frames for frames in stacks if frames and not frames[0].filename.endswith("/threading.py")]
    owner = running[0] if holds_gil and len(running) == 1 else None
    return [SpyThread(frames=frames, owns_gil=frames is owner or None) for frames in stacks]


def _add_native_frames(targets: list[Target]) -> None:
    """Add native frames to unclear stacks, for one process of each set that is at the same line.

    This pauses the process, and would block on one in state D.
    """
    if all(each.armed and each.samples and each.samples[-1].usage.state == "R" for each in targets):
        return  # they may all be at work, and their Flight Recorders will show whether they are
    chosen: dict[Hashable, Target] = {}
    for target in targets:
        is_unclear = target.threads and target.stood_still and target.hold in (None, Hold.BACKWARD)
        if is_unclear and not target.refusal and (usage := target.samples[-1].usage).state in "RS":
            chosen.setdefault((target.threads[-1].places, usage.state, usage.wchan), target)
    started = [(each, _start_native(each.process)) for each in chosen.values()]
    for target, pending in started:
        if isinstance(threads := pending.result(), Unavailable):
            target.native_trouble = threads
        else:
            target.samples[-1].threads = threads


def _start_native(process: Process) -> Pending[list[SpyThread]]:
    return Pending(lambda: _py_spy(process, "--native", _NATIVE), _NATIVE + 1)
