"""Who ran where: global rank, local rank, host, pid, GPU and bus id, joined from whatever the logs show."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePath

from postmortem.model.jobs.filenames import seat_in_log_dir
from postmortem.model.logfile import Events
from postmortem.normalise.line import Line
from postmortem.parse.events import (
    Communicator,
    Event,
    Launch,
    LaunchShape,
    Raised,
    Recording,
    Stack,
    WatchdogEvent,
    WorkerExit,
    WorkerStopped,
    WorldSize,
)  # fmt: skip
from postmortem.parse.frames import is_torchrun
from postmortem.util import limits

_RANK_IN_PATH = re.compile(r"(?i)(?<![a-z])(?<!local_)(?<!node_)(?<!node-)rank[._-]?(\d{1,6})(?!\d)")
_ABOUT_OTHERS: tuple[type[Event], ...] = (WorkerExit, WorkerStopped, Stack, Raised)


@dataclass
class Process:
    rank: int
    host: str | None = None
    pid: int | None = None
    local_rank: int | None = None
    gpu: int | None = None
    bus_id: str | None = None


def short_host(host: str) -> str:
    """NCCL cuts a host's name at its first dot, and torchrun does not."""
    return host if host[:1].isdigit() and host.count(".") == 3 else host.partition(".")[0]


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

    def __init__(self, events: Events, stated_earlier: int | None = None) -> None:
        self.processes: dict[int, Process] = {}
        self._seats = _Unique()
        self._ranks: dict[Hashable, int | None] = {}
        # All that tells who printed an event is in its writer, but for the kinds that name a process themselves.
        own = (event for event in events.all if type(event) not in _ABOUT_OTHERS)
        speakers = {(event.at.file, event.at.writer, event.rank): event for event in own}
        about_others = (event for kind in _ABOUT_OTHERS for event in events.of(kind))
        self._speakers = [*speakers.values(), *about_others]
        self._files = _ranks_of_files(self._speakers)
        self.torchrun_raised = any(is_torchrun(raised.frames) for raised in events.of(Raised))
        launched = events.has(Launch) or any(exit_.local_rank is not None for exit_ in events.of(WorkerExit))
        self.tasks_are_ranks = not (launched or self.torchrun_raised)
        self.one_node = self._is_one_node(events)

        self._learn_seats(events)
        known = {*self.processes, *self._files.values()}
        self.world_size = _world_size(events, max(known, default=0), self.one_node) or stated_earlier
        """None unless the logs state it."""
        self._learn_communicators(events.of(Communicator))
        self._learn_hosts()

    def rank_of(self, event: Event) -> int | None:
        """The global rank that printed an event or, for a launcher's line, that it is about."""
        if type(event) not in _ABOUT_OTHERS:
            rank = self.rank_of_line(event.at)
            return event.rank if rank is None else rank
        if isinstance(event, WorkerExit | WorkerStopped | Stack) and (event.pid or not isinstance(event, Stack)):
            return event.rank if event.rank is not None else self._rank_of_worker(event)
        rank = self.rank_of_line(event.at)
        if rank is None and isinstance(event, Raised) and event.local_rank is not None:
            return event.local_rank if self.one_node else None
        return event.rank if rank is None else rank

    def rank_of_line(self, line: Line) -> int | None:
        if line.writer.rank is not None:
            return line.writer.rank
        try:
            return self._ranks[line.file, line.writer]
        except KeyError:
            return self._ranks.setdefault((line.file, line.writer), self._look_up(line))

    def host_of(self, event: Event) -> str | None:
        rank = self.rank_of(event)
        known = self.processes[rank].host if rank in self.processes else None
        return known or self._own_host(event) or self._node_hosts.get(_node(event.at))

    def hosts(self) -> dict[str, set[int]]:
        ranks = defaultdict(set)
        for process in self.processes.values():
            if process.host:
                ranks[process.host].add(process.rank)
        return ranks

    def _process(self, rank: int) -> Process:
        return self.processes.get(rank) or self.processes.setdefault(rank, Process(rank))

    def _look_up(self, line: Line) -> int | None:
        writer = line.writer
        if (rank := self._seats.first(_seat_keys(line))) is not None:
            return rank
        if (local := _local_rank(line)) is not None and self.one_node:
            return local
        if writer.task is not None and self.tasks_are_ranks and writer.task < limits.RANKS:
            return writer.task
        return self._files.get(line.file)

    def _rank_of_worker(self, event: WorkerExit | WorkerStopped | Stack) -> int | None:
        local = event.local_rank if isinstance(event, WorkerExit) else None
        keys = [("pid", _node(event.at), event.pid), ("pid", event.pid), ("local", _node(event.at), local)]
        rank = self._seats.first(keys)
        return local if rank is None and self.one_node else rank

    def _own_host(self, event: Event) -> str | None:
        host = event.host if isinstance(event, WorkerExit) else event.at.writer.host
        return short_host(host) if host and host != "localhost" else None

    def _is_one_node(self, events: Events) -> bool:
        """Whether local ranks may stand for global ones: nothing shows a second node."""
        exits = events.of(WorkerExit)
        pairs = {(e.rank, e.local_rank) for e in exits} | {
            (e.at.writer.rank, _local_rank(e.at)) for e in self._speakers
        }
        hosts = {host for event in self._speakers if (host := self._own_host(event))}
        launchers = {(event.at.file, event.at.writer.task, event.at.logger) for event in events.of(Launch)}
        log_dirs = {seat.folder for file in {e.at.file for e in self._speakers} if (seat := seat_in_log_dir(file))}
        return (
            all(None in pair or pair[0] == pair[1] for pair in pairs)
            and max(len(hosts), len({launcher for launcher in launchers if launcher[2]}), len(log_dirs)) <= 1
            and all((shape.nodes or 1) == 1 for shape in events.of(LaunchShape))
        )

    def _learn_seats(self, events: Events) -> None:
        """Note the other names of each rank, from the lines that show both."""
        for event in self._speakers:
            line = event.at
            rank = line.writer.rank
            if rank is None and line.writer.local_rank is not None and not isinstance(event, WorkerExit):
                rank = event.rank
            if rank is not None:
                process = self._process(rank)
                process.local_rank = _local_rank(line) if process.local_rank is None else process.local_rank
                self.tasks_are_ranks &= line.writer.task in (None, rank)
                for key in _seat_keys(line):
                    self._seats.add(key, rank)
        for exit_ in events.of(WorkerExit):
            if exit_.rank is not None:
                process = self._process(exit_.rank)
                process.host, process.pid, process.local_rank = (
                    self._own_host(exit_),
                    exit_.pid or None,
                    exit_.local_rank,
                )
                self._add_pid(process, exit_.at)
                if exit_.local_rank is not None:
                    self._seats.add(("local", _node(exit_.at), exit_.local_rank), exit_.rank)

    def _add_pid(self, process: Process, line: Line) -> None:
        if process.pid:
            for key in (("pid", process.pid), ("pid", process.host, process.pid), ("pid", _node(line), process.pid)):
                self._seats.add(key, process.rank)

    def _learn_communicators(self, communicators: list[Communicator]) -> None:
        """Only in the communicator that spans the world is a rank the global one."""
        for communicator in communicators:
            line = communicator.at
            if communicator.size == self.world_size and communicator.group_rank < communicator.size:
                process = self._process(communicator.group_rank)
                process.host, process.pid = self._own_host(communicator) or process.host, line.writer.pid or process.pid
                process.gpu = communicator.cuda_device if communicator.nvml_device is None else communicator.nvml_device
                process.bus_id = communicator.bus_id
                self._add_pid(process, line)

    def _learn_hosts(self) -> None:
        """All that one launcher's stream holds comes from one host, if that stream names just one."""
        members: dict[Hashable, set[int]] = defaultdict(set)
        for event in self._speakers:
            if (rank := self.rank_of(event)) is not None:
                process = self._process(rank)
                process.host = process.host or self._own_host(event)
                members[_node(event.at)].add(rank)
        names = {node: {host for r in ranks if (host := self.processes[r].host)} for node, ranks in members.items()}
        self._node_hosts = {
            node: min(hosts) for node, hosts in names.items() if len(hosts) == 1 and self._fits_a_host(members[node])
        }
        for node, host in self._node_hosts.items():
            for rank in members[node]:
                self.processes[rank].host = host
        # torchrun numbers a node's ranks without gaps, so a rank's local rank places all those below it.
        for process in list(self.processes.values()):
            for local in range(min(process.local_rank or 0, process.rank) if process.host else 0):
                below = process.rank - (process.local_rank or 0) + local
                if below in self.processes:
                    self.processes[below].host = self.processes[below].host or process.host

    def _fits_a_host(self, ranks: set[int]) -> bool:
        return self.one_node or (
            max(ranks) // 8 == min(ranks) // 8
            and len({p.rank - p.local_rank for rank in ranks if (p := self.processes[rank]).local_rank is not None})
            <= 1
        )


