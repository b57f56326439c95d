"""One attempt, with everything that the inferences need worked out once."""

from dataclasses import dataclass

from postmortem.model.groups import Group, find_groups
from postmortem.model.identity import Roster
from postmortem.model.logfile import Events, overwritten_files
from postmortem.model.ranks import Life, follow_lives
from postmortem.model.sources.flight_recorder import Recordings
from postmortem.model.sources.watchdog import Wait, logged_waits
from postmortem.parse.events import HiddenOutput, Recording


@dataclass(frozen=True)
class Scene:
    events: Events
    roster: Roster
    recordings: Recordings
    waits: list[Wait]
    groups: list[Group]
    lives: dict[int, Life]
    """Of every rank that the logs or dumps know of."""
    hidden: bool
    """Whether a filter or Ray's deduplication keeps some ranks' lines out."""
    overwritten: list[str]
    """The files in which several nodes wrote over one another."""


def set_scene(events: Events, world_size: int | None = None) -> Scene:
    """`world_size` is what an earlier attempt stated, in case this one does not."""
    roster = Roster(events, world_size)
    recordings = Recordings(events.of(Recording))
    waits = _join(logged_waits(events, roster), recordings.waits())
    lives = follow_lives(events, roster, waits)
    return Scene(
        events=events,
        roster=roster,
        recordings=recordings,
        waits=waits,
        groups=find_groups(waits, events, roster),
        lives=lives,
        hidden=bool(events.of(HiddenOutput)),
        overwritten=overwritten_files(events.all),
    )


def _join(logged: list[Wait], recorded: list[Wait]) -> list[Wait]:
    """A dump knows a wait's group and call site; the log's line is the one that a person can open."""
    by_rank = {wait.rank: wait for wait in logged if not wait.assumed_rank}
    joined = [
        wait._replace(at=line.at, since=line.since, timeout=line.timeout) if (line := by_rank.get(wait.rank)) else wait
        for wait in recorded
    ]
    dumped = {wait.rank for wait in recorded}
    return joined + [wait for wait in logged if wait.rank not in dumped and not (wait.assumed_rank and dumped)]
