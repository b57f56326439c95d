"""Put the log's surrounding lines around each citation, so that a report can be read without the logs."""

from collections.abc import Mapping

from postmortem.normalise.envelopes import is_flat, records_of
from postmortem.read.records import Record
from postmortem.report.build.values import shorten
from postmortem.report.quotes import split_at_quote
from postmortem.report.schema import Citation, ContextLine
from postmortem.scan.spans import Window

_BEFORE, _AFTER = 12, 4
_LONGEST_LINE = 400
_BESIDE_A_QUOTE = 200
_OPENING = 120
_LINES_OF_A_RECORD = 40
"""In an export that is pretty-printed."""


def add_context(citations: list[Citation], windows: Mapping[str, list[Window]]) -> None:
    for citation in citations:
        cited = citation.line or 0
        begun = [window for window in windows.get(citation.file, []) if window.first_line <= cited]
        # All records of an export may share one line, so the text must tell the window, and the place in it.
        opening = citation.text.removeprefix("…")[:_OPENING]
        sharing = (window for window in begun if window.first_line == cited and opening.encode() in window.data)
        records = _near(next(sharing, begun[-1]), cited) if begun else []
        if own := [place for place, record in enumerate(records) if record.line == cited]:
            at = next((place for place in own if opening in records[place].text), own[0])
            citation.context = [
                *map(_neighbour, records[max(0, at - _BEFORE) : at]),
                ContextLine(line=cited, text=_with_quote(records[at].text, citation.text)),
                *map(_neighbour, records[at + 1 : at + _AFTER + 1]),
            ]


def _near(window: Window, cited: int) -> list[Record]:
    reach = _LINES_OF_A_RECORD if is_flat(window) else 1
    first, last = max(window.first_line, cited - reach * _BEFORE), cited + reach * _AFTER
    lines = window.data.removesuffix(b"\n").split(b"\n", last - window.first_line + 1)
    data = b"\n".join(lines[first - window.first_line : last - window.first_line + 1])
    return list(records_of(Window(0, first, data + b"\n")))


def _neighbour(record: Record) -> ContextLine:
    return ContextLine(line=record.line, text=_as_seen(record.text))


def _with_quote(line: str, quote: str) -> str:
    """However long the line, the quoted part stays whole. Of a line that was redrawn, the state that holds it."""
    if (split := split_at_quote(line, quote)) is None:
        return _as_seen(line)
    before, after = split.before.rpartition("\r")[2], split.after.partition("\r")[0]
    return shorten(before, _BESIDE_A_QUOTE) + split.quoted + shorten(after, _BESIDE_A_QUOTE)


def _as_seen(line: str) -> str:
    """Of a line that was redrawn, the last state."""
    return shorten(line.rstrip("\r").rpartition("\r")[2], _LONGEST_LINE)