def _node(line: Line) -> Hashable:
    """The stream of one launcher, unless several wrote to one file without labels."""
    seat = seat_in_log_dir(line.file)
    return (seat.folder if seat else line.file), line.writer.task, line.writer.tag


def _local_rank(line: Line) -> int | None:
    if line.writer.local_rank is None and (seat := seat_in_log_dir(line.file)):
        return seat.local_rank
    return line.writer.local_rank


def _seat_keys(line: Line) -> Iterator[Hashable]:
    writer = line.writer
    if writer.pid:
        yield "pid", writer.host, writer.pid
        yield ("pid", writer.pid) if writer.host is None else ("pid", short_host(writer.host), writer.pid)
    if (local := _local_rank(line)) is not None:
        yield ("local", _node(line), local) if writer.host is None else ("local", writer.host, local)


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


def _world_size(events: Events, highest_rank: int, one_node: bool) -> int | None:
    shapes = events.of(LaunchShape)
    per_node = next((shape.per_node for shape in shapes if shape.per_node), 0)
    per_node = per_node or _seen_per_node(events, highest_rank, shapes)
    nodes = next((shape.nodes for shape in shapes if shape.nodes), 1 if one_node else 0)
    stated = Counter(event.size for event in events.of(WorldSize) if event.size > highest_rank)
    groups = [max(ranks) + 1 for dump in events.of(Recording) for _, ranks in dump.groups.values()]
    largest_group = max([*groups, *(communicator.size for communicator in events.of(Communicator))], default=0)
    size = max(largest_group, stated.most_common(1)[0][0] if stated else min(per_node * nodes, limits.RANKS))
    return size if size > highest_rank else None


def _seen_per_node(events: Events, highest_rank: int, shapes: list[LaunchShape]) -> int:
    """A launcher's summary shows where a node's ranks start, which gives their number if the job has two nodes."""
    starts = {e.rank - e.local_rank for e in events.of(WorkerExit) if e.rank is not None and e.local_rank is not None}
    two_nodes = any(shape.nodes == 2 for shape in shapes)
    return max(starts) if two_nodes and starts and highest_rank < 2 * max(starts) else 0


def rank_by_tag(event: WatchdogEvent) -> int | None:
    """The global rank that a watchdog line proves by its tag alone: that of the default group."""
    return event.tag.group_rank if event.tag and "0" in (event.tag.guid, str(event.tag.number)) else None
