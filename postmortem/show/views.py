"""Choose the lines to show."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter

from postmortem.model.known import fact
from postmortem.normalise.line import Line
from postmortem.report.build.verdicts import verdict_for
from postmortem.rules.finding import Tier
from postmortem.show.authors import LAUNCHER
from postmortem.show.folding import FRAME, Fold, fold_lines, innermost_frames
from postmortem.show.source import Entry, Gap, Source, without_copies
from postmortem.util.errors import PostmortemError
from postmortem.util.ranges import name_ranks

Row = Fold | Gap | str
"""A line with those that it stands for, a stretch that was not read, or a remark."""

_MOST_LASTS = 8
_MOST_CULPRITS = 4
_BY_TIME = attrgetter("seconds")


@dataclass
class View:
    heading: str
    rows: list[Row]
    marked: Entry | None = None
    notes: list[str] = field(default_factory=list)


def of_rank(source: Source, number: int, tail: int) -> View:
    files, unsearched = [], False
    for rows, complete_from in source.read([number], tail).values():
        own = [row for row in rows if _concerns(row, number, complete_from)]
        unsearched |= any(isinstance(row, Gap) for row in own)
        files += [own] if any(isinstance(row, Entry) for row in own) else []
    merged = list(heapq.merge(*without_copies(files), key=_BY_TIME))
    places = [index for index, row in enumerate(merged) if isinstance(row, Entry)]
    attempt, rank = source.attempt, source.attempt.rank(number)
    if not places and number not in attempt.world:
        raise PostmortemError(_no_such_rank(source, number))

    who = f"Rank {number}" + (f" on {host}" if (host := attempt.host_of(number)) else "")
    if not places:
        where = "the parts of these logs that could be searched" if unsearched else "these logs"
        heading = f"{who} printed nothing in {where}, or nothing that names it."
    else:
        count = min(tail, len(places))
        heading = f"{who}: its last {count} lines" if count > 1 else f"{who}: its last line"
    last = merged[places[-tail] if len(places) >= tail else 0 :]
    shown: list[Row] = [row if isinstance(row, Gap) else Fold(row) for row in last]
    if said := dict.fromkeys(filter(None, [rank.stopped, rank.exit and rank.exit.at])):
        shown += [f"what its launcher said of rank {number}", *(Fold(Entry(line, LAUNCHER, 0)) for line in said)]
    return View(heading, _join_gaps(shown), notes=list(_notes(source)))


def around_failure(source: Source, tail: int) -> View:
    files = source.read(source.decision.blame.ranks[:_MOST_CULPRITS], 1)
    distinct = without_copies([rows for rows, _ in files.values()])
    rows = sorted(chain.from_iterable(map(innermost_frames, distinct)), key=_BY_TIME)
    failure = _first_failure(source, [row for row in rows if isinstance(row, Entry)])
    split = rows.index(failure) if failure else len(rows)
    before, after = fold_lines(rows[:split], leads_up=True), fold_lines(rows[split:], leads_up=False)
    following = _first(after, max(1, tail // 2))
    leading = _first(before[::-1], tail - sum(not isinstance(row, Gap) for row in following))[::-1]
    above = before[: len(before) - len(leading)]
    shown = [*_only_lasts(above), *leading, *following, *_left_out(after[len(following) :], "later")]
    heading = verdict_for(source.decision, show="").summary
    notes = [] if rows else ["These files hold no lines of a log."]
    if any(isinstance(row, Fold) and FRAME.match(row.shown.line.text) for row in shown):
        notes.append("Of each traceback only the last frame is shown; --rank N shows all.")
    return View(heading, _join_gaps(shown), failure, [*notes, *_notes(source)])


def _concerns(row: Entry | Gap, number: int, complete_from: int) -> bool:
    return row.first < complete_from if isinstance(row, Gap) else row.author.rank == number


def _no_such_rank(source: Source, number: int) -> str:
    attempt = source.attempt
    if size := fact(attempt.world_size):
        return f"no rank {number} in this job, which has {name_ranks(range(size))}"
    seen = f"they show {name_ranks(attempt.ranks)}" if attempt.ranks else "no line names a rank"
    return f"no rank {number} in these logs: {seen}, and the job's size is not stated"


def _first_failure(source: Source, entries: list[Entry]) -> Entry | None:
    """The line that the verdict rests on. In a hang that is the first timeout, whichever rank is to blame."""
    for winner in source.decision.candidates[:1]:
        timeouts = [*source.attempt.timeouts, *source.attempt.first_timeouts.values()]
        fatal = [line for error in source.attempt.errors if error.fate == "fatal" for line in error.lines]
        own = [[winner.first.line], winner.first.evidence]
        choices = [timeouts, *own, fatal] if winner.tier == Tier.WAITING else [*own, timeouts, fatal]
        return next(filter(None, (_earliest(lines, entries) for lines in choices)), None)
    return None


def _earliest(lines: list[Line], entries: list[Entry]) -> Entry | None:
    """The first entry that shows one of these lines.

    It compares place and text, because the model's lines are other objects, and may be duplicates that were dropped.
    """
    places, texts = {(line.file, line.number) for line in lines}, {line.text for line in lines}
    alike = [entry for entry in entries if entry.line.text in texts]
    return next((entry for entry in alike if (entry.line.file, entry.line.number) in places), next(iter(alike), None))


def _first(rows: list[Fold | Gap], count: int) -> list[Fold | Gap]:
    """The first `count` lines, with the gaps between them."""
    places = [index for index, row in enumerate(rows) if not isinstance(row, Gap)][:count]
    return rows[: places[-1] + 1] if places else []


def _only_lasts(rows: list[Fold | Gap]) -> Iterator[Row]:
    """Only the ranks' last lines, so that a rank that went silent long before the failure is still shown."""
    places = [index for index, row in enumerate(rows) if isinstance(row, Fold) and row.is_last][:_MOST_LASTS]
    for start, end in zip([-1, *places], [*places, len(rows)], strict=True):
        between = rows[start + 1 : end]
        yield from (row for row in between if isinstance(row, Gap) and start >= 0)
        yield from _left_out(between, "other" if start >= 0 else "earlier")
        yield from rows[end : end + 1]


def _left_out(rows: list[Fold | Gap], which: str) -> list[str]:
    return [f"{which} lines left out; a larger --tail shows them"] * any(not isinstance(row, Gap) for row in rows)


def _join_gaps(rows: list[Row]) -> list[Row]:
    """One gap for each file between two lines."""
    joined: list[Row] = []
    open_gaps: dict[str, Gap] = {}
    for row in rows:
        if not isinstance(row, Gap):
            open_gaps.clear()
        elif (gap := open_gaps.setdefault(row.file, row)) is not row:
            gap.first, gap.last = min(gap.first, row.first), max(gap.last, row.last)
            continue
        joined.append(row)
    return joined


def _notes(source: Source) -> Iterator[str]:
    loaded = source.loaded
    if len(loaded.attempts) > 1:
        yield f"This is job {source.job.name}, one of {len(loaded.attempts)} here; --job chooses another."
    if (attempts := len(loaded.attempts[source.job])) > 1:
        yield f"This is the last of {attempts} attempts."
    if source.attempt.gaps.hidden:
        yield "Some ranks' lines are hidden: drop --local-ranks-filter, or set RAY_DEDUP_LOGS=0."
    for file in source.attempt.gaps.overwritten:
        yield f"{file}: several nodes wrote over one another, so lines are cut, missing and out of order."
    yield from (f"{file}: {reason}." for file, reason in list(loaded.coverage.damaged.items())[:5])
