"""Which host each rank ran on. A rank stays unplaced unless a line says so, or it follows from one that does."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from pathlib import PurePath

from postmortem.model.identity import Roster, stream_of
from postmortem.model.jobs.filenames import worker_folder
from postmortem.model.known import Basis, Known
from postmortem.model.logfile import Events
from postmortem.normalise.line import Line
from postmortem.parse.events import Event, Launch, LauncherSignalled, LaunchShape, WorkerExit, WorkerStopped
from postmortem.util.hostlists import short_host

_ALPHANUMERIC = re.compile("[A-Za-z0-9]")


def names_host(file: str, host: str) -> bool:
    """
    >>> names_host("logs/dmesg-gpu2.txt", "gpu2"), names_host("logs/dmesg-gpu27.txt", "gpu2")
    (True, False)
    """
    name = "/".join(PurePath(file).parts[-2:])
    starts = (start for start in range(len(name)) if name.startswith(host, start)) if host in name else ()
    return any(not _ALPHANUMERIC.search(name[:start][-1:] + name[start + len(host) :][:1]) for start in starts)


def like_host(host: str) -> str:
    r"""A pattern for the hosts whose names differ from this one only in their numbers.

    >>> like_host("gpu02")
    'gpu\\d+'
    """
    return re.sub(r"\d+", r"\\d+", re.escape(host))


class Hosts:
    """Places the roster's ranks. `nodes` are the job's by the scheduler's word."""

    def __init__(self, events: Events, roster: Roster, nodes: tuple[str, ...] = ()) -> None:
        self._roster = roster
        self._only = short_host(nodes[0]) if len(nodes) == 1 else None
        self._nodes: Mapping[str, str] = {}
        self._members: dict[Hashable, set[int]] = defaultdict(set)
        self._lines: dict[Hashable, Line] = {}
        for event in roster.speakers:
            if (rank := roster.rank_of(event)) is not None:
                if not roster.rank(rank).host:
                    self._place(rank, roster.stated_host(event), event.at, "stated")
                stream = stream_of(event.at)
                self._members[stream].add(rank)
                self._lines[stream] = event.at
        self._place_workers(events)
        self._of_stream = self._single_host_streams()
        for stream, ranks in self._members.items():
            for rank in ranks:
                self._place(rank, self._of_stream.get(stream, self._only), self._lines[stream], "derived")

    def of(self, event: Event) -> str | None:
        """Where an event was printed."""
        rank = self._roster.rank_of(event)
        known = self._roster.ranks[rank].host if rank in self._roster.ranks else None
        host = known.value if known else self._roster.stated_host(event) or self._stream_host(event.at)
        return host and self._nodes.get(host, host)

    def pods_run_on(self, nodes: Mapping[str, str]) -> None:
        """A process in a pod takes the pod for its host. `nodes` has the machine for each such name."""
        self._nodes = nodes

    def _stream_host(self, line: Line) -> str | None:
        return self._of_stream.get(stream_of(line), self._only)

    def _place(self, number: int, host: str | None, line: Line, basis: Basis) -> None:
        rank = self._roster.rank(number)
        if host and not rank.host:
            rank.host = Known(host, basis, line)

    def _place_workers(self, events: Events) -> None:
        """torchrun numbers a node's ranks without gaps, so one entry of its summary places all its workers."""
        entries = [e for e in events.of(WorkerExit) if e.rank is not None and e.local_rank is not None]
        nodes: dict[tuple[Hashable, int], list[WorkerExit]] = defaultdict(list)
        for entry in entries:
            nodes[stream_of(entry.at), max(0, (entry.rank or 0) - (entry.local_rank or 0))].append(entry)
        firsts = {first for _, first in nodes}
        stated = {shape.per_node for shape in events.of(LaunchShape) if shape.per_node}
        per_node = stated.pop() if len(stated) == 1 else 0
        stopped = _Stopped(events)
        for (stream, first), listed in nodes.items():
            unlisted = stopped.beside(listed)
            count = max(len(listed) + len(unlisted), *((entry.local_rank or 0) + 1 for entry in listed))
            workers = range(first, first + count)
            if count == len(listed) + len(unlisted) and (
                workers.stop in firsts or max(self._members[stream]) in workers
            ):
                silent = sorted(set(workers) - {entry.rank for entry in listed})
                for number, line in zip(silent, unlisted, strict=False):
                    self._roster.rank(number).stopped = line
            end = first + per_node if per_node > count and not first % per_node else workers.stop
            for number in filter(self._roster.ranks.__contains__, range(first, end)):
                self._place(number, self._roster.stated_host(listed[0]), listed[0].at, "derived")

    def _single_host_streams(self) -> dict[Hashable, str]:
        """A stream that names one host need not hold only that one's lines: nodes often share a file.

        It does if it is one srun task's or one --log-dir's, if it is named after the host, or if each host has its own.
        """
        ranks = self._roster.ranks
        named = {s: {host.value for r in members if (host := ranks[r].host)} for s, members in self._members.items()}
        single = {stream: min(hosts) for stream, hosts in named.items() if len(hosts) == 1}
        one_each = len(set(single.values())) > 1 and all(len(hosts) < 2 for hosts in named.values())

        def is_its_own(line: Line, host: str) -> bool:
            return (
                one_each
                or line.writer.task is not None
                or bool(worker_folder(line.file))
                or names_host(line.file, host)
            )

        own = {stream: host for stream, host in single.items() if is_its_own(self._lines[stream], host)}
        return own | self._named_alike(own, [stream for stream, hosts in named.items() if not hosts])

    def _named_alike(self, known: dict[Hashable, str], unknown: list[Hashable]) -> dict[Hashable, str]:
        """A host that died or froze prints no summary. If the others' files are named after them, so is its own."""
        parts = (
            self._lines[s].file.rpartition(host) for s, host in known.items() if names_host(self._lines[s].file, host)
        )
        patterns = {f"{re.escape(before)}({like_host(host)}){re.escape(after)}" for before, host, after in parts}
        names = ((s, re.fullmatch(pattern, self._lines[s].file)) for pattern in sorted(patterns)[:4] for s in unknown)
        return {stream: name[1] for stream, name in names if name}


