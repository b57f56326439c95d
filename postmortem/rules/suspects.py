"""Which of the ranks that others wait for can be named, and how surely."""

from dataclasses import dataclass, field

from postmortem.model.build import Scene
from postmortem.model.logfile import precedes
from postmortem.model.ranks import Life
from postmortem.model.sources.watchdog import DEFAULT_GROUP
from postmortem.normalise.line import Line
from postmortem.parse.events import (
    Absence,
    Exit,
    Progress,
    UniqueIdWait,
)
from postmortem.parse.frames import distributed_call
from postmortem.rules.findings import Confidence
from postmortem.util.ranges import name_ranks


@dataclass
class Suspects:
    ranks: set[int]
    confidence: Confidence
    evidence: list[Line] = field(default_factory=list)
    reasoning: list[str] = field(default_factory=list)


def victims_of(scene: Scene) -> set[int]:
    """A rank that aborted without a word was most likely a waiter whose lines are hidden."""
    return {rank for rank, life in scene.lives.items() if life.is_victim or life.aborted or _stack_is_waiting(life)}


def _stack_is_waiting(life: Life) -> bool:
    return life.stack is not None and distributed_call(life.stack.frames) is not None


def proven(scene: Scene, absent: set[int], victims: set[int]) -> Suspects | None:
    """The ranks whose own counters, or whose peers' explicit word, show that they never came."""
    proofs = {rank: line for rank in sorted(absent) if (line := _lag_in_counters(scene, rank))}
    proofs |= {rank: line for rank in sorted(absent) if (line := scene.recordings.proof_of_lag(rank))}
    proofs |= _named_by_peers(scene, absent, victims)
    if not proofs:
        return None
    unheard = absent - set(proofs)
    note = [f"Nothing shows where {name_ranks(unheard)} stood."] if unheard else []
    return Suspects(set(proofs), "medium" if unheard else "high", list(dict.fromkeys(proofs.values()))[:2], note)


def _lag_in_counters(scene: Scene, rank: int) -> Line | None:
    """A dump signal's counters are the default group's, so they count only if the hang is there."""
    signal = scene.lives[rank].signal if rank in scene.lives else None
    if signal is None or signal.enqueued is None:
        return None
    default = (wait for group in scene.groups if group.name == DEFAULT_GROUP for wait in group.waits[:1])
    behind = any(wait.seq is not None and signal.enqueued < wait.seq and not wait.is_point_to_point for wait in default)
    return signal.at if behind and signal.enqueued == signal.completed else None


def _named_by_peers(scene: Scene, absent: set[int], victims: set[int]) -> dict[int, Line]:
    """A desync report and a monitored barrier count within a group, whose members the logs may not state."""
    named: dict[int, Line] = {}
    for absence in scene.events.of(Absence)[:64]:  # every waiter prints the same report
        reporter = scene.roster.rank_of(absence)
        group = next((g for g in scene.groups if reporter is None or any(w.rank == reporter for w in g.waits)), None)
        own = next((wait for wait in group.waits if wait.rank == reporter), None) if group else None
        first = own.rank - own.group_rank if own and own.group_rank is not None else 0
        for seat in absence.group_ranks:
            stated = group and group.certain and group.name is not None and seat < len(group.members)
            rank = group.members[seat] if group and stated else first + seat
            if rank not in victims and (rank in absent or first == 0):
                named[rank] = absence.at
    return named


def drawing_a_bar(scene: Scene, absent: set[int]) -> Suspects | None:
    """Rank 0 tokenises, validates or saves alone, and its bar shows it alive while the rest wait."""
    bar = last_bar(scene)
    if 0 not in absent or bar is None or any(wait.is_point_to_point for wait in scene.waits):
        return None
    others_heard = [rank for rank in absent - {0} if rank in scene.lives]
    if others_heard and not bar.activity:
        return None
    return Suspects({0}, "medium", [bar.at], ["A progress bar without a prefix is taken to be rank 0's."])


