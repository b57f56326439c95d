"""A job is diagnosed alike on any night of the year, though PyTorch's stamps name no year."""

import re
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from postmortem import analyze
from postmortem.model.clock import earliest, latest
from postmortem.normalise.times import near, parse_time, seconds_between

CASCADE = Path(__file__).parents[1] / "recordings" / "cascade" / "logs"
IN_THE_HANG = datetime(2026, 12, 25, 18, 19, 45)
STAMP = re.compile(r"(?:(?<=[IWEF])1225|2026-12-25)([ _])(\d\d:\d\d:\d\d)")
ORDINARY = datetime(2026, 5, 12)
MIDNIGHTS = [datetime(2028, 2, 29), datetime(2028, 3, 1), datetime(2027, 3, 1), datetime(2027, 1, 1)]


def restamped(folder, midnight, with_years, hours_ahead=0):
    """The recording, with midnight between its last step and its timeouts. One host may be in another zone."""

    def stamp(found, ahead):
        time = datetime.fromisoformat(f"2026-12-25 {found[2]}") + (midnight - IN_THE_HANG) + timedelta(hours=ahead)
        if found[0].startswith("1225"):
            return f"{time:%m%d %T}"
        return f"{time:%F}{found[1]}{time:%T}" if with_years else "" if found[1] == "_" else f"[{time:%m-%d %T}]"

    folder.mkdir()
    for log in CASCADE.iterdir():
        ahead = hours_ahead if "gpu02" in log.name else 0
        (folder / log.name).write_text(STAMP.sub(lambda found, ahead=ahead: stamp(found, ahead), log.read_text()))
    return analyze(folder)


@pytest.mark.parametrize("hours_ahead", [0, 2, -2])
@pytest.mark.parametrize("with_years", [True, False], ids=["some years", "no year"])
@pytest.mark.parametrize("midnight", MIDNIGHTS, ids=lambda time: f"{time:%F}")
def test_hang_across_midnight_is_told_as_on_any_other_night(midnight, with_years, hours_ahead, tmp_path):
    usual = restamped(tmp_path / "usual", ORDINARY, with_years, hours_ahead)
    report = restamped(tmp_path / "odd", midnight, with_years, hours_ahead)

    def on_that_night(moment):
        time = near(parse_time(moment.time), ORDINARY) + (midnight - ORDINARY)
        return f"{time:%F %T}" if with_years else f"{time:%m-%d %T}"

    assert len({moment.time[:-9] for moment in usual.timeline if moment.time}) == 2
    assert [each.time for each in report.timeline] == [each.time and on_that_night(each) for each in usual.timeline]
    told = {"cause", "confidence", "summary", "culprit_ranks", "reasoning"}
    assert report.verdict.model_dump(include=told) == usual.verdict.model_dump(include=told)
    assert (report.job.failure, report.other_jobs) == (usual.job.failure, [])
    assert report.job.ended == (usual.job.ended + (midnight - ORDINARY) if with_years else None)


@pytest.mark.parametrize(
    ("earlier", "later", "hours"),
    [
        ("2028-02-29 09:00:00", "0229 10:00:00", 1),
        ("Feb 29 09:00:00", "2028-02-29 10:00:00", 1),
        ("2028-02-28 23:00:00", "0301 00:00:00", 25),
        ("0228 23:00:00", "0229 00:00:00", 1),
        ("Feb 29 23:00:00", "0301 00:00:00", 1),
        ("0228 23:00:00", "0301 00:00:00", 1),
        ("1231 23:00:00", "0101 00:00:00", 1),
        ("1231 00:00:00", "0229 00:00:00", 60 * 24),
        ("Feb 29 00:00:00", "2025-02-28 00:00:00", 365 * 24),
    ],
)
def test_time_between_stamps(earlier, later, hours):
    first, second = parse_time(earlier), parse_time(later)
    assert (seconds_between(first, second), seconds_between(second, first)) == (3600 * hours, -3600 * hours)


def test_leap_day_stands_between_its_neighbours():
    before, leap_day, after = map(parse_time, ("0228 23:00:00", "0229 12:00:00", "0301 01:00:00"))
    assert (latest([before, leap_day, after]), earliest([after, leap_day, before])) == (after, before)
    assert latest([parse_time("1231 12:00:00"), leap_day, after]) == after


@pytest.mark.parametrize("reference", [datetime.min, datetime.max])
@pytest.mark.parametrize("stamp", ["0101 00:00:00", "0229 00:00:00", "1231 00:00:00"])
def test_absurd_year_beside_a_stamp_without_one(stamp, reference):
    assert f"{near(parse_time(stamp), reference):%m%d %T}" == stamp
