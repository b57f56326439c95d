"""Print a view: who, where, when and what, in columns."""

from collections.abc import Iterator
from itertools import takewhile
from typing import IO

from rich.text import Text

from postmortem.report.render.plain import Screen, printable
from postmortem.show.folding import Fold
from postmortem.show.source import Entry, Gap
from postmortem.show.views import View
from postmortem.util import limits
from postmortem.util.names import spelt_out
from postmortem.util.ranges import fold

_NARROWEST_TEXT = 64
_LONGEST_ON_A_TERMINAL = 400


def print_view(view: View, file: IO[str]) -> None:
    screen = Screen(file)
    lines = [row for row in view.rows if isinstance(row, Fold)]
    files = {row.shown.line.file for row in lines} | {row.file for row in view.rows if isinstance(row, Gap)}
    folder = _common_folder(files)
    gutters = _gutters(lines, folder)

    def sentence(text: str, style: str, indent: int = 0) -> Iterator[Text]:
        yield from screen.wrap(
            Text(" " * indent), Text(printable(spelt_out(text), limits.CITATION_LENGTH), style), indent
        )

    out = [*sentence(view.heading, "bold"), *([Text()] if view.rows else [])]
    for row in view.rows:
        if isinstance(row, Fold):
            out += _line(row.shown, gutters[row.shown], screen, marked=row.shown is view.marked)
        else:
            out += sentence(f"… {row if isinstance(row, str) else _passed_over(row, folder)}", "dim", 2)
    notes = [*_legend(view, lines), *([f"Files are in {folder}"] if folder else []), *view.notes]
    screen.print([*out, *([Text()] if notes else []), *(line for note in notes for line in sentence(note, "dim"))])


def _common_folder(files: set[str]) -> str:
    levels = zip(*(file.split("/")[:-1] for file in files), strict=False)
    return "".join(f"{names[0]}/" for names in takewhile(lambda names: len(set(names)) == 1, levels))


def _gutters(lines: list[Fold], folder: str) -> dict[Entry, Text]:
    """What stands before each line's text. A column that is empty throughout takes no room."""
    cells = {row.shown: _cells(row, folder) for row in lines}
    widths = [max(map(len, column)) for column in zip(*cells.values(), strict=True)]
    return {
        entry: Text.assemble(
            *(
                (cell.ljust(w + 2), style)
                for cell, w, style in zip(row, widths, ("cyan", "dim", "dim"), strict=True)
                if w
            )
        )
        for entry, row in cells.items()
    }


def _cells(folded: Fold, folder: str) -> tuple[str, str, str]:
    line = folded.shown.line
    place = f"{printable(spelt_out(line.file.removeprefix(folder)), 200)}:{line.number}"
    return printable(_who(folded), 40), place, f"{line.time:%H:%M:%S}" if line.time else ""


def _line(entry: Entry, gutter: Text, screen: Screen, *, marked: bool) -> Iterator[Text]:
    head = Text.assemble(("> " if marked else "  ", "bold red"), gutter)
    longest = _LONGEST_ON_A_TERMINAL if screen.width and not marked else limits.CITATION_LENGTH
    body = Text(printable(entry.line.text, longest), "bold" if marked else "")
    has_room = (screen.width or 0) - len(head) >= _NARROWEST_TEXT
    yield from screen.wrap(head, body, len(head) if has_room else 6)


def _who(folded: Fold) -> str:
    authors = folded.authors
    ranks = {author.rank for author in authors if author.rank is not None}
    names = {author.name or "unknown" for author in authors}
    if ranks:
        guess = "?" * any(author.guessed for author in authors)
        who = f"rank{'s' * (len(ranks) > 1)} {fold(ranks, most=3)}{guess}"
    else:
        who = names.pop() if len(names) == 1 else "several"
    return f"{who} x{folded.count}" if folded.count > 1 else who


def _passed_over(gap: Gap, folder: str) -> str:
    return f"lines were passed over here, within {gap.file.removeprefix(folder)}:{gap.first}-{gap.last}"


def _legend(view: View, lines: list[Fold]) -> Iterator[str]:
    if view.marked:
        yield "> marks the first failure."
    if any(folded.count > 1 for folded in lines):
        yield "xN stands for N lines that differ only in numbers."
    if any(author.guessed for folded in lines for author in folded.authors):
        yield "? is a guess: the line has no prefix that names a rank."