def last_bar(scene: Scene) -> Progress | None:
    bars = [event for event in scene.events.of(Progress) if event.bar and scene.roster.rank_of(event) in (None, 0)]
    steps = [event for event in scene.events.of(Progress) if not event.bar]
    if not bars or (bars[-1].activity and any(precedes(bars[-1].at, step.at) for step in steps[-3:])):
        return None
    return bars[-1]


def silent(scene: Scene, absent: set[int]) -> Suspects | None:
    """Silence counts only where the rank's lines would have shown."""
    heard = {rank for rank in absent if rank in scene.lives}
    if scene.overwritten or (scene.hidden and not any(scene.lives[rank].printed for rank in heard)):
        return None
    waiters = {wait.rank for wait in scene.waits}
    if heard:
        return _heard_then_silent(scene, heard, absent - heard)
    stated = all(group.certain or group.waits[0].group_size for group in scene.groups if group.absent & absent)
    first = {0} if absent == {0} and any(e.timed_out for e in scene.events.of(UniqueIdWait)) else set()
    in_barrier = any(wait.op == "monitored_barrier" for wait in scene.waits)
    if stated or in_barrier:
        few = len(absent) <= len(waiters)
    else:
        few = len(waiters) > 1 and (len(absent) == 1 or 4 * len(absent) <= len(waiters))
    if not absent or not (few or first) or all(wait.is_point_to_point for wait in scene.waits):
        return None
    doubt = "The logs hold no line of " + name_ranks(absent) + ", so they may be cut or incomplete."
    return Suspects(absent, "medium", reasoning=[doubt])


def _heard_then_silent(scene: Scene, heard: set[int], unheard: set[int]) -> Suspects | None:
    ranks = _narrow(scene, heard)
    waiters = {wait.rank for wait in scene.waits}
    if len(unheard) > len(waiters):
        return None  # an excerpt, in which it is chance whose lines appear
    # The first timeout brings the launcher down on ranks that were about to print their own.
    if len(waiters) == 1 and len(ranks) > 1 and not fill_whole_hosts(scene, ranks):
        doubt = "Some of them may have been waiting too, and were ended before their own timeout."
        return Suspects(ranks, "low", reasoning=[doubt]) if all(scene.lives[r].progress for r in ranks) else None
    certain = all(group.certain for group in scene.groups if group.absent & ranks)
    all_seen = not unheard and not scene.hidden and bool(scene.events.of(Exit))
    alone = len(heard) == 1 and len(waiters) > 1 and not any(wait.assumed_rank for wait in scene.waits)
    alive = all(scene.lives[rank].printed or scene.lives[rank].stopped for rank in ranks)
    in_collectives = not all(wait.is_point_to_point for wait in scene.waits)
    sure = certain and all_seen and alone and alive and in_collectives
    reasoning = [f"The logs hold no line of {name_ranks(unheard)}."] if unheard else []
    if ranks != heard:
        reasoning.append(f"Of the silent {name_ranks(heard)}, only {name_ranks(ranks)} stopped short of the others.")
    return Suspects(ranks, "high" if sure else "medium", reasoning=reasoning)


def _narrow(scene: Scene, ranks: set[int]) -> set[int]:
    """Of several silent ranks, those that something else sets apart."""
    lives = {rank: scene.lives[rank] for rank in ranks}
    finished = {rank for rank, life in lives.items() if life.finished}
    with_stack = {rank for rank, life in lives.items() if life.stack}
    steps = {
        rank: life.progress.step for rank, life in lives.items() if life.progress and life.progress.step is not None
    }
    lowest = min(steps.values(), default=0)
    behind = {rank for rank, step in steps.items() if step == lowest} if len(steps) == len(ranks) else None
    return (finished if len(finished) < len(ranks) else None) or with_stack or behind or ranks


def fill_whole_hosts(scene: Scene, ranks: set[int]) -> bool:
    hosts = scene.roster.hosts()
    return len(hosts) > 1 and len(ranks) > 1 and any(members == ranks for members in hosts.values())
