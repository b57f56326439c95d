"""The ranks, folded by state, and the groups in which they wait."""

from collections import defaultdict
from typing import NamedTuple, get_args

from postmortem.decide.decision import Decision
from postmortem.knowledge.names import name_call, name_call_of, name_calls, name_group, name_size
from postmortem.knowledge.whereabouts import name_hold
from postmortem.model.attempt import Attempt
from postmortem.model.group import Group
from postmortem.model.rank import Rank
from postmortem.model.wait import Wait
from postmortem.report import schema
from postmortem.report.schema import RankState, State, Verdict
from postmortem.rules.finding import Finding, Tier
from postmortem.rules.findings import Deadlock, Divergence, Hang, HeldUp, Straggler
from postmortem.rules.waitgraph import first_missed

_STATES: tuple[State, ...] = get_args(State)


class _Row(NamedTuple):
    state: State
    detail: str
    group: str | None = None
    seq: int | None = None
    op: str | None = None
    size: str | None = None


def rank_table(attempt: Attempt, verdict: Verdict, sides: list[schema.Side]) -> list[RankState]:
    """No row holds both a culprit and another rank."""
    if not attempt.ranks:
        return []
    culprits = set(verdict.culprit_ranks)
    called = {rank: side.call for side in sides for rank in side.ranks}
    rows: dict[tuple[_Row, bool], list[int]] = defaultdict(list)
    for number in sorted({*range(attempt.world_size.value if attempt.world_size else 0), *attempt.ranks, *culprits}):
        rank = attempt.ranks.get(number)
        if rank and rank.waits:
            row = _waiting(rank.waits[0], attempt, verdict)
        else:
            row = _Row(*(_state(rank, attempt, failed=verdict.category != "none") if rank else _unseen(attempt)))
            row = _after_calling(row, called[number]) if number in called else row
        is_culprit = number in culprits
        rows[row._replace(state="suspect") if is_culprit and row.state != "failed" else row, is_culprit].append(number)

    ordered = sorted(rows, key=lambda key: (_STATES.index(key[0].state), not key[1], len(rows[key]), rows[key]))
    return [
        RankState(ranks=rows[key], hosts=sorted(set(filter(None, map(attempt.host_of, rows[key])))), **key[0]._asdict())
        for key in ordered
    ]


def _after_calling(row: _Row, call: str) -> _Row:
    """A party to a mismatch did issue its call, even if nothing is pending: Gloo retires one that failed."""
    is_quiet = row.state in ("silent", "no-log")
    return row._replace(detail=f"called {call}" if is_quiet else f"called {call}; {row.detail}")


def _waiting(wait: Wait, attempt: Attempt, verdict: Verdict) -> _Row:
    """Sizes tell ranks apart only where they diverged."""
    group = name_group(attempt.group_of[wait])
    size = name_size(wait.size) if wait.size and verdict.category == "collective-mismatch" else None
    verb = "has not started" if wait.started is False else "late, and waiting in" if wait.late else "waiting in"
    detail = f"{verb} {name_call(wait)}" + (f" ({group})" if group else "") + (f", {size}" if size else "")
    return _Row("waiting", detail, group or None, wait.seq, wait.op and wait.op.name, size)


def _unseen(attempt: Attempt) -> tuple[State, str]:
    """Of a long log, only the lines around errors and at its ends are read."""
    gaps = attempt.gaps
    if attempt.live.taken:
        return "no-log", "not in the snapshot"
    detail = "no line near the failure" if gaps.skimmed else "no line names it"
    return "no-log", detail + (" (filtered or deduplicated)" if gaps.hidden else "")


def _state(rank: Rank, attempt: Attempt, *, failed: bool) -> tuple[State, str]:
    if attempt.nan and attempt.nan.lasts and rank.number in attempt.nan.ranks:
        return "suspect", "the first with a NaN"
    if rank.seen and not (attempt.timeouts or rank.seen.interrupted or rank.raised):
        state: State = "running" if rank.seen.moved or not failed else "waiting" if rank.seems_to_wait else "silent"
        return state, name_hold(rank.seen) or (f"at {rank.seen.site}" if rank.seen.site else "stands still")
    if rank.lag and attempt.waits:
        return (
            "silent",
            "still in a call that its peers have finished" if rank.lag.overtaken else "did not issue the call",
        )
    if rank.gave_up:
        return "waiting", "timed out"
    if rank.lost_peer:
        return "lost-peer", "lost a connection"
    if rank.raised and failed:
        return "failed", f"raised {rank.raised.links[0].kind.rpartition('.')[2] or 'an exception'}"
    if rank.exit:
        return "failed", f"died of {rank.exit.signal}" if rank.exit.signal else f"exited with code {rank.exit.code}"
    return _without_an_error(rank, attempt, failed=failed)


def _without_an_error(rank: Rank, attempt: Attempt, *, failed: bool) -> tuple[State, str]:
    if rank.finished:
        return "finished", "finished"
    if not failed:
        return "running", "no error"
    if rank.may_wait and attempt.timeouts:
        return "waiting", "may have waited: its own lines are cut or missing"
    if attempt.waits:
        return "silent", "silent"
    return ("ended", "ended by its launcher") if rank.stopped else ("silent", "no error names it")


def group_table(decision: Decision) -> list[schema.Group]:
    attempt = decision.attempt
    stragglers = (finding for finding in decision.findings if isinstance(finding, Straggler))
    suspects = {group: finding.ranks for finding in stragglers for group in finding.missed}
    states = _group_states(decision)
    return [
        schema.Group(
            name=group.name,
            description=group.description,
            members=[] if group.is_guess else list(group.members),
            members_stated=group.is_complete,
            operation=name_calls([group]),
            waiting=sorted(group.waiters),
            absent=sorted(group.absent),
            queued=sorted(wait.rank for wait in group.waits if not attempt.is_earliest(wait)),
            suspected=[rank for rank in suspects.get(group, ()) if rank not in group.absent and group.may_hold(rank)],
            likely_absent=sorted(group.likely_absent - group.absent),
            transfers=group.in_transfers,
            state=states.get(group),
        )
        for group in attempt.stalled
    ]


def _group_states(decision: Decision) -> dict[Group, schema.GroupState]:
    finding, culprits = decision.candidates[0].first.finding if decision.candidates else None, decision.blame.ranks
    match finding:
        case Straggler() | HeldUp():
            return dict.fromkeys(finding.missed, "missed")
        case Deadlock():
            return dict.fromkeys(finding.groups, "deadlocked")
        case Hang() if finding.everyone or finding.one_group:
            return dict.fromkeys(finding.groups, "all-entered")
        case Finding() if Tier.LOST_RUN < finding.tier < Tier.WAITING and culprits and decision.attempt.stalled:
            return dict.fromkeys(first_missed(decision.attempt, culprits), "missed")
    return {}


def sides_of(decision: Decision) -> list[schema.Side]:
    """Those of the mismatch that is the verdict."""
    findings = (winner.first.finding for winner in decision.candidates[:1])
    return [
        schema.Side(
            ranks=list(side.ranks), call=name_call_of(side, finding.aspect), site=str(side.site) if side.site else None
        )
        for finding in findings
        if isinstance(finding, Divergence)
        for side in finding.sides
    ]
