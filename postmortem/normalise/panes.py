"""Undo what a terminal does to the lines of a log, and the indentation of a paste."""

import re
from collections.abc import Callable
from itertools import pairwise

from postmortem.normalise.masks import by_shape, mask
from postmortem.normalise.prefixes import C10_HEADER, GLOG_HEADER, RANK, unnamed
from postmortem.read.records import Record
from postmortem.util import limits

PrefixLength = Callable[[str], int]

_AT_THE_MARGIN = re.compile(
    rf"([ \t]*)(?:Traceback \(most|{unnamed(RANK)}|{unnamed(C10_HEADER)}|{unnamed(GLOG_HEADER)})"
)
_OWN_LINE = re.compile(
    r"  File|Traceback|Thread \w+ \(|Process \d+: |(?:\w+\.)*[A-Z]\w+(?:Error|Exception)(?:: |:?$)|srun: |slurmstepd"
    r"|terminate called|Exception raised from |  what\(\)|frame #\d"
    # the rows of `kubectl get pods` and `get events`, which are all as wide as their header
    r"|(?:[\w./-]+ +){1,2}\d+/\d+ +[A-Z][\w:/]+ +\d|(?:[\w<>]+ +){1,2}(?:Normal|Warning) +[A-Z]\w+ +[Pp]od/"
)
_PADDED_NUMBER = re.compile(r"(?i)[\d .,+-]|(?<=\d)e|\b(?:nan|inf)\b")
"""Lines of steps keep their width whatever their numbers, and say one thing."""
_UNFINISHED = re.compile(rf"{unnamed(C10_HEADER)}.*[^.!)]$|\*\*\* (?:JOB|STEP) [^*]*$")
"""A record of PyTorch's C++ code, or of SLURM, that breaks off in mid-sentence."""
_WHOLE_FRAME = re.compile(r'", line \d+, in \S+$')
_MAY_STAND_ALONE = re.compile(r"(?:\w+\.)+[A-Z]\w+(?::|$)|[=*-]{5}|[A-Z]\w+: |\[[A-Z]|  \S")
_INDENTED_BY_PYTHON = ('File "', "+ ", "| ")
_NARROWEST_TERMINAL, _WIDEST_TERMINAL = 60, 300
_WIDEST_PANE = 1_000
_USUAL_WIDTHS = {80, 100, 120, 132, 160, 200}
_OPENING, _SHORT_PREFIX = 10, 7
_LARGEST_PASTE = 200_000


def dedent(lines: list[Record]) -> list[Record]:
    """Take away the indentation that all lines share, but for a first one that was copied without it."""
    if not all(line.text[:1] in " \t" or line.text.isspace() for line in lines[1:] or lines):
        return lines
    if not (filled := [line.text for line in lines[1:] or lines if line.text.strip()]):
        return lines
    shallowest = min(filled, key=lambda text: len(text) - len(text.lstrip(" \t")))
    text = shallowest.lstrip(" \t")
    margin = shallowest.removesuffix(text)
    if not lines[0].text.startswith(margin) and (len(filled) < 3 or lines[0].text.startswith("Thread ")):
        return lines  # the rest of a wrapped line, or the frames under py-spy's heading
    return _without(margin.removesuffix("  ") if text.startswith(_INDENTED_BY_PYTHON) else margin, lines)


def dedent_block(lines: list[Record]) -> list[Record]:
    """The same for a log amid prose, which shows by the lines that programs start at the margin."""
    margins = set()
    for found in filter(None, (_AT_THE_MARGIN.match(line.text) for line in lines)):
        if not found[1]:
            return lines
        margins.add(found[1])
    return _without(min(margins, key=len, default=None), lines)


def _without(margin: str | None, lines: list[Record]) -> list[Record]:
    return [line._replace(text=line.text.removeprefix(margin)) for line in lines] if margin else lines


def unwrap(lines: list[Record], prefix_length: PrefixLength) -> list[Record]:
    """Join the lines that a terminal broke, be it in the middle of a word."""
    texts = [line.text for line in lines]
    is_paste = sum(map(len, texts)) < _LARGEST_PASTE
    if max(map(len, texts), default=0) <= _WIDEST_PANE and not (is_paste and _word_margin(texts, prefix_length)):
        lines = _join_rows(lines, *_hard_wrap(texts, prefix_length))
    return _join_at_words(lines, prefix_length) if is_paste else lines


def _join_rows(lines: list[Record], width: int, rests: set[int]) -> list[Record]:
    joined: list[Record] = []
    for place, line in enumerate(lines if rests else ()):
        if place in rests and len(joined[-1].text) < limits.LINE_LENGTH:
            joined[-1] = joined[-1].joined(line, " " * (width - len(lines[place - 1].text)))
        else:
            joined.append(line)
    return joined or lines


