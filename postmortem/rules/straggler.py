"""Explain why ranks waited: a straggler, a deadlock, or a hang in which nobody stands out."""

from datetime import datetime

from postmortem.model.build import Scene
from postmortem.model.groups import Group
from postmortem.model.logfile import earliest
from postmortem.model.ranks import Life
from postmortem.model.sources.watchdog import Wait
from postmortem.normalise.line import Line
from postmortem.normalise.times import seconds_between
from postmortem.parse.events import (
    CommunicatorError,
    DumpSignal,
    GlooTimeout,
    Stack,
    Timeout,
)
from postmortem.parse.frames import Frame, distributed_call, own_frame
from postmortem.rules import waitgraph
from postmortem.rules.divergence import out_of_step
from postmortem.rules.findings import Deadlock, Finding, Hang, Straggler
from postmortem.rules.suspects import (
    Suspects,
    drawing_a_bar,
    fill_whole_hosts,
    last_bar,
    proven,
    silent,
    victims_of,
)
from postmortem.util.ranges import name_duration, name_ranks

_LATE = 30
"""Seconds between two ranks' entries into one collective that are worth a mention."""


def explain_waiting(scene: Scene) -> Finding | None:
    """A straggler, a deadlock, ranks out of step or a bare hang; None if nobody waited."""
    if not scene.groups:
        timeouts = [event.at for kind in (Timeout, GlooTimeout, DumpSignal) for event in scene.events.of(kind)]
        # A dump signal speaks of a timeout after NCCL errors, too.
        is_timeout = scene.events.has(Timeout, GlooTimeout) or not scene.events.has(CommunicatorError)
        return _hang(scene, tuple(timeouts[:2])) if timeouts and is_timeout else None
    victims = victims_of(scene)
    absent = waitgraph.sinks(scene.groups, victims)
    suspects = proven(scene, absent, victims)
    if suspects is None and not any(rank in scene.lives for rank in absent) and (ring := waitgraph.cycle(scene.groups)):
        return _deadlock(ring)
    suspects = suspects or drawing_a_bar(scene, absent) or silent(scene, absent)
    if suspects:
        return _straggler(scene, suspects)
    found = out_of_step(scene.groups) or _all_one_way(scene) or _came_late(scene)
    return found or _hang(scene, _first_lines(scene.groups))


def _straggler(scene: Scene, suspects: Suspects) -> Straggler:
    chain = waitgraph.layers(scene.groups, suspects.ranks) or [scene.groups]
    nearest = [wait for group in chain[0] for wait in group.waits]
    life = scene.lives.get(min(suspects.ranks), Life())
    bar = last_bar(scene) if suspects.ranks == {0} else life.progress
    activity = bar.activity if bar and bar.bar else None
    frame = own_frame(life.stack.frames) if life.stack else None
    overtaken = all(rank in scene.recordings.by_rank and scene.recordings.is_overtaken(rank) for rank in suspects.ranks)

    own_lines = [life.finished, frame and frame.at, bar and bar.at if activity else None, life.last_words, life.stopped]
    first_lines = _first_lines(chain[0])
    evidence = [*first_lines, *suspects.evidence, *own_lines, life.signal and life.signal.at]
    evidence += [line for layer in chain[1:] for line in _first_lines(layer)[:1]]
    reasoning = [
        *waitgraph.describe_chain(chain, suspects.ranks),
        *_late_entry(nearest),
        *_last_steps(scene, suspects.ranks),
    ]
    if frame:
        reasoning.append(f"The stack of rank {min(suspects.ranks)} shows it at {frame}.")
    elif len(suspects.ranks) == 1 and (nameless := _nameless_stack(scene)):
        reasoning.append(f"A stack that names no rank, perhaps the straggler's, stands at {nameless}.")
        evidence.insert(len(first_lines), nameless.at)
    site = frame or next((wait.site for wait in nearest if wait.site), None)
    return Straggler(
        evidence=tuple(line for line in evidence if line),
        ranks=tuple(sorted(suspects.ranks)),
        confidence=suspects.confidence,
        reasoning=(*reasoning, *suspects.reasoning),
        site=str(site) if site else None,
        op=waitgraph.describe_waits(chain[0]),
        waiters=name_ranks(wait.rank for wait in nearest),
        doing="finished" if life.finished else "busy" if activity else "behind" if overtaken else "unknown",
        activity=activity,
        whole_host=fill_whole_hosts(scene, suspects.ranks),
    )


def _nameless_stack(scene: Scene) -> Frame | None:
    """faulthandler writes past the rank's prefix. Of such stacks, the only place that is outside any collective."""
    stacks = (stack.frames for stack in scene.events.of(Stack) if scene.roster.rank_of(stack) is None)
    sites = {str(site): site for frames in stacks if not distributed_call(frames) and (site := own_frame(frames))}
    return sites.popitem()[1] if len(sites) == 1 else None


def _first_lines(groups: list[Group]) -> tuple[Line, ...]:
    """The first timeout, and another that says something else: a later entry, or another operation."""
    waits = sorted((wait for group in groups for wait in group.waits), key=lambda wait: (wait.op is None, wait.rank))
    late = _first_and_last(waits)
    other = next((wait for wait in waits if wait.label != waits[0].label), None)
    return tuple(dict.fromkeys(wait.at for wait in (late or (waits[0], other)) if wait))


