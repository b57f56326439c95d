"""Who printed each line: global rank, local rank, pid, GPU and bus id, joined from whatever the logs show."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from pathlib import PurePath

from postmortem.model.jobs.filenames import worker_folder
from postmortem.model.known import Known, fact
from postmortem.model.logfile import Events
from postmortem.model.rank import Rank
from postmortem.normalise.line import Line
from postmortem.parse.events import (
    Communicator,
    Event,
    FlightRecorderDump,
    Launch,
    LaunchShape,
    Raised,
    RasReport,
    Snapshot,
    Stack,
    StoreBarrierWait,
    WatchdogEvent,
    WorkerExit,
    WorkerStopped,
    WorkerUninterruptible,
    WorldSize,
)  # fmt: skip
from postmortem.parse.frames import is_torchrun
from postmortem.parse.stacks import is_helper, is_loader_worker
from postmortem.parse.vocabulary import DEFAULT_GROUP
from postmortem.util import limits
from postmortem.util.hostlists import short_host

_RANK_IN_PATH = re.compile(r"(?i)(?<![a-z])(?<!local_)(?<!node_)(?<!node-)rank[._-]?(\d{1,6})(?!\d)")
_ABOUT_OTHERS: tuple[type[Event], ...] = (WorkerExit, WorkerStopped, WorkerUninterruptible, Stack, Raised)


class _Unique:
    """A mapping that forgets each key that it was given two values for."""

    def __init__(self) -> None:
        self._values: dict[Hashable, int | None] = {}

    def add(self, key: Hashable, value: int) -> None:
        self._values[key] = value if self._values.get(key, value) == value else None

    def first(self, keys: Iterable[Hashable]) -> int | None:
        return next((value for key in keys if (value := self._values.get(key)) is not None), None)


class Roster:
    """The ranks of one attempt."""

    def __init__(self, events: Events, stated_earlier: Known[int] | None = None) -> None:
        self.ranks: dict[int, Rank] = {}
        self._aliases = _Unique()
        self._of_writers: dict[Hashable, int | None] = {}
        # All that tells who printed an event is in its writer, but for the kinds that name a process themselves.
        own = [event for event in events.all if type(event) not in _ABOUT_OTHERS]
        speakers = {(event.at.file, event.at.writer, event.rank): event for event in own}
        about_others = (event for kind in _ABOUT_OTHERS for event in events.of(kind))
        self.speakers = [*speakers.values(), *about_others]
        """One event of each writer, and all that are about another process."""
        self._files = _ranks_of_files(self.speakers)
        self.torchrun_raised = any(is_torchrun(raised.frames) for raised in events.of(Raised))
        launched = events.has(Launch) or any(exit_.local_rank is not None for exit_ in events.of(WorkerExit))
        self.tasks_are_ranks = not (launched or self.torchrun_raised)
        self.one_node = self._is_one_node(events)
        """A guess. It lets local ranks stand for global ones, but places no rank on a host."""

        self._learn_aliases(events)
        highest = max({*self.ranks, *self._files.values()}, default=0)
        self.world_size = _world_size(events, highest, self.one_node) or stated_earlier or _size_by_ras(events, highest)
        """None unless the logs state it."""
        self._learn_communicators(events.of(Communicator))

    def rank_of(self, event: Event) -> int | None:
        """The global rank that printed an event or, for a launcher's line, that it is about."""
        if type(event) not in _ABOUT_OTHERS:
            rank = self.rank_of_line(event.at)
            return event.rank if rank is None else rank
        if isinstance(event, WorkerExit | WorkerStopped | WorkerUninterruptible):
            return event.rank if event.rank is not None else self._rank_of_worker(event)
        if isinstance(event, Stack) and event.pid and not event.usage:
            rank = self._rank_of_worker(event)
            return self._files.get(event.at.file) if rank is None else rank
        rank = self.rank_of_line(event.at)
        if rank is None and isinstance(event, Raised) and event.local_rank is not None:
            return event.local_rank if self.one_node else None
        return event.rank if rank is None else rank

    def rank_of_watchdog(self, event: WatchdogEvent) -> int | None:
        """The tag of the default group also proves a global rank."""
        if event.at.writer.rank is not None:
            return event.at.writer.rank
        rank, tag = self.rank_of(event), event.tag
        is_default = tag and (tag.guid == DEFAULT_GROUP or tag.number == 0)
        return tag.group_rank if rank is None and tag and is_default else rank

    def rank_of_line(self, line: Line) -> int | None:
        if line.writer.rank is not None:
            return line.writer.rank
        try:
            return self._of_writers[line.file, line.writer]
        except KeyError:
            return self._of_writers.setdefault((line.file, line.writer), self._look_up(line))

    def rank(self, number: int) -> Rank:
        """Adds it if it is new."""
        return self.ranks.get(number) or self.ranks.setdefault(number, Rank(number))

    def _look_up(self, line: Line) -> int | None:
        writer = line.writer
        if (rank := self._aliases.first(_aliases_of(line))) is not None:
            return rank
        if (local := _local_rank(line)) is not None and self.one_node:
            return local
        if writer.task is not None and self.tasks_are_ranks and writer.task < limits.RANKS:
            return writer.task
        return self._files.get(line.file)

    def _rank_of_worker(self, event: WorkerExit | WorkerStopped | WorkerUninterruptible | Stack) -> int | None:
        local = event.local_rank if isinstance(event, WorkerExit) else None
        keys = [("pid", stream_of(event.at), event.pid), ("pid", event.pid), ("local", stream_of(event.at), local)]
        rank = self._aliases.first(keys)
        return local if rank is None and self.one_node else rank

    def stated_host(self, event: Event) -> str | None:
        host = event.host if isinstance(event, WorkerExit) else event.at.writer.host
        return short_host(host) if host and host != "localhost" else None

    def _is_one_node(self, events: Events) -> bool:
        """Whether local ranks may stand for global ones: nothing shows a second node."""
        exits = events.of(WorkerExit)
        if any(None not in (exit_.rank, exit_.local_rank) and exit_.rank != exit_.local_rank for exit_ in exits):
            return False
        pairs = {(event.at.writer.rank, _local_rank(event.at)) for event in self.speakers}
        hosts = {host for event in self.speakers if (host := self.stated_host(event))}
        launchers = {(event.at.file, event.at.writer.task, event.at.logger) for event in events.of(Launch)}
        log_dirs = {worker.folder for file in {e.at.file for e in self.speakers} if (worker := worker_folder(file))}
        return (
            all(None in pair or pair[0] == pair[1] for pair in pairs)
            and max(len(hosts), len({launcher for launcher in launchers if launcher[2]}), len(log_dirs)) <= 1
            and all((shape.nodes or 1) == 1 for shape in events.of(LaunchShape))
        )

    def _learn_aliases(self, events: Events) -> None:
        """Note the other names of each rank, from the lines that show both."""
        for event in self.speakers:
            line = event.at
            rank = line.writer.rank
            if rank is None and line.writer.local_rank is not None and not isinstance(event, WorkerExit):
                rank = event.rank
            if rank is not None:
                process = self.rank(rank)
                process.local_rank = _local_rank(line) if process.local_rank is None else process.local_rank
                self.tasks_are_ranks &= line.writer.task in (None, rank)
                for key in _aliases_of(line):
                    self._aliases.add(key, rank)
        self._learn_pids(events)

    def _learn_pids(self, events: Events) -> None:
        for stack in events.of(Stack):
            rank = self._files.get(stack.at.file) if stack.at.writer.rank is None else stack.at.writer.rank
            if stack.pid and rank is not None and not (is_helper(stack.frames) or is_loader_worker(stack.frames)):
                self._aliases.add(("pid", stack.pid), rank)
        for exit_ in events.of(WorkerExit):
            if exit_.rank is not None:
                process = self.rank(exit_.rank)
                process.pid, process.local_rank = exit_.pid or None, exit_.local_rank
                self._place(process, exit_)
                if exit_.local_rank is not None:
                    self._aliases.add(("local", stream_of(exit_.at), exit_.local_rank), exit_.rank)

    def _place(self, process: Rank, event: Event) -> None:
        """Take a rank's host from a line that states both, and note its pid as another name for it."""
        if host := self.stated_host(event):
            process.host = Known(host, "stated", event.at)
        if pid := process.pid:
            for key in (("pid", pid), ("pid", fact(process.host), pid), ("pid", stream_of(event.at), pid)):
                self._aliases.add(key, process.number)

    def _learn_communicators(self, communicators: list[Communicator]) -> None:
        """Only in the communicator that spans the world is a rank the global one."""
        world = fact(self.world_size)
        for communicator in communicators:
            if communicator.size == world and communicator.group_rank < communicator.size:
                process = self.rank(communicator.group_rank)
                process.pid = communicator.at.writer.pid or process.pid
                process.gpu = communicator.cuda_device if communicator.nvml_device is None else communicator.nvml_device
                process.bus_id = communicator.bus_id
                self._place(process, communicator)


