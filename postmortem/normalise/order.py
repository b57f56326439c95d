"""Put records oldest first. Log viewers export them newest first, or one stream after another."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby, pairwise, repeat
from operator import itemgetter
from statistics import median_low

from postmortem.normalise.prefixes import Peeler
from postmortem.normalise.times import read_stamp
from postmortem.read.records import Origin, Record

_SAMPLED = 48
_LOOKED_AT = 2_000
_NEIGHBOURS = {
    "Traceback (": 'File "',
    "rank      : ": "exitcode  : ",
    "terminate called": "what():",
    "Current thread 0x": 'File "',
    "Process ": "Python v",
    "Timeout at NCCL work": "Some NCCL operations",
    "Some NCCL operations": "To avoid data inconsistency",
}
"""Starts of lines, each with that of the line which its writer prints next."""
_FIRST_OF_NEIGHBOURS = tuple(_NEIGHBOURS)
_CLOCK = re.compile(r"(\d\d):(\d\d):(\d\d)(?:[.,](\d{1,9}))?(?![<\d])")
_STEP = re.compile(r"(?i:step|iter(?:ation)?)[ :=]+(\d{1,9})|\| (\d{1,9})/\d+ \[")

_Instant = tuple[float, str]
_Entry = list[Record]
"""The lines of one record, which keep their order."""


def oldest_first(records: list[Record], peeler: Peeler) -> list[Record]:
    if 2 * len([record for record in records if record.time]) > len(records):
        return _by_envelopes(records, peeler)
    filled = [record for record in records[:: len(records) // _SAMPLED + 1] if record.text]
    stamped = [record.text for record in filled if peeler.stamps(record.text)]
    enough = 0.8 * len(filled)
    stamps = [stamp for text in stamped if (stamp := _printed_instant(text, peeler))] if len(stamped) > enough else []
    trend = _trend(pairwise(stamps)) if len(stamps) > enough else 0
    is_stamped = len(stamps) == len(filled)
    may_be_reversed = not trend and (is_stamped or _has_heading_below_a_frame(_ends_of(records)))
    if not (trend < 0 or (may_be_reversed and _reads_backwards([records], peeler, is_stamped=is_stamped))):
        return records
    entries = _entries(records, (record.follows for record in records))
    return _reversed([(_printed_instant(entry[0].text, peeler), entry) for entry in entries], peeler)


def positions(records: list[Record], *, is_flat: bool) -> Iterable[int | None]:
    """The line numbers that ordered records would have in a plain log; None where they have them already."""
    numbers = [record.line for record in records]
    ordered = sorted(numbers)
    if not is_flat and numbers == ordered:
        return repeat(None)
    gaps = [b - a for a, b in pairwise(ordered)]
    lines_each = median_low([gap for gap in gaps if gap] or [1]) if is_flat else 1
    steps = [max(1, gap // lines_each) if gap or is_flat else 0 for gap in gaps]
    return accumulate(steps[::-1] if numbers and numbers[0] > numbers[-1] else steps, initial=1)


def _by_envelopes(records: list[Record], peeler: Peeler) -> list[Record]:
    stamps = [None if record.follows else read_stamp(record.time) for record in records]
    if 2 * sum(map(bool, stamps)) < sum(not record.follows for record in records):  # in a form that we do not know
        return oldest_first([record._replace(time="") for record in records], peeler)
    instants = [stamp.instant for stamp in stamps if stamp]
    instants = instants if stamps[0] else [instants[0], *instants]
    timed = list(zip(instants, _entries(records, (not stamp for stamp in stamps)), strict=True))
    streams: dict[Origin, list[_Instant]] = {}
    for instant, entry in timed:
        streams.setdefault(entry[0].origin, []).append(instant)
    trend = _trend(chain.from_iterable(map(pairwise, streams.values()))) or _trend(pairwise(instants))
    if trend <= 0 and _reads_backwards(_ties(timed), peeler, is_stamped=True, otherwise=trend < 0):
        timed.reverse()
    return [record for _, entry in sorted(timed, key=itemgetter(0)) for record in entry]


def _reversed(timed: Sequence[tuple[_Instant | None, _Entry]], peeler: Peeler) -> list[Record]:
    """A viewer that sorts by time may leave the lines of one second in the order in which they were written."""
    ties = _ties(timed)
    if len(ties) == 1 or _reads_backwards(ties, peeler, is_stamped=True, otherwise=True):
        return [record for _, entry in reversed(timed) for record in entry]
    return [record for tie in reversed(ties) for record in tie]


def _entries(records: list[Record], follows: Iterable[bool]) -> list[_Entry]:
    entries: list[_Entry] = []
    for record, is_further in zip(records, follows, strict=True):
        if is_further and entries:
            entries[-1].append(record)
        else:
            entries.append([record])
    return entries


def _ties(timed: Sequence[tuple[_Instant | None, _Entry]]) -> list[list[Record]]:
    """The runs of records with one time."""
    return [[record for _, entry in run for record in entry] for _, run in groupby(timed, itemgetter(0))]


def _printed_instant(line: str, peeler: Peeler) -> _Instant | None:
    """By the outermost stamp. Ranks print out of turn, so only a shipper's fractions of a second show an order."""
    stamps = peeler.stamps(line)
    if not (stamp := read_stamp(stamps[0]) if stamps else None):
        return None
    return stamp.instant if stamps[0][10:11] == "T" else (stamp.instant[0], "")


