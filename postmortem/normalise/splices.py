"""Separate records that share a line: redraws of a progress bar, and writers that cut into one another."""

import re
from collections.abc import Iterator

from postmortem.normalise.line import Writer
from postmortem.normalise.masks import by_shape
from postmortem.normalise.prefixes import C10_HEADER, GLOG_HEADER, RANK, Peeled, unnamed

BAR = re.compile(r"\[\d+:\d\d(?::\d\d)?[<,] ?[^\]]*?(?:/s|s/\w+)[^\]]*\]")
_RECORD = re.compile(
    rf"(?:\[default\d+\]:)?{unnamed(RANK)}|{unnamed(C10_HEADER)}|{unnamed(GLOG_HEADER)}"
    r"|Traceback \(most recent call last\):|Exception (?:ignored in|in thread)|  File \"(?=[^\"]*\", line)"
    r"|Fatal Python error|slurmstepd\b|srun: |terminate called|\[\d{4}-\d\d-\d\d \d\d:\d\d:\d\d[,.]\d+\] \["
)
# Far cheaper than _RECORD, and true of every line that it can match.
_MAYBE_RECORD = re.compile(r"\]:|:\d+\]|Traceback|Exception|File \"|Fatal|slurmstepd|srun|terminate|\] \[")
_OWN_WORDS = re.compile(r"(?:Original|Exception Group|traceback +:|^[\s|+]*) ?$")
_DOUBLED_NAME = re.compile(r"^ *([\w.]+(?:Error|Exception))(?:[ :]*\1)+[ :]*")
_DOUBLED_MESSAGE = re.compile(r"(.{4,400}?)\1+")
_NOT_FINITE = re.compile(r"(?i)\b(?:nan|inf)\b")
_HEADING = "Traceback (most recent call last):"
_CHAINED = ("During handling of", "The above exception was")
_REDRAWS_KEPT = 3
_REDRAWS_SAMPLED = 40


def split_redraws(line: str) -> list[str]:
    """What a line with carriage returns showed: all its records, but of a bar's states only some."""
    parts = [part for part in line.split("\r") if part and not part.isspace()]
    if len(parts) <= _REDRAWS_KEPT:
        return parts
    earlier = parts[:-_REDRAWS_KEPT]
    sampled = set(_sample_of_redraws(earlier))
    kept = dict.fromkeys(part for n, part in enumerate(earlier) if n in sampled or not part.rstrip().endswith("]"))
    return [*kept, *parts[-_REDRAWS_KEPT:]]


def _sample_of_redraws(parts: list[str]) -> Iterator[int]:
    """The places of states at even distances, and of the two between which a NaN comes to stay."""
    if len(parts) > 2 * _REDRAWS_KEPT:
        yield from range(0, len(parts), len(parts) // _REDRAWS_SAMPLED + 1)
    if nans := len(_NOT_FINITE.findall(parts[-1])):
        finite = next((n for n in reversed(range(len(parts))) if len(_NOT_FINITE.findall(parts[n])) < nans), -1)
        yield from (finite, finite + 1)


@by_shape
def next_record(text: str) -> int | None:
    """Where a further record starts in a text.

    >>> next_record("3/9 [00:01<00:02, 3it/s][rank1]: boom")
    24
    """
    if ("/s" in text or "s/" in text) and (bar := BAR.search(text)) and text[bar.end() :].strip():
        return bar.end()
    starts = (record.start() for record in _RECORD.finditer(text, 1)) if _MAYBE_RECORD.search(text, 1) else ()
    return next((start for start in starts if not _OWN_WORDS.search(text[:start])), None)


class QuotedTraceback:
    """A logger puts its prefix before a message's first line only, as in SGLang's `hit an exception: Traceback (`."""

    def __init__(self) -> None:
        self.writer: Writer | None = None
        """Of the traceback that is being quoted."""
        self._among_frames = False

    def writer_of(self, text: str, own: Writer, line: Peeled) -> Writer:
        """`text` is one of the records in `line`, and `own` the writer by its prefixes."""
        if line.text.endswith(f": {_HEADING}") and (line.writer.rank is not None or line.writer.tag):
            self.writer, self._among_frames = line.writer, True
        elif self.writer is None or own != self.writer._replace(rank=None, tag=own.tag and self.writer.tag):
            return own
        elif text.startswith(_CHAINED):
            self._among_frames = True
        elif text and not self._among_frames:
            self.writer = None
        elif text and not text.startswith((" ", _HEADING)):
            self._among_frames = False
        return self.writer or own


def undouble_name(text: str) -> str:
    """Python writes an exception's name, colon and message apart, so ranks that fail together mix them.

    >>> undouble_name("ImportErrorImportError: : no module")
    'ImportError: no module'
    >>> undouble_name("KeyErrorKeyError: : 'RANK''RANK'")
    "KeyError: 'RANK'"
    """
    if not (name := _DOUBLED_NAME.match(text)):
        return text
    message = text[name.end() :]
    once = _DOUBLED_MESSAGE.fullmatch(message)
    return f"{name[1]}: {once[1] if once else message}"
