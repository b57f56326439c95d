"""Print a comparison on one screen. The JSON holds what does not fit."""

from collections.abc import Iterator
from itertools import groupby
from typing import IO

from rich.text import Text

from postmortem.compare.differences import NOT_LOGGED, Comparison, Difference
from postmortem.report.render.plain import Screen, printable

_MOST_ROWS = {"New lines": 5, "Lines that are gone": 3}
_MOST_OTHER_ROWS = 12
_HEADINGS = {"new line": "New lines", "line gone": "Lines that are gone"}
_WIDEST_NAME = 32
_LONGEST_VALUE = 220
_WIDTH_IN_A_PIPE = 120


def print_comparison(comparison: Comparison, file: IO[str]) -> None:
    screen = Screen(file)
    out = [
        Text(headline(comparison), "bold"),
        Text(f"  before  {comparison.before}", "dim"),
        Text(f"  after   {comparison.after}", "dim"),
    ]
    for heading, rows in sections(comparison):
        shown = rows[: _MOST_ROWS.get(heading, _MOST_OTHER_ROWS)]
        width = max((len(row.what) for row in shown if len(row.what) <= _WIDEST_NAME), default=0)
        out += [Text(), Text(heading, "bold"), *(line for row in shown for line in _row(row, width, screen))]
        out += [Text(f"  {len(rows) - len(shown)} more are in the JSON.", "dim")] if rows != shown else []
    notes = [line for note in comparison.notes for line in screen.wrap(Text(), Text(note, "dim"), 0)]
    screen.print([*out, *([Text()] if notes else []), *notes])


def headline(comparison: Comparison) -> str:
    count = len(comparison.differences)
    return f"{count} difference{'s' * (count > 1)}" if count else "No differences in what both logs state"


def sections(comparison: Comparison) -> list[tuple[str, list[Difference]]]:
    return [(heading, list(rows)) for heading, rows in groupby(comparison.differences, _heading)]


def _heading(difference: Difference) -> str:
    if difference.topic == "lines":
        return _HEADINGS[difference.what]
    return "The run" if difference.topic in ("hosts", "size", "pace", "loss", "outcome") else difference.topic.title()


def _row(row: Difference, width: int, screen: Screen) -> Iterator[Text]:
    before, after = printable(row.before, _LONGEST_VALUE), printable(row.after, _LONGEST_VALUE)
    name = Text(f"  {row.what:{width}}  ", "cyan")
    if row.topic == "lines":
        yield from screen.wrap(Text("  "), Text(before if after == NOT_LOGGED else after), 4)
    elif len(line := Text.assemble(name, before, (" -> ", "dim"), after)) <= (screen.width or _WIDTH_IN_A_PIPE):
        yield line
    else:
        yield name
        for label, value in (("    before  ", before), ("    after   ", after)):
            yield from screen.wrap(Text.assemble((label, "dim")), Text(value), len(label))
