"""Fold the lines that many ranks print, or one rank at many steps, and keep apart those whose numbers matter."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

from postmortem.normalise.line import Line
from postmortem.parse.events import Event, Progress
from postmortem.parse.progress import ProgressRuns
from postmortem.show.authors import Author
from postmortem.show.source import Entry, Gap

FRAME = re.compile(r' +File "[^"]*", line \d+, in ')
_NUMBER = re.compile(r" {0,20}(?:0x[0-9a-f]+|(?<![\w.])(?=[a-f]*\d)[0-9a-f]{5,}\b|-?\d+(?:[.,]\d+)*(?:[eE][-+]?\d+)?)")
_MATTERS = re.compile(
    r"""(?ix)
      (?: seq(?:uence)?[ _]?(?:num(?:ber)?|id)? | numel(?:in|out)? | size | shape | count | nranks | work | collective
        | guid | \[pg | code | signal | errno | error | status | xid | line | allocate | float | int
      ) [ :=#(]* -?\d[\d.]*
    | ^[ ]{2}(?:host|rank)[ ]+:.*     # torchrun's summary
    | [\[(] \d+ (?:(?:,[ ]?|x)\d+)+ | (?:size|shape) \W+ \d+ | \d+[ ](?:bytes|elements)
    """
)
_EXCEPTION = re.compile(r"[\w.]*(?:Value|Index|Key|Assertion)Error: |.*size of tensor")
_BAR_CELLS = re.compile(r"%\|[^|]*\|")
_COUNTER = re.compile(r"(?<![\w.:])\d+(?![\w.:/-]?\d)")
_OWN_RANK = re.compile(r"(?i)rank[ :=_]*\d+")


@dataclass(eq=False)
class Fold:
    shown: Entry
    count: int = 1
    authors: set[Author] = field(default_factory=set)
    is_last: bool = False
    """Whether it is some rank's last step or last line."""

    def __post_init__(self) -> None:
        self.authors.add(self.shown.author)


def innermost_frames(rows: list[Entry | Gap]) -> list[Entry | Gap]:
    """Of each traceback in a file, only the last frame and its first line of source."""
    dropped: set[Entry] = set()
    frames: dict[Hashable, list[Entry]] = {}
    for entry in (row for row in rows if isinstance(row, Entry)):
        text, writer = entry.line.text, entry.line.writer
        if FRAME.match(text):
            dropped.update(frames.get(writer, ()))
            frames[writer] = [entry]
        elif writer not in frames or not text.startswith("    "):
            frames.pop(writer, None)
        elif len(frames[writer]) == 1:
            frames[writer].append(entry)
        else:
            dropped.add(entry)
    return [row for row in rows if row not in dropped]


def fold_lines(rows: list[Entry | Gap], *, leads_up: bool) -> list[Fold | Gap]:
    """The rows, with lines that are alike folded into one.

    A fold is placed at its first line. In the part that `leads_up` to a failure, it is placed at its latest repeat.
    """
    entries = [row for row in rows if isinstance(row, Entry)]
    kinds = _kinds(entries)
    lasts = _last_steps(entries) if not leads_up else _last_lines(entries, kinds) | _last_steps(entries)
    folds: dict[Hashable, Fold] = {}
    ended: set[Hashable] = set()
    for entry in entries:
        kind, last = kinds[entry], lasts.get(entry.line)
        fold = folds.setdefault((kind, last), Fold(entry, count=0))
        if leads_up and entry.author in fold.authors and kind not in ended:
            fold.shown = entry
        fold.count += 1
        fold.authors.add(entry.author)
        if entry.line in lasts:
            fold.is_last = True
            ended.add(kind)
    shown = {fold.shown: fold for fold in folds.values()}
    return [row if isinstance(row, Gap) else shown[row] for row in rows if isinstance(row, Gap) or row in shown]


def _kinds(entries: list[Entry]) -> dict[Entry, Hashable]:
    """A key for each entry, equal for lines that may be folded.

    An indented line's key includes the lines above it, so that each traceback stays whole.
    """
    kinds: dict[Entry, Hashable] = {}
    above: dict[Hashable, int] = {}
    for entry in entries:
        text, stream = entry.line.text, (entry.line.file, entry.line.writer)
        is_bar = "%|" in text
        wording = _OWN_RANK.sub("", text) if _EXCEPTION.match(text) else _NUMBER.sub("#", _BAR_CELLS.sub("", text))
        context = above.get(stream) if text.startswith("  ") and not is_bar else None
        kinds[entry] = kind = entry.author.rank is None, wording, context, *_MATTERS.findall(text)
        above[stream] = hash(kind)
    return kinds


def _last_steps(entries: list[Entry]) -> dict[Line, Hashable]:
    events: list[Event] = []
    runs = ProgressRuns(events)
    for entry in entries:
        runs.take(entry.line, entry.author.rank)
    runs.flush()
    return {event.at: ("step", event.step) for event in events if isinstance(event, Progress)}


def _last_lines(entries: list[Entry], kinds: dict[Entry, Hashable]) -> dict[Line, Hashable]:
    """Each rank's last line. If the rank printed that kind of line often, also its first number: how far it got."""
    counts = Counter((entry.author.rank, kinds[entry]) for entry in entries)
    lasts = {entry.author.rank: entry for entry in entries if entry.author.rank is not None}
    return {
        entry.line: tuple(_COUNTER.findall(_OWN_RANK.sub("", entry.line.text))[:1])
        if counts[rank, kinds[entry]] > 1
        else None
        for rank, entry in lasts.items()
    }
