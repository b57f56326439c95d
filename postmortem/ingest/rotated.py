"""Parse the parts of a rotated log again, as one: a traceback or a launcher's summary may span two of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from postmortem.model.jobs.rotation import rotated_logs
from postmortem.model.logfile import Events, LogFile
from postmortem.normalise.line import Line
from postmortem.normalise.lines import normalise
from postmortem.parse.parser import Parser
from postmortem.parse.writers import with_every_writer
from postmortem.read.sources import Coverage
from postmortem.scan.spans import Window


def join_rotated(logs: list[LogFile], windows: Mapping[str, list[Window]], parser: Parser) -> list[LogFile]:
    """Each rotated log goes by the name of its newest part."""
    by_name = {log.file: log for log in logs}
    for parts in rotated_logs([log for log in logs if log.file in windows]):
        *older, newest = names = [part.file for part in parts]
        events = Events(with_every_writer(parser.parse, list(lines_of(names, windows))))
        skimmed = any(part.skimmed for part in parts)
        began = next(filter(None, (part.began for part in parts)), None)
        by_name[newest] = replace(parts[-1], events=events, skimmed=skimmed, began=began, rotated=tuple(older))
        for name in older:
            del by_name[name]
    return list(by_name.values())


def lines_of(parts: Sequence[str], windows: Mapping[str, list[Window]]) -> Iterator[Line]:
    """The records of one log's files, oldest first."""
    order, clock = count(), None
    for part in parts:
        for line in normalise(part, windows[part], Coverage()):
            clock = line.clock or clock
            line.file, line.part, line.order, line.clock = parts[-1], part, next(order), clock
            yield line
