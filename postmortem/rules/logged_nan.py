"""A loss that was not finite for a while, in the steps that the scan kept."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.rules.findings import LoggedNan


def logged_nan(attempt: Attempt) -> Iterator[LoggedNan]:
    """The first loss that is not finite. A progress bar shows NaN before the first step too, which is ignored."""
    nans = (each for step in attempt.steps for each in step.readings if each.is_nan and (each.step or not step.bar))
    if first := min(nans, key=lambda reading: reading.place, default=None):
        yield LoggedNan(evidence=(first.at,), first=first)
