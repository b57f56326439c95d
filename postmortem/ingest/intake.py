"""Take the input through read, scan, normalise and parse, on several cores where it is large."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from postmortem.ingest.cores import spread
from postmortem.ingest.rotated import join_rotated
from postmortem.model.logfile import Events, LogFile
from postmortem.normalise.lines import normalise
from postmortem.parse.documents import read_document
from postmortem.parse.parser import Parser
from postmortem.parse.writers import with_every_writer
from postmortem.read.files import STDIN, open_files
from postmortem.read.ranges import Range, read_range, sample_of, split_file
from postmortem.read.sources import Coverage, Dump, Log, Packed, Source
from postmortem.read.streams import unpack
from postmortem.scan.extracts import Scanned, merge_extracts
from postmortem.scan.literals import Literal
from postmortem.scan.samples import samples_for
from postmortem.scan.spans import Window
from postmortem.scan.windows import Picked, join_ranges, margin_for, pick_range, pick_windows
from postmortem.util.bugs import containing_bugs
from postmortem.util.errors import PostmortemError

OnProgress = Callable[[int, int], None]
"""Is given the bytes read so far, and the size of all files on disk."""

_TASK = 32 << 20
"""The bytes that one task scans. A file costs as much again as 500 kB of them, for the parsing of its ends."""
_PER_FILE = 500_000


@dataclass
class Intake:
    coverage: Coverage
    logs: list[LogFile] = field(default_factory=list)
    windows: dict[str, list[Window]] = field(default_factory=dict)
    """Each log's, for the context of citations."""
    unparsed: list[Scanned | Dump] = field(default_factory=list)
    extracts: list[Packed] = field(default_factory=list)


@dataclass(frozen=True)
class _Reader:
    parser: Parser
    files: Mapping[str, int]
    modified: Mapping[str, float]
    parse: bool

    @cached_property
    def margin(self) -> int:
        return margin_for(len(self.files))

    @cached_property
    def _largest(self) -> str | None:
        return max(self.files, key=self.files.__getitem__, default=None)

    def do(self, task: Range | list[str]) -> Picked | Intake:
        if isinstance(task, Range):
            troubles: dict[str, str] = {}
            with containing_bugs(troubles, task.name):
                return pick_range(task, read_range(task), self.parser.searcher, self.margin)
            return Picked(task.name, [], 0, 0, f"{troubles[task.name]} cost a part, and later line numbers are off")
        intake = Intake(Coverage())
        self.take_files(task, intake)
        return intake

    def parsed(self, source: Scanned | Dump) -> Intake:
        intake = Intake(Coverage())
        with containing_bugs(intake.coverage.skipped, source.name):
            self._add(source, intake)
        return intake

    def take_files(self, names: list[str], intake: Intake, tick: Callable[[], None] = lambda: None) -> None:
        for name in names:
            self.take(name, _watched(open_files([name], intake.coverage), tick), intake)

    def take(self, name: str, sources: Iterator[Source], intake: Intake) -> None:
        """`sources` are those in one file, which may be an archive."""
        with containing_bugs(intake.coverage.skipped, name):
            for source in sources:
                with containing_bugs(intake.coverage.skipped, source.name):
                    self._take(source, intake)

    def _take(self, source: Source, intake: Intake) -> None:
        if isinstance(source, Packed):
            intake.extracts.append(source)
        elif isinstance(source, Dump):
            self._add(source, intake)
        else:
            samples = samples_for(1 if source.name == self._largest else len(self.files))
            windows = pick_windows(source, self.parser.searcher, self.margin, samples, intake.coverage)
            if source.name not in intake.coverage.skipped:
                self._add(Scanned(source.name, windows), intake)

    def _add(self, source: Scanned | Dump, intake: Intake) -> None:
        modified = self.modified.get(source.name)
        if not self.parse:
            intake.unparsed.append(source)
        elif isinstance(source, Scanned):
            intake.windows[source.name] = source.windows
            lines = list(normalise(source.name, source.windows, intake.coverage))
            events = with_every_writer(self.parser.parse, lines)
            began = next((line.time for line in lines if line.time), None)
            skimmed = any(window.offset for window in source.windows)
            intake.logs.append(LogFile(source.name, Events(events), modified, skimmed, began).summarise())
        else:
            try:
                intake.logs.append(LogFile(source.name, Events(read_document(source)), modified))
            except PostmortemError as error:
                intake.coverage.skipped[source.name] = str(error)