def _first_and_last(waits: list[Wait]) -> tuple[Wait, Wait] | None:
    timed = [(wait.since, wait) for wait in waits if wait.since and wait.label == waits[0].label]
    offsets = sorted(((seconds_between(timed[0][0], since), wait) for since, wait in timed), key=lambda pair: pair[0])
    return (offsets[0][1], offsets[-1][1]) if offsets and offsets[-1][0] - offsets[0][0] > _LATE else None


def _late_entry(waits: list[Wait]) -> list[str]:
    if not (pair := _first_and_last(waits)) or not (pair[0].since and pair[1].since):
        return []
    gap = name_duration(seconds_between(pair[0].since, pair[1].since))
    return [f"Rank {pair[1].rank} issued it about {gap} after rank {pair[0].rank}."]


def _last_steps(scene: Scene, suspects: set[int]) -> list[str]:
    steps = {
        r: life.progress.step for r, life in scene.lives.items() if life.progress and life.progress.step is not None
    }
    peers = [step for rank, step in steps.items() if rank not in suspects]
    if (rank := min(suspects)) not in steps or not peers:
        return []
    theirs = "as did its peers" if max(peers) == steps[rank] else f"its peers step {max(peers)}"
    return [f"Rank {rank} last logged step {steps[rank]}, {theirs}."]


def _came_late(scene: Scene) -> Straggler | None:
    """A rank that comes only when the others have given up fails too, and looks like one of them."""
    waits = scene.waits
    if len(scene.groups) > 1 or scene.groups[0].absent or len({wait.label for wait in waits}) > 1:
        return None
    if waits[0].is_point_to_point:
        return None  # each waits for a peer of its own, from a time of its own
    times = [wait.since for wait in waits if wait.since]
    first = earliest(times) if times else None
    late = [wait for wait in waits if wait.cut_off or (first and _missed_the_timeout(wait, first))]
    punctual = [wait for wait in waits if wait not in late[:1]]
    if len(late) != 1 or not punctual or (late[0].cut_off and len(punctual) < 2):
        return None
    how = "found its peers gone" if late[0].cut_off else "issued it about a whole timeout after the first"
    return Straggler(
        evidence=(punctual[0].at, late[0].at),
        ranks=(late[0].rank,),
        confidence="low" if late[0].cut_off else "medium",
        reasoning=(f"Rank {late[0].rank} alone {how}, so it seems to have come too late.",),
        site=str(late[0].site) if late[0].site else None,
        op=late[0].label,
        waiters=name_ranks(wait.rank for wait in punctual),
        doing="late",
    )


def _missed_the_timeout(wait: Wait, first: datetime) -> bool:
    return bool(wait.since and wait.timeout and seconds_between(first, wait.since) > max(_LATE, 0.9 * wait.timeout))


def _deadlock(ring: list[Group]) -> Deadlock:
    members = sorted({wait.rank for group in ring for wait in group.waits})
    return Deadlock(
        evidence=tuple(group.waits[0].at for group in ring),
        reasoning=tuple(waitgraph.describe_chain([[group] for group in reversed(ring)], set(members))),
        site=next((str(wait.site) for group in ring for wait in group.waits if wait.site), None),
        members=name_ranks(members),
    )


def _all_one_way(scene: Scene) -> Deadlock | None:
    """If every rank of the job waits to receive, nobody is left to send; and likewise the other way round."""
    waits, waiters = scene.waits, {wait.rank for wait in scene.waits}
    directions = {(wait.op or "").lower() for wait in waits}
    listed = {rank for rank, life in scene.lives.items() if life.exit or life.stopped}
    size = scene.roster.world_size or (len(listed) if scene.roster.one_node else 0)
    if directions not in ({"send"}, {"recv"}) or size < 2 or waiters != set(range(size)):
        return None
    return Deadlock(
        evidence=_first_lines(scene.groups),
        confidence="medium",
        site=next((str(wait.site) for wait in waits if wait.site), None),
        members=name_ranks(waiters),
        direction=directions.pop(),
    )


def _hang(scene: Scene, evidence: tuple[Line, ...]) -> Hang:
    groups, waits = scene.groups, scene.waits
    absent = waitgraph.sinks(groups, {wait.rank for wait in waits})
    alike = len({(wait.label, wait.is_point_to_point) for wait in waits}) == 1 and not waits[0].is_point_to_point
    everyone = alike and not absent and all(group.certain for group in groups)
    if everyone:
        reasoning = "Every member entered the same operation, so no rank is late."
    elif absent:
        reasoning = f"The logs do not show what {name_ranks(absent)} did, and too much is missing to suspect them."
    else:
        reasoning = "Every rank in these logs was waiting. One whose log is not here may be the one that was not."
    return Hang(
        evidence=evidence,
        confidence="high" if everyone else "medium" if len(waits) > 1 else "low",
        reasoning=(reasoning, *_late_entry(waits)),
        site=next((str(wait.site) for wait in waits if wait.site), None),
        op=waitgraph.describe_waits(groups) if groups else "a collective",
        waiters=name_ranks(wait.rank for wait in waits) if waits else "a rank",
        first_collective=bool(waits) and all(wait.seq == 1 for wait in waits),
        everyone=everyone,
    )
