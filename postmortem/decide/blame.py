"""Which ranks and hosts a cause points at."""

import re
from dataclasses import dataclass, field

from postmortem.decide.ranking import Candidate
from postmortem.decide.tiers import Standing
from postmortem.knowledge.matching import Sighting
from postmortem.model.jobs import filenames
from postmortem.parse.events import Event, Raised
from postmortem.parse.frames import own_frame
from postmortem.rules.findings import Death, Finding, LostPeer, Straggler
from postmortem.rules.table import Attempt
from postmortem.util import limits


@dataclass(frozen=True)
class Blame:
    ranks: list[int] = field(default_factory=list)
    hosts: list[str] = field(default_factory=list)
    alike: list[int] = field(default_factory=list)
    """The ranks that failed alike, so that none is to blame."""
    inferred: bool = False
    """Whether the failing lines name no rank, and it was worked out from the others."""


def assign_blame(candidate: Candidate, attempt: Attempt) -> Blame:
    scene, cause = attempt.scene, candidate.cause
    found = [s.source for s in candidate.sightings if isinstance(s.source, Finding)]
    events = [s.source for s in candidate.sightings if isinstance(s.source, Event)]
    hosts = {host for finding in found for host in finding.hosts}
    peer = next((finding for finding in attempt.findings if isinstance(finding, LostPeer) and finding.hosts), None)
    if peer and cause.category == "network":
        return Blame(hosts=list(peer.hosts))  # those who report it are its victims
    if cause.scope == "outside":
        named = _named(candidate)
        return Blame(sorted(named), sorted(hosts | _hosts_of(named, attempt)))
    if cause.role == "consequence" and "scope" not in cause.model_fields_set:
        events = []  # those who print it are victims

    ranks = {rank for finding in found for rank in finding.ranks}
    ranks |= {rank for event in events if (rank := scene.roster.rank_of(event)) is not None}
    ranks = ranks or _named(candidate) or {rank for effect in candidate.effects for rank in _own_ranks(effect, attempt)}
    inferred = not ranks and bool(events)
    if inferred:
        ranks = _by_elimination(events, attempt)
    compared = isinstance(candidate.first.source, Finding) and candidate.standing == Standing.WAITING
    if ranks and not compared and _fail_alike(ranks, attempt, whole_job=cause.scope == "job"):
        return Blame(alike=sorted(ranks))

    if len(scene.lives) == 1 and all(filenames.is_one_process(event.at.file) for event in scene.events.all):
        return Blame()

    hosts |= _hosts_of(ranks, attempt)
    if not ranks and cause.scope == "rank":
        own = {scene.roster.host_of(event) for event in events}
        hosts |= {host for host in own if host and len(own) == 1 and cause.action == "drain"}
    return Blame(sorted(ranks), sorted(hosts), inferred=inferred and bool(ranks))


def _named(candidate: Candidate) -> set[int]:
    """The rank that the messages themselves blame, by a cause's value `culprit`, if they agree on one."""
    patterns = [pattern for pattern in candidate.cause.values if "?P<culprit>" in pattern]
    found = (match for pattern in patterns for s in candidate.sightings[:200] for match in re.finditer(pattern, s.text))
    named = {int(digits) for match in found if (digits := match["culprit"] or "").isdecimal() and len(digits) < 9}
    return named if len(named) == 1 and max(named) < limits.RANKS else set()


def _hosts_of(ranks: set[int], attempt: Attempt) -> set[str]:
    processes = attempt.scene.roster.processes
    return {host for rank in ranks if rank in processes and (host := processes[rank].host)}


def _own_ranks(effect: Sighting, attempt: Attempt) -> tuple[int, ...]:
    """The ranks in which an effect is a fault of their own, and so shows where its cause struck."""
    source = effect.source
    if isinstance(source, Raised) and effect.cause.role == "root":
        rank = attempt.scene.roster.rank_of(source)
        return () if rank is None else (rank,)
    return source.ranks if isinstance(source, Death) else ()


def _by_elimination(events: list[Event], attempt: Attempt) -> set[int]:
    """Before PyTorch 2.3 a traceback names no rank. It is then the rank that the others miss, or that alone failed."""
    scene = attempt.scene
    tracebacks = max(1, sum(isinstance(event, Raised) for event in events))
    hosts = {scene.roster.host_of(event) for event in events} - {None}
    for finding in attempt.findings:
        if isinstance(finding, Straggler | LostPeer) and 0 < len(finding.ranks) <= tracebacks:
            there = {process.host for rank in finding.ranks if (process := scene.roster.processes.get(rank))}
            if not hosts or there - {None} <= hosts:
                return set(finding.ranks)
    failed = {rank for rank, life in scene.lives.items() if life.exit and not (life.is_victim or life.raised)}
    own = (raised for raised in scene.events.of(Raised) if raised.fate != "ignored" and own_frame(raised.frames))
    nameless = sum(scene.roster.rank_of(raised) is None for raised in own)
    return failed if len(failed) == tracebacks == 1 and nameless <= 1 else set()


def _fail_alike(ranks: set[int], attempt: Attempt, *, whole_job: bool) -> bool:
    """`whole_job`: the fault would strike any rank, so one stands out only if others are seen to have got further."""
    scene = attempt.scene
    others = [life for rank, life in scene.lives.items() if rank not in ranks]
    victims = sum(life.is_victim for life in others)
    if whole_job:
        return victims < len(ranks)
    if victims:
        return False
    failed_unseen = sum(bool(life.exit and not life.raised and not life.exit.fatal_signal) for life in others)
    return (len(ranks) > 1 and len(ranks) >= len(others)) or failed_unseen > 0
