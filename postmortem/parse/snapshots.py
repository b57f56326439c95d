"""The file that `postmortem snapshot` writes for each node, and py-spy's JSON, whose threads it holds.

It holds what was seen and no judgement, so a later release with better rules can still read it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from postmortem.normalise.decode import one_line
from postmortem.normalise.line import Line, Writer
from postmortem.parse.events import Event, Gap, Gpu, Rank, Snapshot, Stack
from postmortem.parse.frames import Frame, outline
from postmortem.parse.stacks import Thread, Usage, thread_of, training_thread
from postmortem.util import limits
from postmortem.util.errors import PostmortemError

VERSION = 1


class _Model(BaseModel):
    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)


class SpyFrame(_Model):
    name: str
    filename: str
    line: int = 0


class SpyThread(_Model):
    """The fields of py-spy's that are read. Local variables are not among them."""

    pid: int | None = None
    active: bool | None = None
    owns_gil: bool | None = None
    frames: list[SpyFrame]
    """The innermost first."""


class Sample(_Model):
    usage: Usage
    threads: list[SpyThread] | None = None
    """None if they stand as in the sample before."""


class Process(_Model):
    pid: int
    rank: Rank | None = None
    rank_guessed: bool = False
    local_rank: Rank | None = None
    parent: int | None = None
    """For a DataLoader's worker, the pid of its rank."""
    groups: int | None = None
    """How many process groups it has, if all are Gloo's."""
    answered: bool | None = None
    """Whether the thread that `watch` adds could get the GIL."""
    gpu: Gpu | None = None
    samples: list[Sample] = []


class NodeSnapshot(_Model):
    postmortem_snapshot: int = VERSION
    host: str
    job: str | None = None
    taken: Annotated[float, Field(ge=0, lt=1e10)]
    """When it began, in seconds since the epoch."""
    silent_hosts: list[str] = []
    """The other nodes that were asked from this one, and did not answer."""
    world_size: Rank | None = None
    gone: list[Rank] = []
    """The ranks that its launcher started on this node, and that have no process."""
    processes: list[Process] = []
    gpus: list[dict[str, str]] = []
    """nvidia-smi's words, for a person to read."""
    gaps: list[Gap] = []


def read_py_spy(name: str, data: bytes) -> list[Event]:
    threads = TypeAdapter(list[SpyThread]).validate_json(data)
    line = Line(name, None, 0, "", "", Writer())
    return [_stack(line, threads, first.pid, f"process {first.pid}") for first in threads[:1]]


def read_snapshot(name: str, data: bytes) -> list[Event]:
    if (version := re.search(rb"\d{1,9}", data[:100])) and int(version[0]) > VERSION:
        raise PostmortemError(f"a snapshot of version {int(version[0])}, which needs a newer postmortem")
    node = NodeSnapshot.model_validate_json(data)
    if any(len(process.samples) > limits.SAMPLES for process in node.processes):
        raise PostmortemError(f"a snapshot with more than {limits.SAMPLES} samples of one process")
    host, order = one_line(node.host), count(1)
    said = f"snapshot of {host}"
    whole = Snapshot(
        at=Line(name, None, 0, said, said, Writer()),
        host=host,
        job=node.job if node.job and node.job.isdecimal() else None,
        taken=node.taken,
        silent_hosts=tuple(map(one_line, node.silent_hosts)),
        world_size=node.world_size,
        gone=tuple(node.gone),
        gaps=tuple(Gap(one_line(gap.what), one_line(gap.reason), one_line(gap.remedy), gap.rank) for gap in node.gaps),
    )
    return [whole, *(stack for process in node.processes for stack in _samples(name, host, process, order))]


def _samples(name: str, host: str, process: Process, order: Iterator[int]) -> Iterator[Stack]:
    line = Line(name, None, 0, "", "", Writer(process.rank, process.local_rank, host=host, pid=process.pid))
    who = f"process {process.pid}" if process.rank is None else f"rank {process.rank}, pid {process.pid}"
    who = f"worker {process.pid} of a DataLoader" if process.parent else who
    stack = _stack(line, [], process.pid, who)
    for sample in process.samples:
        if sample.threads is not None:
            stack = _stack(replace(line, order=next(order)), sample.threads, process.pid, who)
        usage = sample.usage
        yield replace(
            stack,
            usage=usage._replace(wchan=one_line(usage.wchan), file=usage.file and one_line(usage.file)),
            parent=process.parent,
            rank_guessed=process.rank_guessed,
            groups=process.groups,
            answered=process.answered,
            gpu=process.gpu and process.gpu._replace(bus_id=one_line(process.gpu.bus_id)),
        )


def _stack(line: Line, listed: list[SpyThread], pid: int | None, who: str) -> Stack:
    """JSON has no lines to cite, so a citation spells out the stack."""
    threads = tuple(map(thread_from, listed))
    frames = training_thread(threads).frames
    words = f"{who}: {outline(frames) or 'no stack'}"
    return Stack(at=replace(line, quote=words, text=words), frames=frames, threads=threads, pid=pid)


def thread_from(listed: SpyThread) -> Thread:
    kept, half = list(listed.frames), limits.TRACEBACK_FRAMES // 2
    del kept[half:-half]
    frames = (Frame(one_line(frame.filename), frame.line, one_line(frame.name)) for frame in reversed(kept))
    return thread_of(frames, active=listed.active, holds_gil=listed.owns_gil)
