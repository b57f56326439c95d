"""The kinds of line that one run printed, and the other did not."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from postmortem.compare.facts import versions_in
from postmortem.compare.run import Run, Said
from postmortem.compare.settings import run_names, settings_in
from postmortem.normalise.line import Line
from postmortem.read.again import read_again
from postmortem.scan.literals import Literal, Searcher

_NO_WORDING = re.compile(
    r"(?<!\S)\S*[/\\\d]\S*|\btmp\w+|(?i:\b(?:run|job|experiment|name|named|id|host|node|user)\b\W{1,3}\S+)"
    r"|\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|AM|PM|[A-Z]{1,2}[SD]T)\b"
)
_WORD = re.compile(r"[A-Za-z_]{3,40}")
_WARNING = re.compile(r"(?i)warn|error|fail|fall(?:ing|s)? ?back|retry|skipp|overflow|disabl")
_SAYS_NOTHING = re.compile(
    r"  |\t|Traceback \(|During handling|The above exception|frame #|wandb: (?!WARN|ERR)|.*NCCL INFO"
    r"|terminate called|Terminating process"
)
_LABEL = re.compile(r"([A-Za-z][A-Za-z ]{2,30})[\d ]*: ")
_LEVELS = [re.compile(r"\bINFO\b|\bI\d{3,4} \d\d:"), re.compile(r"\bDEBUG\b")]
"""If a run has no line at such a level, its log level was higher. The other run's lines are then not new."""
_OPENING = 10
_FREE_TEXT = 30
"""If both runs have more unique kinds of line than this, they print samples of text. Only warnings then count."""


def only_in(run: Run, other: Run) -> list[Line]:
    """The first line of each kind, warnings first.

    A kind needs a word that the other run never printed, since ranks that write at once mix their lines at random.
    """
    if run.attempt.gaps.overwritten or other.attempt.gaps.overwritten:
        return []
    own, theirs = _unmatched(run, other), _unmatched(other, run)
    labels = {_label(said.line) for said in theirs.values()} - {None}
    openings = {_opening(said.line) for said in theirs.values()} - {None}
    is_free_text = min(len(own), len(theirs)) > _FREE_TEXT
    reached = _reached(run, other)
    kinds = {
        words: said.line
        for words, said in own.items()
        if said in reached
        and _opening(said.line) not in openings
        and (_is_warning(said.line) or not (is_free_text or _label(said.line) in labels))
    }
    unseen = _unseen(set().union(*kinds), other)
    return sorted((line for words, line in kinds.items() if words & unseen), key=lambda line: not _is_warning(line))


def _unmatched(run: Run, other: Run) -> dict[frozenset[str], Said]:
    """The lines with words that the other run lacks, keyed by those words."""
    is_known = _vocabulary([*(line.text for line in other.lines), *run_names(run.ordinary)])
    unlogged = [level for level in _LEVELS if not any(level.search(line.quote) for line in other.lines)]
    found: dict[frozenset[str], Said] = {}
    for said in run.ordinary:
        new = frozenset(word for word in _words(said.line.text) if not is_known(word))
        is_verbose = any(level.search(said.line.quote) for level in unlogged)
        if new and new not in found and not (is_verbose or _is_compared_elsewhere(said.line)):
            found[new] = said
    return found


def _words(text: str) -> list[str]:
    return _WORD.findall(_NO_WORDING.sub(" ", text))


def _vocabulary(texts: list[str]) -> Callable[[str], bool]:
    """A test for whether a word is in the texts. It allows for one line's last word being glued to another's first."""
    known = {word for text in texts for word in _WORD.findall(text)}
    joined = " ".join(known)

    @cache
    def is_known(word: str) -> bool:
        halves = ({word[:cut], word[cut:]} for cut in range(3, len(word) - 2))
        return word in known or word in joined or any(map(known.issuperset, halves))

    return is_known


def _is_compared_elsewhere(line: Line) -> bool:
    text = line.text
    if _SAYS_NOTHING.match(text):
        return True
    return not _is_warning(line) and (any(versions_in(text)) or any(settings_in(text)))


def _is_warning(line: Line) -> bool:
    return line.level in ("W", "E") or bool(_WARNING.search(line.text))


def _opening(line: Line) -> str | None:
    """The first words of a long line. Lines that begin alike are one message with different names in it."""
    words = _words(line.text)
    return " ".join(words[:_OPENING]) if len(words) > _OPENING else None


def _label(line: Line) -> str | None:
    found = _LABEL.search(line.text, 0, 120)
    return found[1] if found else None


def _reached(run: Run, other: Run) -> set[Said]:
    """The lines that the other run got far enough to print."""
    if other.attempt.outcome.ended_well:
        return set(run.ordinary)
    last_step, has_failed = other.attempt.last_step, bool(other.decision.candidates)
    theirs = {tuple(_words(said.line.text)) for said in other.ordinary} - {()}
    shared = {tuple(_words(line.text)): line for line, _ in reversed(run.ordinary)}
    firsts = sorted((line for words, line in shared.items() if words in theirs), key=lambda line: line.order)
    last_shared = {line.file: line.order for line in firsts}
    ending = {line.file: line.order for line, _ in run.attempt.outcome.finishes[::-1]}

    def is_reached(line: Line, step: int) -> bool:
        if line.order >= ending.get(line.file, line.order + 1):
            return False
        in_time = step < (last_step or 0) or (not has_failed and step <= (last_step or 0))
        return in_time or line.order < last_shared.get(line.file, -1)

    return {said for said in run.ordinary if is_reached(*said)}


def _unseen(words: set[str], run: Run) -> set[str]:
    """The words that are nowhere in the parts that the scan skipped. Empty if those parts cannot be read again."""
    unread = set(run.skimmed)
    for log in read_again([run.path], run.skimmed) if words and unread else ():
        unread.discard(log.name)
        words = _not_in(words, log.blocks)
    return set() if unread else words


def _not_in(words: set[str], blocks: Iterator[bytes]) -> set[str]:
    while words:
        searcher = Searcher(map(Literal, words))
        if not (hits := next(filter(None, map(searcher.hits, blocks)), None)):
            break
        words = words - {literal.text for _, literal in hits}
    return words