def stream_of(line: Line) -> Hashable:
    """The stream of one launcher, unless several wrote to one file without labels."""
    worker = worker_folder(line.file)
    return (worker.folder if worker else line.file), line.writer.task, line.writer.tag


def _local_rank(line: Line) -> int | None:
    if line.writer.local_rank is None and (worker := worker_folder(line.file)):
        return worker.local_rank
    return line.writer.local_rank


def _aliases_of(line: Line) -> Iterator[Hashable]:
    writer = line.writer
    if writer.pid:
        yield "pid", writer.host, writer.pid
        yield ("pid", writer.pid) if writer.host is None else ("pid", short_host(writer.host), writer.pid)
    if (local := _local_rank(line)) is not None:
        yield ("local", stream_of(line), local) if writer.host is None else ("local", writer.host, local)


def _ranks_of_files(events: list[Event]) -> dict[str, int]:
    """The files of one rank each: named so, or numbered like siblings whose lines show their number to be a rank."""
    writers: dict[str, set[int]] = defaultdict(set)
    for event in events:
        stated = event.at.writer.rank if event.at.writer.rank is not None else event.rank
        writers[event.at.file].update(() if stated is None else (stated,))
    ranks = {}
    siblings: dict[tuple[str, int], dict[str, int]] = defaultdict(dict)
    for file, seen in writers.items():
        tail = "/".join(PurePath(file).parts[-2:])
        if (named := _RANK_IN_PATH.findall(tail)) and seen <= {int(named[-1])}:
            ranks[file] = int(named[-1])
        elif "attempt_" not in file:
            for position, digits in enumerate(re.findall(r"\d+", tail)):
                siblings[re.sub(r"\d+", "#", tail), position][file] = int(digits[:12])
    for numbers in siblings.values():
        telling = [file for file in numbers if writers[file]]
        agree = all(writers[file] == {numbers[file]} for file in telling) and max(numbers.values()) < limits.RANKS
        if agree and len({numbers[file] for file in telling}) > 1:
            ranks |= numbers
    return ranks