def _trend(pairs: Iterable[tuple[_Instant, _Instant]]) -> int:
    """-1 if the times fall, 0 if they are all the same, and else 1."""
    falls = [a > b for a, b in pairs if a != b]
    return 0 if not falls else -1 if sum(falls) > 0.8 * len(falls) else 1


def _reads_backwards(runs: list[list[Record]], peeler: Peeler, *, is_stamped: bool, otherwise: bool = False) -> bool:
    """What the text shows: a traceback's heading below its frames or, under a shipper's stamps, numbers that fall."""
    upright = backwards = 0
    for above, below in _neighbours(runs, peeler):
        upright, backwards = upright + _precedes(above, below), backwards + _precedes(below, above)
    if upright or backwards or not is_stamped:
        return backwards > upright and (is_stamped or not upright)
    changes = [fall for run in runs for fall in _falls(_ends_of(run), peeler)]
    falls, rises = sum(changes), len(changes) - sum(changes)
    return falls > rises if max(falls, rises) > 2 * min(falls, rises) + 1 else otherwise


def _has_heading_below_a_frame(records: list[Record]) -> bool:
    return any("Traceback (" in below.text and 'File "' in above.text for above, below in pairwise(records))


def _neighbours(runs: list[list[Record]], peeler: Peeler) -> Iterator[tuple[str, str]]:
    """The texts that one writer printed one after the other."""
    for run in runs:
        last: dict[Hashable, str] = {}
        for record in _ends_of(run):
            text, writer, *_ = peeler.peel(record.text)
            text = text.partition("] ")[2] if text.startswith(("[PG ", "[Rank ")) else text
            if not record.follows and (above := last.get((record.origin, writer))):
                yield above, text.lstrip()
            last[record.origin, writer] = text.lstrip()


def _falls(run: list[Record], peeler: Peeler) -> Iterator[bool]:
    """Whether it fell, for each change of the job's own clock and of its count of steps."""
    last: dict[object, tuple[int, ...]] = {}
    for record in run:
        own = record.text if record.time else _CLOCK.sub("", record.text, count=1)
        clock, step, writer = _CLOCK.search(own), _STEP.search(own), peeler.peel(record.text).writer
        readings: dict[object, tuple[int, ...]] = {}
        if clock:  # ranks print out of turn, so fractions count only within one writer's lines
            readings["clock"] = tuple(map(int, clock.groups()[:3]))
            readings["clock", writer] = (*readings["clock"], int((clock[4] or "").ljust(9, "0")))
        if step:
            readings["step", writer] = (int(step[1] or step[2]),)
        yield from (value < last[key] for key, value in readings.items() if last.get(key, value) != value)
        last |= readings


def _ends_of(run: list[Record]) -> list[Record]:
    return run if len(run) <= _LOOKED_AT else [*run[: _LOOKED_AT // 2], *run[-_LOOKED_AT // 2 :]]


def _precedes(first: str, second: str) -> bool:
    pairs = _NEIGHBOURS.items() if first.startswith(_FIRST_OF_NEIGHBOURS) else ()
    return any(first.startswith(start) and second.startswith(following) for start, following in pairs)
