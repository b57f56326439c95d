"""The lines of a job's last attempt, each with its author and its place in time."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from postmortem.model.jobs.attempts import split_attempts
from postmortem.model.jobs.split import Job
from postmortem.model.logfile import Events
from postmortem.normalise.line import Line, Writer
from postmortem.normalise.lines import normalise
from postmortem.normalise.splices import BAR
from postmortem.pipeline import Loaded
from postmortem.read.again import read_again
from postmortem.scan.spans import Window, merge
from postmortem.show.authors import Author, Authors
from postmortem.show.search import Found, last_matches, line_after, sieve_for
from postmortem.show.timeline import Timeline

_SPARE = 500
"""Lines to fetch beyond those asked for, since some that mention a rank turn out to be another's."""


@dataclass(slots=True, eq=False)
class Entry:
    line: Line
    author: Author
    seconds: float


@dataclass(slots=True, eq=False)
class Gap:
    """A range of lines of which some or all were not read."""

    file: str
    first: int
    last: int
    seconds: float = -inf


class Source:
    def __init__(self, paths: list[str], loaded: Loaded, job: Job) -> None:
        self.job, self.loaded, self._paths = job, loaded, paths
        self.decision = loaded.decided[job][-1]
        self.attempt = self.decision.attempt
        *earlier, events = split_attempts(job.logs)
        self._authors = Authors(events, self.attempt)
        # A kernel log outlives jobs, and belongs here only if it shows the failure.
        cited = {match.line.found_in for winner in self.decision.candidates[:1] for match in winner.matches}
        starts = _starts(events, earlier) | {log.file: 1 for log in job.kernel_logs if log.file in cited}
        troubled = {error.at.found_in for error in self.attempt.errors} | cited
        # Within one second, steps come before the failure, and what it did to the others after it.
        self._starts = {file: starts[file] for file in sorted(starts, key=lambda f: (f in troubled, f not in cited, f))}
        self._reordered = {event.at.found_in for event in events.all if event.at.moved_to}
        self._timeline = Timeline(events, self.attempt, troubled)

    def read(self, ranks: Collection[int], wanted: int) -> dict[str, tuple[list[Entry | Gap], int]]:
        """Each file's lines: those that the scan kept, and the last `wanted` of these ranks wherever they stand.

        With them comes the line from which on the gaps hide nothing of those ranks.
        """
        windows = {file: self.loaded.windows[file] for file in self._starts if file in self.loaded.windows}
        skimmed = {file for file, kept in windows.items() if len(kept) > 1 and ranks}
        found = dict(self._search(skimmed, ranks, wanted + _SPARE)) if skimmed else {}
        for file in self._reordered & found.keys():  # the last lines in the file need not be the newest
            found[file] = found[file]._replace(complete_from=line_after(windows[file][-1]))
        return {
            file: (self._rows(file, kept, found[file].windows), found[file].complete_from)
            if file in found
            else (self._rows(file, kept, []), line_after(kept[-1]))
            for file, kept in windows.items()
        }

    def _search(self, files: set[str], ranks: Collection[int], wanted: int) -> Iterator[tuple[str, Found]]:
        roster = self._authors.roster
        lines = [event.at for event in roster.speakers if roster.rank_of_line(event.at) in ranks]
        writers = {line.writer for line in lines if line.writer.local_rank is not None or roster.tasks_are_ranks}
        writers |= {Writer(pid=line.writer.pid) for line in lines}
        for rank in map(self.attempt.rank, ranks):
            local_rank = rank.number if roster.one_node else rank.local_rank
            is_task = roster.tasks_are_ranks or rank.number == 0
            writers |= {Writer(local_rank=local_rank, pid=rank.pid), Writer(task=rank.number if is_task else None)}
        sieve = sieve_for(ranks, writers)
        owners = {file: roster.rank_of_line(Line(file, 1, 0, "", "", Writer())) for file in files}
        for log in read_again(self._paths, {file for file, owner in owners.items() if owner in (None, *ranks)}):
            yield log.name, last_matches(log.blocks, sieve if owners[log.name] is None else None, wanted)

    def _rows(self, file: str, kept: list[Window], found: list[Window]) -> list[Entry | Gap]:
        coverage = self.loaded.coverage
        windows = merge([*kept, *found])
        gaps = [Gap(file, line_after(above), below.first_line - 1) for above, below in pairwise(windows)]
        lines = [line for line in normalise(file, windows, coverage) if line.position >= self._starts[file]]
        numbers = [line.number or 0 for line in lines] or [0]
        direction = -1 if numbers[0] > numbers[-1] else 1
        above = min(numbers) if lines and lines[0].moved_to else self._starts[file]
        gaps = [gap for gap in gaps[::-direction] if gap.last >= max(gap.first, above)]
        rows: list[Entry | Gap] = []
        for line, seconds in self._timeline.place(file, list(_worth_showing(lines))):
            while gaps and direction * gaps[-1].last < direction * (line.number or 0):
                gaps[-1].seconds = rows[-1].seconds if rows else seconds
                rows.append(gaps.pop())
            rows.append(Entry(line, self._authors.of(line), seconds))
        return rows


def without_copies(files: list[list[Entry | Gap]]) -> list[list[Entry | Gap]]:
    """The files' rows without duplicates, which stay only in the longest file.

    `--tee` writes a rank's lines both to the console and to its own files.
    """
    seen: Counter[object] = Counter()
    kept = {}
    for index, rows in sorted(enumerate(files), key=lambda pair: -len(pair[1])):
        here: Counter[object] = Counter()
        kept[index] = [row for row in rows if not _is_copy(row, here, seen)]
        for key, count in here.items():
            seen[key] = max(seen[key], count)
    return [kept[index] for index in range(len(files))]


def _is_copy(row: Entry | Gap, here: Counter[object], elsewhere: Counter[object]) -> bool:
    if isinstance(row, Gap) or row.author.rank is None or row.author.guessed:
        return False
    key = row.author.rank, row.line.time, row.line.text
    here[key] += 1
    return here[key] <= elsewhere[key]


def _starts(events: Events, earlier: list[Events]) -> dict[str, int]:
    """The line at which an attempt begins in each of its files."""
    firsts = {event.at.found_in: event.at.position or 1 for event in reversed(events.all)}
    ends = {event.at.found_in: event.at.position for each in earlier for event in each.all}
    return {file: min(first, ends.get(file, 0) + 1) for file, first in firsts.items()}


def _worth_showing(lines: list[Line]) -> Iterator[Line]:
    """The lines without blank ones, C++ stacks, C++'s repeat of an error, and all but a progress bar's last state."""
    echoes = {f"  what():  {line.text}" for line in lines if line.level == "E"}
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        is_native = line.text.startswith(("frame #", "Exception raised from ")) or line.text in echoes
        is_redrawn = following and following.position == line.position and BAR.search(following.text)
        if line.text and not is_native and not (is_redrawn and BAR.search(line.text)):
            yield line
