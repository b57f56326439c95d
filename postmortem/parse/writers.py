"""Keep track of everyone who printed, so that no rank is called silent because its lines meant nothing to us."""

import re
from collections.abc import Callable, Iterable

from postmortem.normalise.line import Line, Writer
from postmortem.parse.events import CutTimeout, Event, OtherOutput, Timeout

_TIMEOUT = "Watchdog caught collective operation timeout: WorkNCCL("
_CUT_HEADER = re.compile(r"\[E[\d :.]*(?:P\w*(?:\.c?p?p?:?\d*)?)?")
_TAGS = re.compile(r"(?:\[[^\]]*(?:\] *|$))*")


def with_every_writer(parse: Callable[[Iterable[Line]], list[Event]], lines: list[Line]) -> list[Event]:
    """What `parse` makes of the lines, and an event for each labelled writer's last line that would be lost."""
    last = {line.writer: line for line in lines if line.text or line.level}
    events = parse(lines)
    last.pop(Writer(), None)
    heard = {event.at.writer for event in events}
    whole = {event.at for event in events if isinstance(event, Timeout)}
    more: list[Event] = [CutTimeout(at=line) for line in last.values() if line not in whole and _breaks_off(line)]
    more += [OtherOutput(at=line) for writer, line in last.items() if writer not in heard]
    return sorted([*events, *more], key=lambda event: event.at.order) if more else events


def _breaks_off(line: Line) -> bool:
    if line.level != "E" or "ProcessGroupNCCL" not in line.quote:
        return bool(_CUT_HEADER.fullmatch(line.text))
    return _TIMEOUT.startswith(_TAGS.sub("", line.text, count=1)[: len(_TIMEOUT)])
