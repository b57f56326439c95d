"""Separate records that share a line: redraws of a progress bar, and writers that cut into one another."""

import re

from postmortem.normalise.masks import by_shape
from postmortem.normalise.prefixes import C10_HEADER, GLOG_HEADER, RANK, unnamed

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
_REDRAWS_KEPT = 3


def split_redraws(line: str) -> list[str]:
    """What a line with carriage returns showed: all its records, but only the last states of a bar."""
    parts = [part for part in line.split("\r") if part and not part.isspace()]
    if len(parts) <= _REDRAWS_KEPT:
        return parts
    others = dict.fromkeys(part for part in parts[:-_REDRAWS_KEPT] if not part.rstrip().endswith("]"))
    return [*others, *parts[-_REDRAWS_KEPT:]]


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