def _join_at_words(lines: list[Record], prefix_length: PrefixLength) -> list[Record]:
    texts = [line.text for line in lines]
    if not ((margin := _word_margin(texts, prefix_length)) or any(map(_leaves_open, texts))):
        return lines
    joined = lines[:1]
    for above, line in pairwise(lines):
        start, at_word = joined[-1].text, margin and _overflows(above.text, line.text, margin)
        if (at_word or _closes(start, line.text)) and _may_go_on(above.text, line.text, prefix_length):
            joined[-1] = joined[-1].part(start.rstrip()).joined(line, " ") if at_word else joined[-1].joined(line)
        else:
            joined.append(line)
    return joined


def _may_go_on(line: str, following: str, prefix_length: PrefixLength) -> bool:
    is_listed = line.startswith("  ") and following.startswith("  ")  # as frames are, which may be equally long
    is_boxed = line.endswith(("│", "╮", "╯"))
    return bool(following) and not (is_listed or is_boxed or _OWN_LINE.match(following) or prefix_length(following))


def _hard_wrap(lines: list[str], prefix_length: PrefixLength) -> tuple[int, set[int]]:
    """A terminal's width, and the places of the lines that go on from a full row. tmux drops a row's last spaces."""
    longest_first = sorted(lines, key=len, reverse=True)
    width = next((len(line) for line in longest_first if "│" not in line and len(set(line[:80])) > 8), 0)
    if width + 1 in _USUAL_WIDTHS and len({mask(line) for line in lines if len(line) == width}) == 1:
        width += 1

    def sure_prefix_length(line: str) -> int:
        """The rest of an address, `03: `, looks like srun's label."""
        return length if (length := prefix_length(line)) > _SHORT_PREFIX else 0

    def may_be_a_rest(above: str, line: str) -> bool:
        return (
            (len(above) >= width - 1 or line[:1].islower())
            and _may_go_on(above, line, sure_prefix_length)
            and mask(line[:_OPENING]) != mask(above[:_OPENING])
        )

    full = range(width - 2, width + 1) if width >= _NARROWEST_TERMINAL else ()
    after_full = [n for n, above in enumerate(lines[:-1], 1) if len(above) in full and may_be_a_rest(above, lines[n])]
    own = {line[:_OPENING] for above, line in pairwise(["", *lines]) if len(above) < width - 2} if after_full else set()
    openings = {mask(start) for start in own if len(start) == _OPENING}
    rests = {place for place in after_full if not _opens_as_others_do(lines[place], openings, prefix_length)}
    return width, rests if _is_wrapped(lines, width, rests) else set()


def _opens_as_others_do(line: str, openings: set[bytes], prefix_length: PrefixLength) -> bool:
    if prefix := mask(line[: prefix_length(line)]):
        return any(opening.startswith(prefix) for opening in openings)
    return mask(line[:_OPENING]) in openings


def _is_wrapped(lines: list[str], width: int, rests: set[int]) -> bool:
    """Several rows that say different things end at one column, or the only one at a usual width.

    Every log has a longest line, so one at any other width proves nothing.
    """
    if not rests:
        return False
    full = {_PADDED_NUMBER.sub("", lines[place - 1]) for place in rests if len(lines[place - 1]) == width}
    nearly = {_PADDED_NUMBER.sub("", line) for line in lines if width - 12 < len(line) < width - 2}
    if len(full) > max(1, len(nearly)):  # lines that are wrapped at words vary in length
        return True
    breaks = [(lines[place - 1], lines[place]) for place in rests if len(lines[place - 1]) >= width - 1]
    if width not in _USUAL_WIDTHS:
        breaks = [(row, rest) for row, rest in breaks if _UNFINISHED.search(row) and rest.endswith((".", "*"))]
    return any(not (_WHOLE_FRAME.search(row) or _MAY_STAND_ALONE.match(rest)) for row, rest in breaks)


def _word_margin(lines: list[str], prefix_length: PrefixLength) -> int | None:
    """The width at which Rich wrapped records between words, which it shows by leaving the space at the line's end."""
    margin = max(map(len, lines), default=0)
    if not _NARROWEST_TERMINAL <= margin <= _WIDEST_TERMINAL:
        return None
    breaks = sum(
        line.endswith(" ")
        and _overflows(line, following, margin)
        and bool(prefix_length(line) and not prefix_length(following))
        for line, following in pairwise(lines)
        if len(line) < margin
    )
    return margin if breaks > 1 else None


def _overflows(line: str, following: str, margin: int) -> bool:
    """Whether the first word of `following` would not have fitted on the line before."""
    word = following.partition(" ")[0]
    return bool(line and word) and len(line.rstrip()) + 1 + len(word) > margin


def _closes(line: str, following: str) -> bool:
    """Whether `following` closes a bracket that a long line left open."""
    return _leaves_open(line) and following.count(")") > following.count("(") and not following.startswith("  ")


@by_shape
def _leaves_open(line: str) -> bool:
    is_long = _NARROWEST_TERMINAL <= len(line) < limits.LINE_LENGTH
    return is_long and "\r" not in line and line.count("(") > line.count(")")
