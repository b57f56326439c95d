"""Waits from ProcessGroupNCCL's watchdog.

It tells one timeout in up to three lines: the first has the call, the counter line has the group, and the echo has
both. Each group has a watchdog of its own, so the lines of one rank's timeouts are mixed, and any may be missing.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator

from postmortem.model.identity import Roster
from postmortem.model.logfile import Events
from postmortem.model.sources.call_sites import add_call_sites
from postmortem.model.sources.nccl import communicator_errors
from postmortem.model.wait import Wait
from postmortem.normalise.line import Line
from postmortem.normalise.times import set_back
from postmortem.parse.events import Counters, Tag, Timeout
from postmortem.parse.vocabulary import count_elements, read_op

_MOST_LINES = 64
"""Of one rank. PyTorch 2.0 reports every overdue call in its queue."""
_ROUGHLY = 0.02
_LONGEST_WAIT_MS = 10**10

Report = Timeout | Counters


def read_waits(events: Events, roster: Roster) -> list[Wait]:
    """For each rank and group, the call with the lowest SeqNum, behind which the others queued."""
    by_rank, guessed = _reports_by_rank(events, roster)
    ranks = [_RankReports(rank, reports[:_MOST_LINES], events.in_leap_year) for rank, reports in by_rank.items()]
    if any(rank.is_ambiguous for rank in ranks):
        calls = {(wait.group, wait.call) for rank in ranks for wait in rank.whole}
        for rank in ranks:
            rank.join_like_peers(calls)
    waits = [wait for rank in ranks for wait in rank.oldest()]
    for wait in waits:
        wait.rank_guessed = guessed
    add_call_sites(waits, events, roster)
    return waits


def _reports_by_rank(events: Events, roster: Roster) -> tuple[dict[int, list[Report]], bool]:
    """And whether the ranks are guessed: up to PyTorch 2.1 no line has a global rank."""
    # The counters follow an NCCL error as they follow a timeout.
    erred = {roster.rank_of_watchdog(error) for error in communicator_errors(events, roster)}
    counters = events.of(Counters) if events.has(Timeout) or not erred else []
    named: dict[int, list[Report]] = defaultdict(list)
    nameless: dict[int, list[Report]] = defaultdict(list)
    reports: list[Report] = [*events.of(Timeout), *counters]
    for report in reports:
        rank = roster.rank_of_watchdog(report)
        if rank in erred and isinstance(report, Counters):
            continue
        if rank is None:
            nameless[report.tag.group_rank if report.tag else 0].append(report)
        else:
            named[rank].append(report)
    for own in (named or nameless).values() if counters else ():
        own.sort(key=lambda report: report.at.order)
    return named or nameless, not named


class _RankReports:
    """Joins one rank's lines into waits. What stays ambiguous stays apart, and so is never compared."""

    def __init__(self, rank: int, reports: list[Report], in_leap_year: bool) -> None:
        self._grouped: dict[tuple[object, ...], Wait] = {}
        """By group and SeqNum. One that comes from a counter line has no call until it is joined."""
        self._loose: dict[tuple[object, ...], Wait] = {}
        """By call and duration: the lines that name no group."""
        self._group_ranks_hold = not any(_may_have_stale_rank(report) for report in reports)
        key: tuple[object, ...]
        echoed: list[tuple[Wait, tuple[object, ...]]] = []
        for report in reports:
            wait = _wait(rank, report, in_leap_year)
            key = (wait.call, wait.numel_in, report.ran_for_ms) if isinstance(report, Timeout) else ()
            if wait.group is None and wait.local_id is None and key:
                self._loose.setdefault(key, wait)
            elif (first := self._grouped.setdefault((_group_of(wait), wait.seq), wait)) is not wait or key:
                echoed.append((first, key))
                _complete(first, wait)
        for wait, key in echoed:
            if first_line := self._loose.pop(key, None):
                wait.at, wait.since = first_line.at, first_line.since
        if self.is_ambiguous:
            self._join(lambda call, counters: True)

    @property
    def whole(self) -> Iterator[Wait]:
        return (wait for wait in self._grouped.values() if wait.op)

    @property
    def is_ambiguous(self) -> bool:
        return bool(self._loose) and not all(wait.op for wait in self._grouped.values())

    def join_like_peers(self, calls: Container[tuple[str | None, object]]) -> None:
        """Of several calls with one SeqNum, a group's is the one in which its other members wait."""
        if self.is_ambiguous:
            self._join(lambda call, counters: (counters.group, call.call) in calls)
            self._join(lambda call, counters: True)

    def _join(self, fits: Callable[[Wait, Wait], bool]) -> None:
        """A counter line follows its own first line. Join them where only one open call stands before it."""
        for counters in [wait for wait in self._grouped.values() if not wait.op]:
            before = (key for key, call in self._loose.items() if call.seq == counters.seq and _above(call, counters))
            fitting = [key for key in before if fits(self._loose[key], counters)]
            if len({self._loose[key].call for key in fitting}) == 1:
                _complete(counters, self._loose.pop(fitting[0]))

    def oldest(self) -> list[Wait]:
        grouped: dict[tuple[object, bool], Wait] = {}
        for wait in sorted(self._grouped.values(), key=lambda wait: wait.seq or 0):
            grouped.setdefault((_group_of(wait), wait.is_transfer), wait)
        unjoined = {wait.seq for wait in self._grouped.values() if not wait.op}
        told = {wait.call for wait in self._grouped.values()}  # a blocking wait tells its timeout once more
        loose = {(w.group_rank, w.call): w for w in reversed(self._loose.values()) if w.call not in told}
        queue = {(wait.group_rank, wait.seq) for wait in loose.values()}
        rest = [
            wait
            for wait in reversed(loose.values())
            if wait.seq is None or not (wait.seq in unjoined or (wait.group_rank, wait.seq - 1) in queue)
        ]
        if not self._group_ranks_hold and len(grouped) + len(rest) > 1:
            for wait in rest:
                wait.group_rank = None
        return [*grouped.values(), *rest]


