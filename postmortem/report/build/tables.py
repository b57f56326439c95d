"""The ranks, folded by state, and the groups in which they wait."""

from collections import defaultdict
from typing import NamedTuple, get_args

from postmortem.model.build import Scene
from postmortem.model.ranks import Life
from postmortem.model.sources.watchdog import Wait
from postmortem.report import schema
from postmortem.report.schema import RankState, State, Verdict
from postmortem.rules.waitgraph import describe_waits

_STATES: tuple[State, ...] = get_args(State)


class _Row(NamedTuple):
    state: State
    detail: str
    group: str | None = None
    seq: int | None = None
    op: str | None = None
    size: str | None = None


def rank_table(scene: Scene, verdict: Verdict) -> list[RankState]:
    if not scene.lives:
        return []
    culprits = set(verdict.culprit_ranks)
    titles = {wait.at: group.title for group in scene.groups for wait in group.waits}
    rows: dict[_Row, list[int]] = defaultdict(list)
    for rank in sorted({*range(scene.roster.world_size or 0), *scene.lives, *culprits}):
        life = scene.lives.get(rank)
        if life and life.waits:
            row = _waiting(life.waits[0], titles[life.waits[0].at], verdict)
        elif scene.waits and (lag := scene.recordings.lag(rank)):
            row = _Row("silent", lag)
        else:
            row = _Row(*_state(life, scene, failed=verdict.category != "none"))
        rows[row._replace(state="suspect") if rank in culprits and row.state != "failed" else row].append(rank)

    hosts = {rank: process.host for rank, process in scene.roster.processes.items() if process.host}
    ordered = sorted(rows, key=lambda row: (_STATES.index(row.state), len(rows[row]), rows[row]))
    return [
        RankState(ranks=rows[row], hosts=sorted({hosts[r] for r in rows[row] if r in hosts}), **row._asdict())
        for row in ordered
    ]


def _waiting(wait: Wait, group: str, verdict: Verdict) -> _Row:
    """Sizes tell ranks apart only where they diverged."""
    size = wait.size if verdict.category == "collective-mismatch" else None
    detail = f"waiting in {wait.label}" + (f" ({group})" if group else "") + (f", {size}" if size else "")
    return _Row("waiting", detail, group or None, wait.seq, wait.op, size)


def _state(life: Life | None, scene: Scene, *, failed: bool) -> tuple[State, str]:
    if life is None:
        return "no-log", "no line in these logs" + (" (filtered or deduplicated)" if scene.hidden else "")
    if life.gave_up:
        return "waiting", "timed out"
    if life.lost_peer:
        return "lost-peer", "lost a connection"
    if life.raised and failed:
        return "failed", f"raised {life.raised.links[0].kind.rpartition('.')[2] or 'an exception'}"
    if life.exit:
        signal = life.exit.fatal_signal
        return "failed", f"died of {signal}" if signal else f"exited with code {life.exit.code}"
    if life.finished:
        return "finished", "finished"
    if not failed:
        return "running", "no error"
    if scene.waits:
        return "silent", "silent"
    return ("ended", "ended by its launcher") if life.stopped else ("silent", "no error names it")


def group_table(scene: Scene) -> list[schema.Group]:
    return [
        schema.Group(
            name=group.name,
            description=group.description,
            members=list(group.members),
            members_stated=group.certain,
            operation=describe_waits([group]),
            waiting=sorted({wait.rank for wait in group.waits}),
            absent=sorted(group.absent),
        )
        for group in scene.groups
    ]
