"""Find the seams in a file that holds several hosts' logs one after another, as `cat` and `kubectl logs` give them."""

from collections.abc import Iterable
from datetime import datetime
from itertools import pairwise

from postmortem.model.clock import SKEW
from postmortem.model.logfile import Events, time_of
from postmortem.normalise.times import seconds_between
from postmortem.parse.events import Event, Launch

_LONGEST_SILENCE = 40 * 60
"""Seconds by which one host's last stamp may precede another's first: a timeout lies between them."""


def concatenated_parts(events: Events) -> list[list[Event]]:
    """Each host's log starts with its launcher's line, as a restart does. But after a restart time does not go back."""
    if not events.has(Launch):
        return [events.all]
    launches = [index for index, event in enumerate(events.all) if index and isinstance(event, Launch)]
    first, *runs = (events.all[start:end] for start, end in pairwise([0, *launches, len(events.all)]))
    parts = [first]
    for run in runs:
        if _ran_beside(run, parts[-1]):
            parts.append(run)
        else:
            parts[-1] += run
    return parts


def _ran_beside(run: list[Event], above: list[Event]) -> bool:
    inherited = None if run[0].at.time else run[0].at.clock
    stamps = [stamp for event in run if (stamp := time_of(event) or event.at.clock) and stamp != inherited]
    if not (stamps and (began := _first_time(above)) and (ended := _first_time(reversed(above)))):
        return False
    return seconds_between(stamps[0], ended) > SKEW and seconds_between(stamps[-1], began) < _LONGEST_SILENCE


def _first_time(events: Iterable[Event]) -> datetime | None:
    return next(filter(None, map(time_of, events)), None)
