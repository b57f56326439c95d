"""Put jobs in order, though PyTorch's stamps name no year and copying a file loses its time."""

from datetime import datetime, timedelta

from postmortem.model.clock import latest
from postmortem.model.jobs.profile import Profile
from postmortem.normalise.times import NO_YEAR, near

_ZONES = timedelta(days=1)
_FRESH = timedelta(days=7)
"""A file that changed this soon after its last stamp is the original, or a fresh copy."""
_AFTER_A_DATED_JOB = timedelta(days=60)
_AFTER_A_YEARLESS_JOB = timedelta(days=245)
"""A job that would be later than this ran in the year before."""


def oldest_first(jobs: list[Profile]) -> list[Profile]:
    """By the logs' dates if those are sure, else by the scheduler's ids, else by likely dates, else by files' times."""
    ends = {job: end for job in jobs if (end := _end(job))}
    dates = {job: date for job, end in ends.items() if (date := _sure_date(job, end))}
    if len(dates) < len(jobs) and all(job.id for job in jobs):
        return sorted(jobs, key=lambda job: [int(part) for part in (job.id or "").split("_")])
    if len(ends) < len(jobs):
        return sorted(jobs, key=lambda job: job.modified)
    if dates:
        limit = min(max(dates.values()), datetime.max - _AFTER_A_DATED_JOB) + _AFTER_A_DATED_JOB
    else:
        limit = min(_last_before(end, _written(job)) for job, end in ends.items()) + _AFTER_A_YEARLESS_JOB
    dates = {job: dates.get(job) or _last_before(end, min(limit, _written(job))) for job, end in ends.items()}
    return sorted(jobs, key=lambda job: (dates[job], job.modified))


def _end(job: Profile) -> datetime | None:
    """By any time stamp, even that of an ordinary line above an error that has none. Any line may name the year."""
    clocks = [event.at.clock for log in job.logs for event in log.events.all[-1:]]
    times = list(filter(None, [*(job.span or ()), *clocks]))
    dated = [time for time in (*times, *(t for log in job.logs for t in log.events.times)) if time.year != NO_YEAR]
    return near(latest(times), max(dated or times)) if times else None


def _sure_date(job: Profile, end: datetime) -> datetime | None:
    if end.year != NO_YEAR:
        return end
    date = _last_before(end, _written(job))
    return date if _written(job) - date < _FRESH + _ZONES else None


def _written(job: Profile) -> datetime:
    """The latest that its stamps can say."""
    return (datetime.fromtimestamp(job.modified) if job.modified else datetime.now()) + _ZONES


def _last_before(yearless: datetime, limit: datetime) -> datetime:
    """29 February may be years back."""
    dates = [near(yearless, limit.replace(year=max(limit.year - back, 1), day=1)) for back in range(5)]
    return next((date for date in dates if date <= limit), dates[-1])
