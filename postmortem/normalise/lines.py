"""Windows in, clean lines out."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import chain, count, islice

from postmortem.normalise.envelopes import is_flat, join_parts, records_of, unescape_traceback
from postmortem.normalise.line import Line, Writer
from postmortem.normalise.masks import by_shape, mask
from postmortem.normalise.order import oldest_first, positions
from postmortem.normalise.panes import dedent, dedent_block, unwrap
from postmortem.normalise.pastes import is_flattened, unflatten_paste
from postmortem.normalise.prefixes import Peeler, learn_prefixes
from postmortem.normalise.shippers import Shipper
from postmortem.normalise.splices import split_redraws
from postmortem.normalise.untangle import Untangler
from postmortem.read.records import Record
from postmortem.read.sources import Coverage
from postmortem.scan.spans import Window
from postmortem.util import limits

_STUB_OF_AN_ERROR = re.compile(r"[\w.]+(?:Error|Exception)(?::.{0,200})?")
_LONGEST_STUB, _REPEATED_WITHIN = 40, 2_000
_NATIVE_FRAME = re.compile(r"[^#\r]{0,120}frame #\d+: [^\r]{0,2000}\(0x\w+ in [^()\s]+\)")


def normalise(file: str, windows: list[Window], coverage: Coverage) -> Iterator[Line]:
    """The records in the windows of one file, oldest first."""
    mask.cache_clear()  # a small cache is a quicker one
    records, peeler = _as_printed(_within_limits(file, chain.from_iterable(map(_worth_reading, windows)), coverage))
    if windows and _is_cut_repeat(records, peeler, is_ended=windows[-1].data.endswith(b"\n")):
        records.pop()
    shipper, untangler = Shipper(records, peeler), Untangler(peeler)

    order = count()
    clock: datetime | None = None
    for record, moved_to in zip(records, positions(records, is_flat=any(map(is_flat, windows[:1]))), strict=False):
        peeled, is_shipped = peeler.peel(record.text), False
        if shipper.has_news:
            peeled, is_shipped = shipper.amend(record, peeled)
        for quote, (text, writer, time, level, logger, zone), spliced in untangler.parts(record.text, peeled):
            clock = time or clock
            number = record.part(quote).line if record.joins else record.line
            yield Line(
                file, number, next(order), quote, text, writer, time, clock, level, logger, spliced, zone,
                "", is_shipped, moved_to,
            )  # fmt: skip


def _as_printed(records: list[Record]) -> tuple[list[Record], Peeler]:
    """In the order and on the lines in which the job printed them, with the peeler for their prefixes."""
    records = dedent(records)
    peeler = learn_prefixes([record.text for record in records])
    lines = unwrap(join_parts(oldest_first(records, peeler)), peeler.depth)
    if any(_holds_several(line.text) for line in lines):
        lines = [shown for line in lines for shown in _as_shown(line)]
    lines = dedent_block(lines)
    return lines, peeler if lines == records else learn_prefixes([line.text for line in lines])


def _within_limits(file: str, lines: Iterator[Record], coverage: Coverage) -> list[Record]:
    """Too many lines, or too many that differ in more than their numbers, lose their middle."""
    kept = list(islice(lines, limits.LINES // 2))
    kept += deque(lines, limits.LINES // 2)
    is_cut = len(kept) == limits.LINES
    if len(kept) > limits.SHAPES and len({hash(mask(each.text)) for each in kept}) > limits.SHAPES:
        kept, is_cut = kept[: limits.SHAPES // 2] + kept[-limits.SHAPES // 2 :], True
    if is_cut:
        coverage.damaged[file] = (
            f"of its errors and their context, only the first and last {len(kept) // 2} lines were read"
        )
    return kept


def _worth_reading(window: Window) -> Iterator[Record]:
    """Native frames are most lines of a large job's death, and they say nothing."""
    return (each for each in records_of(window) if not ("frame #" in each.text and _NATIVE_FRAME.fullmatch(each.text)))


@by_shape
def _holds_several(text: str) -> bool:
    return is_flattened(text) or "\r" in text or "\\n" in text or len(text) > limits.LINE_LENGTH


def _as_shown(record: Record) -> Sequence[Record]:
    text = record.text
    if not _holds_several(text):
        return (record,)
    parts = unescape_traceback(text)
    parts = unflatten_paste(text) if is_flattened(text) and len(parts) == 1 else parts
    shown = (state for part in parts for state in (split_redraws(part) if "\r" in part else (part,)))
    return [record.part(state[: limits.LINE_LENGTH]) for state in shown]


def _is_cut_repeat(records: list[Record], peeler: Peeler, *, is_ended: bool) -> bool:
    """Whether the last line is the first words of one above. So cut, it would pass for another error, or for news.

    An editor ends a cut paste with a newline, so a line that `is_ended` counts too if it stops within a word or a path.
    """
    last = records[-1].text if records else ""
    above = (record.text for record in records[-_REPEATED_WITHIN:-1])
    text, writer, *_ = peeler.peel(last)
    if _STUB_OF_AN_ERROR.fullmatch(text):
        rests = (line.partition(text)[2] for line in above)
        return any(re.match("[A-Za-z_/]", rest) if is_ended else rest for rest in rests)
    # A label shows who was still printing, `[E` may open a timeout, and a whole word may be a shell's `Killed`.
    if is_ended or len(last) > _LONGEST_STUB or writer != Writer() or "[E" in last:
        return False
    rests = (line[len(last) :] for line in above if line.startswith(last))
    return any(rest and (rest[0] != " " or not last.replace(" ", "").isalpha()) for rest in rests)