def _world_size(events: Events, highest_rank: int, one_node: bool) -> Known[int] | None:
    shapes = events.of(LaunchShape)
    per_node = next((shape.per_node for shape in shapes if shape.per_node), 0)
    per_node = per_node or _seen_per_node(events, highest_rank, shapes)
    nodes = next((shape.nodes for shape in shapes if shape.nodes), 1 if one_node else 0)
    statements: list[WorldSize | StoreBarrierWait] = [*events.of(WorldSize), *events.of(StoreBarrierWait)]
    stated = Counter(event.size for event in statements if event.size > highest_rank)
    dumped = [dump.groups for dump in events.of(FlightRecorderDump)]
    groups = [len(each[DEFAULT_GROUP][1]) for each in dumped if DEFAULT_GROUP in each]
    groups = groups or [max(ranks) + 1 for each in dumped for _, ranks in each.values()]
    groups += filter(None, (node.world_size for node in events.of(Snapshot)))
    largest_group = max([*groups, *(communicator.size for communicator in events.of(Communicator))], default=0)
    said = stated.most_common(1)[0][0] if stated else None
    size = max(largest_group, said or min(per_node * nodes, limits.RANKS))
    return Known(size, "stated" if size == said else "derived") if size > highest_rank else None


def _size_by_ras(events: Events, highest_rank: int) -> Known[int] | None:
    """The last resort, since on a shared node another job may have answered."""
    sizes = {report.size for report in events.of(RasReport) if report.size}
    return Known(max(sizes), "derived") if len(sizes) == 1 and max(sizes) > highest_rank else None


def _seen_per_node(events: Events, highest_rank: int, shapes: list[LaunchShape]) -> int:
    """A launcher's summary shows where a node's ranks start, which gives their number if the job has two nodes."""
    starts = {e.rank - e.local_rank for e in events.of(WorkerExit) if e.rank is not None and e.local_rank is not None}
    two_nodes = any(shape.nodes == 2 for shape in shapes)
    return max(starts) if two_nodes and starts and highest_rank < 2 * max(starts) else 0