def _group_of(wait: Wait) -> object:
    return wait.group or wait.local_id


def _above(first: Wait, second: Wait) -> bool:
    return first.at.file != second.at.file or first.at.order < second.at.order


def _may_have_stale_rank(report: Report) -> bool:
    """From PyTorch 2.3 a plain `[Rank 1]` is worked out once per process, for whichever group logs first."""
    return report.tag is not None and (report.tag.guid is not None or report.tag.number is not None)


def _wait(rank: int, report: Report, in_leap_year: bool) -> Wait:
    wait = Wait(rank, report.at)
    if tag := report.tag:
        wait.group = _group_name(tag, report.at)
        wait.group_rank, wait.description = tag.group_rank, tag.description
        wait.local_id = tag.number if wait.group is None else tag.local_id
    if isinstance(report, Counters):
        wait.seq = report.seq
        if report.started is not None and report.started >= 0:
            wait.started, wait.start_shown_at = report.started >= report.seq, report.at
    elif work := report.work:
        wait.op, wait.seq = read_op(work.op), work.seq
        wait.numel_in, wait.numel_out = work.numel_in or count_elements(work.shape), work.numel_out
        wait.timeout = work.timeout_ms and work.timeout_ms / 1000
        if report.ran_for_ms and report.ran_for_ms < _LONGEST_WAIT_MS:
            wait.ran_for = report.ran_for_ms // 1000
            if wait.timeout and abs(wait.ran_for / (1000 * wait.timeout) - 1) < _ROUGHLY:
                wait.timeout *= 1000  # the line gives seconds, whatever it calls them
            wait.since = report.at.time and set_back(report.at.time, wait.ran_for, in_leap_year)
    return wait


def _group_name(tag: Tag, line: Line) -> str | None:
    """`[PG 1 Rank 0]` names the group in 2.4, whose lines have a time. In 2.3 it counts one process's groups."""
    if tag.guid is not None:
        return tag.guid
    return str(tag.number) if tag.number == 0 or (tag.number is not None and line.level and line.own_time) else None


def _complete(wait: Wait, other: Wait) -> None:
    """Add what another line says of the same timeout. The line to cite is the first that has the call."""
    if other.op and not wait.op:
        wait.at, wait.op, wait.since, wait.timeout = other.at, other.op, other.since, other.timeout
        wait.numel_in, wait.numel_out, wait.ran_for = other.numel_in, other.numel_out, other.ran_for
    if wait.local_id is None:
        wait.local_id = other.local_id
    if wait.started is None:
        wait.started, wait.start_shown_at = other.started, other.start_shown_at