def parser_for(files: Mapping[str, int], phrases: Iterable[Literal]) -> Parser:
    """Where there is enough to search, its searcher is tuned to the largest file."""
    is_large = sum(files.values()) > 2 * _TASK
    return Parser(phrases, sample_of(max(files, key=files.__getitem__)) if is_large else b"")


def take_in(
    files: Mapping[str, int],
    texts: Mapping[str, str],
    parser: Parser,
    coverage: Coverage,
    on_progress: OnProgress | None = None,
    *,
    parse: bool = True,
) -> Intake:
    """`files` are names with their sizes, and `texts` further logs by name."""
    reader, intake = _Reader(parser, files, coverage.modified, parse), Intake(coverage)
    tick = partial(_tick, on_progress, coverage, sum(files.values()))

    tasks = _tasks(files)
    ranges: list[Picked] = []
    if len(tasks) == 1 and isinstance(tasks[0], list):  # stdin and one large archive, too: these show each block
        reader.take_files(tasks[0], intake, tick)
    else:
        for result in spread(reader.do, tasks):
            if isinstance(result, Picked):
                ranges.append(result)
                coverage.size += result.size
            else:
                _absorb(intake, result)
            tick()
        reader.take_files([STDIN] * (STDIN in files), intake, tick)
    by_file = groupby(ranges, attrgetter("name"))
    large = [Scanned(name, join_ranges(list(parts)[::-1], coverage)) for name, parts in by_file]
    for part in spread(reader.parsed, large):
        _absorb(intake, part)
    for name, text in texts.items():
        reader.take(name, unpack(name, io.BytesIO(text.encode(errors="replace")), coverage), intake)
    originals = {str(Path(name).resolve()) for name in files} if intake.extracts else set()
    for source in merge_extracts(intake.extracts, coverage):
        if source.name not in originals:
            _absorb(intake, reader.parsed(source))

    coverage.files = len(intake.logs)
    intake.logs = join_rotated(intake.logs, intake.windows, parser)
    return intake


def _tasks(files: Mapping[str, int]) -> list[Range | list[str]]:
    """Ranges of each large plain file, and batches of the others."""
    tasks: list[Range | list[str]] = []
    batch: list[str] = []
    cost = 0
    for name, size in files.items():
        if size > 2 * _TASK and (ranges := split_file(name, size, _TASK)):
            tasks += reversed(ranges)  # the last holds the errors, and so takes longest
        elif name != STDIN:
            batch.append(name)
            if (cost := cost + size + _PER_FILE) > _TASK:
                tasks.append(batch)
                batch, cost = [], 0
    tasks += [batch] if batch else []
    return [list(files)] if len(tasks) <= 1 else tasks


def _absorb(intake: Intake, part: Intake) -> None:
    intake.logs += part.logs
    intake.windows |= part.windows
    intake.unparsed += part.unparsed
    intake.extracts += part.extracts
    intake.coverage.size += part.coverage.size
    intake.coverage.skipped |= part.coverage.skipped
    intake.coverage.damaged |= part.coverage.damaged


def _tick(on_progress: OnProgress | None, coverage: Coverage, total: int) -> None:
    if on_progress:
        on_progress(coverage.size, total)


def _watched(sources: Iterator[Source], tick: Callable[[], None]) -> Iterator[Source]:
    def ticking(blocks: Iterator[bytes]) -> Iterator[bytes]:
        for block in blocks:
            tick()
            yield block

    for source in sources:
        yield replace(source, blocks=ticking(source.blocks)) if isinstance(source, Log) else source