class _Stopped:
    """Up to PyTorch 2.9 the summary omits the workers that torchrun ended. Only their pids show, in order."""

    def __init__(self, events: Events) -> None:
        self._by_agent: dict[Hashable, dict[int, Line]] = defaultdict(dict)
        for stop in events.of(WorkerStopped):
            self._by_agent[stream_of(stop.at), stop.at.logger].setdefault(stop.pid, stop.at)
        reports = [exit_ for exit_ in events.of(WorkerExit) if exit_.pid and not exit_.in_summary]
        agents = Counter((stream_of(report.at), report.at.logger) for report in reports)
        # Agents that share a stream cannot be told apart if their lines have no pid, or the same one.
        launches = Counter((stream_of(launch.at), launch.at.logger, launch.at.text) for launch in events.of(Launch))
        agents.update(key[:2] for key, count in launches.items() if count > 1)
        agents.update((stream_of(signal.at), signal.at.logger) for signal in events.of(LauncherSignalled))
        self._agents = {
            (stream_of(report.at), report.pid, report.local_rank): agent
            for report in reports
            if agents[agent := (stream_of(report.at), report.at.logger)] == 1
        }
        """By the failed worker that each reports, which ties it to its summary."""

    def beside(self, listed: list[WorkerExit]) -> list[Line]:
        """The lines in which the agent of this summary ended workers that it does not list."""
        agents = (self._agents.get((stream_of(entry.at), entry.pid, entry.local_rank)) for entry in listed)
        pids = {entry.pid for entry in listed}
        stops = self._by_agent.get(next(filter(None, agents), None), {})
        return [line for pid, line in stops.items() if pid not in pids]
