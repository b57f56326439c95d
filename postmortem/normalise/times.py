"""Time stamps, many of which name no year."""

import re
from calendar import isleap
from datetime import MAXYEAR, MINYEAR, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

NO_YEAR = 1904
"""The year of a stamp that names none: a leap year in which nobody trained."""
_COMMON_YEAR = 1906

_MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
_CLOCK = r"(?P<hour>\d\d):(?P<minute>\d\d):(?P<second>\d\d)"
_FORMS = [
    re.compile(rf"(?P<year>\d{{4}})[-/](?P<month>\d\d)[-/](?P<day>\d\d)[T_ ]{_CLOCK}"),
    re.compile(rf"(?P<month>\d\d)/(?P<day>\d\d)/(?P<year>\d{{4}}) {_CLOCK}"),
    re.compile(rf"(?P<month>\d\d?)-?(?P<day>\d\d) {_CLOCK}"),  # c10 pads nothing: 105 is 5 January
    re.compile(rf"(?P<month>[A-Z][a-z]{{2}}) +(?P<day>\d\d?) {_CLOCK}(?: (?P<year>\d{{4}}))?"),
    re.compile(rf"(?P<month>[A-Z][a-z]{{2}}) (?P<day>\d\d?), (?P<year>\d{{4}}) (?:@ )?{_CLOCK}"),  # Kibana
]
_AFTER_SECONDS = re.compile(r":\d\d:\d\d(?:[.,](?P<fraction>\d{1,9}))?\d*(?P<zone>Z|[+-]\d\d:?\d\d)?")
_SINCE_EPOCH = re.compile(r"(\d{10})\.?(\d{0,9})[\d.]*")
_EPOCH = datetime(1970, 1, 1)


class Stamp(NamedTuple):
    """The time that a log shipper put on a record."""

    instant: tuple[float, str]
    """Sorts as the times do: seconds, and the digits of their fraction."""
    time: datetime
    zone: str


def read_stamp(text: str) -> Stamp | None:
    """A date and time, or seconds since the epoch with or without a point before their fraction.

    >>> read_stamp("1777971600250").instant == read_stamp("2026-05-05T11:00:00.25+02:00").instant
    True
    """
    if counted := _SINCE_EPOCH.fullmatch(text):
        return Stamp((int(counted[1]), counted[2].rstrip("0")), _EPOCH + timedelta(seconds=int(counted[1])), "Z")
    if not ((rest := _AFTER_SECONDS.search(text)) and (time := parse_time(text[: rest.start() + 11]))):
        return None
    zone = rest["zone"] or ""
    seconds = (time - _EPOCH - utc_offset(zone or "Z")).total_seconds()
    return Stamp((seconds, (rest["fraction"] or "").rstrip("0")), time, zone)


@lru_cache(maxsize=4096)
def parse_time(stamp: str) -> datetime | None:
    """
    >>> print(parse_time("2025-06-26_06:24:45"), parse_time("105 06:24:44"), sep=" / ")
    2025-06-26 06:24:45 / 1904-01-05 06:24:44
    """
    found = next((match for form in _FORMS if (match := form.match(stamp))), None)
    if found is None:
        return None
    try:
        month = int(found["month"]) if found["month"].isdigit() else _MONTHS.index(found["month"]) + 1
        year = int(found.groupdict().get("year") or NO_YEAR)
        return datetime(year, month, int(found["day"]), int(found["hour"]), int(found["minute"]), int(found["second"]))
    except ValueError:
        return None


@lru_cache
def utc_offset(zone: str) -> timedelta:
    """
    >>> utc_offset("Z"), utc_offset("-05:30").total_seconds()
    (datetime.timedelta(0), -19800.0)
    """
    if zone == "Z":
        return timedelta()
    return timedelta(hours=int(zone[:3]), minutes=int(zone[0] + zone[-2:]))


def near(time: datetime, reference: datetime) -> datetime:
    """`time`, moved to the year that brings it closest to `reference` if it names none.

    >>> print(near(parse_time("0229 08:00:00"), datetime(2025, 3, 1)))
    2024-02-29 08:00:00
    """
    if time.year != NO_YEAR:
        return time
    year = min(max(reference.year + round((reference.month - time.month) / 12), MINYEAR), MAXYEAR)
    if _is_leap_day(time):
        around = range(max(year - 4, MINYEAR), min(year + 4, MAXYEAR) + 1)
        year = min(filter(isleap, around), key=lambda leap: abs(leap - year))
    return time.replace(year=year)


def seconds_between(earlier: datetime, later: datetime) -> float:
    """Negative where `later` is in fact the earlier one. A year that neither names has no 29 February, unless one does.

    >>> seconds_between(parse_time("1231 23:59:58"), parse_time("2026-01-01 00:00:03"))
    5.0
    """
    is_open = earlier.month != later.month and earlier.year == NO_YEAR == later.year
    if is_open and not (_is_leap_day(earlier) or _is_leap_day(later)):
        earlier = earlier.replace(year=_COMMON_YEAR)
    return seconds_from(earlier, later)


def seconds_from(origin: datetime, time: datetime) -> float:
    """To sort by. Unlike `seconds_between`, it leaves room for a 29 February that a third stamp may name."""
    if time.year != NO_YEAR:
        return (time - near(origin, time)).total_seconds()
    if origin.year != NO_YEAR:
        return (near(time, origin) - origin).total_seconds()
    return (time - origin).total_seconds() + round((origin.month - time.month) / 12) * 366 * 86_400


@lru_cache(maxsize=4096)
def set_back(time: datetime, seconds: float, in_leap_year: bool) -> datetime:
    """A stamp without a year stays without one.

    >>> print(set_back(parse_time("0301 00:05:00"), 600, in_leap_year=False))
    1904-02-28 23:55:00
    """
    if time.year != NO_YEAR:
        return time - timedelta(seconds=seconds) if MINYEAR < time.year < MAXYEAR else time
    year = NO_YEAR if in_leap_year or _is_leap_day(time) else _COMMON_YEAR
    return (time.replace(year=year) - timedelta(seconds=seconds)).replace(year=NO_YEAR)


def shows_leap_year(time: datetime) -> bool:
    return _is_leap_day(time) if time.year == NO_YEAR else isleap(time.year)


def _is_leap_day(time: datetime) -> bool:
    return time.day == 29 and time.month == 2
