"""One printed line in, the clean records in it out."""

from collections.abc import Iterable, Iterator

from postmortem.normalise.masks import by_shape
from postmortem.normalise.pastes import RichBoxes, strip_markup
from postmortem.normalise.prefixes import Peeled, Peeler
from postmortem.normalise.splices import QuotedTraceback, next_record, undouble_name

Part = tuple[str, Peeled, bool]
"""A record as printed and peeled, and whether it cut into the one before."""

_MOST_SPLICES = 16
_BOX = ("│", "╭", "╰")


class Untangler:
    """Takes the lines of one file, in order."""

    def __init__(self, peeler: Peeler) -> None:
        self._peeler, self._quoted, self._boxes = peeler, QuotedTraceback(), RichBoxes()

    def parts(self, line: str, peeled: Peeled) -> Iterable[Part]:
        is_plain = _is_plain(peeled.text) and self._quoted.writer is None
        return ((line, peeled, False),) if is_plain else self._untangle(line, peeled)

    def _untangle(self, line: str, peeled: Peeled) -> Iterator[Part]:
        for quote, part, spliced in _unsplice(line, peeled, self._peeler):
            writer = self._quoted.writer_of(part.text, part.writer, peeled)
            for text in self._boxes.unbox(part.text) if part.text.startswith(_BOX) else (_repair(part.text),):
                yield quote, Peeled(text, writer, *part[2:]), spliced


@by_shape
def _is_plain(text: str) -> bool:
    """Whether it is one record that needs no repair, as nearly all lines are."""
    return not (next_record(text) or text.startswith(_BOX) or text.endswith("last):")) and _repair(text) == text


def _unsplice(line: str, peeled: Peeled, peeler: Peeler) -> Iterator[Part]:
    spliced = False
    for _ in range(_MOST_SPLICES):
        if not (position := next_record(peeled.text)):
            break
        cuts_in = bool(peeled.level) and peeled.text[position - 1] not in ".: "
        rest = peeled.text[position:]
        yield line[: -len(rest)], peeled._replace(text=peeled.text[:position]), spliced
        # The launcher's prefixes at the start of the line hold for all of it. A rank's own do not.
        outer, inner = peeled.writer._replace(rank=None), peeler.peel(rest)
        writer = outer._replace(**{name: own for name, own in inner.writer._asdict().items() if own not in (None, "")})
        line, peeled, spliced = rest, inner._replace(writer=writer), cuts_in
    yield line, peeled, spliced


def _repair(text: str) -> str:
    text = strip_markup(text.rstrip())
    return undouble_name(text) if text.count("Error") > 1 else text
