"""Which ranks and hosts a cause points at."""

import re
from dataclasses import dataclass, field

from postmortem.decide.candidate import Candidate
from postmortem.model.attempt import Attempt
from postmortem.model.errors import Error
from postmortem.parse.frames import own_frame
from postmortem.rules.finding import Finding
from postmortem.util import limits


@dataclass(frozen=True)
class Blame:
    ranks: list[int] = field(default_factory=list)
    hosts: list[str] = field(default_factory=list)
    """The hosts that the logs state or imply. A guessed host is never blamed."""
    alike: list[int] = field(default_factory=list)
    """The ranks that all failed in the same way, so that none of them is blamed."""
    inferred_from: Finding | None = None
    inferred: bool = False
    """Whether the error names no rank, so that its rank was worked out from the other ranks' lines."""
    peer: str | None = None
    """The host that the others' errors name, if that is why it is blamed."""
    only_on_its_host: bool = False
    """Whether one host's processes show the fault, and no other's."""


def assign_blame(candidate: Candidate, findings: list[Finding], attempt: Attempt) -> Blame:
    cause, own = candidate.cause, [match.finding for match in candidate.matches]
    if peer := _peer_named_by_victims(candidate, findings, attempt):
        return Blame(hosts=[peer], peer=peer)
    hosts = {host for finding in own for host in finding.hosts}
    compared = {rank for finding in own if finding.compared for rank in finding.ranks}
    if compared or cause.scope == "outside":
        return _with_hosts(compared or _named(candidate), hosts, attempt)
    if cause.role == "consequence" and "scope" not in cause.model_fields_set:
        own = [finding for finding in own if finding.error is None]  # those who print it are victims
    return _blame_for_fault(candidate, own, hosts, findings, attempt)


def _blame_for_fault(
    candidate: Candidate, own: list[Finding], hosts: set[str], findings: list[Finding], attempt: Attempt
) -> Blame:
    """The ranks and hosts that show the fault, or nobody if all ranks fail in the same way."""
    errors = [finding.error for finding in own if finding.error]
    ranks = {rank for finding in own for rank in finding.ranks} or _named(candidate) or _struck(candidate)
    inferred, basis = (set(), None) if ranks or not errors else _by_elimination(errors, findings, attempt)
    ranks = ranks or inferred
    if ranks and (host := attempt.host_filled_by(ranks)) and all(error.host in (None, host) for error in errors):
        return Blame(sorted(ranks), [host], only_on_its_host=True)
    if ranks and _fail_alike(ranks, attempt, whole_job=candidate.cause.scope == "job"):
        return Blame(alike=sorted(ranks))
    if attempt.gaps.one_process:
        return Blame()
    if not ranks and errors and (host := errors[0].host) and all(error.host == host for error in errors):
        is_alone = len(errors) > 1 and bool(attempt.hosts.keys() - {host})
        if is_alone or (candidate.cause.action == "drain" and candidate.cause.scope == "rank"):
            return Blame(hosts=sorted({*hosts, host}), only_on_its_host=is_alone)
    blame = _with_hosts(ranks, hosts, attempt)
    return Blame(blame.ranks, blame.hosts, inferred_from=basis, inferred=bool(inferred))


def _with_hosts(ranks: set[int], hosts: set[str], attempt: Attempt) -> Blame:
    return Blame(sorted(ranks), sorted(hosts.union(filter(None, map(attempt.host_of, ranks)))))


def _peer_named_by_victims(candidate: Candidate, findings: list[Finding], attempt: Attempt) -> str | None:
    """The host at the other end of the broken connections, if several hosts name the same one.

    The ranks that report a broken connection are its victims.
    """
    peers = [host for finding in findings if finding.breaks_connections for host in finding.hosts]
    reports = {connection.at for connection in attempt.connections} if peers else set()
    is_their_report = any(not reports.isdisjoint(match.lines) for match in candidate.matches if match.finding.error)
    return peers[0] if is_their_report and candidate.cause.role == "root" else None


def _named(candidate: Candidate) -> set[int]:
    """The rank that the messages themselves blame, by a cause's value `culprit`, if they agree on one."""
    patterns = [pattern for pattern in candidate.cause.values if "?P<culprit>" in pattern]
    found = (each for pattern in patterns for m in candidate.matches[:200] for each in re.finditer(pattern, m.text))
    named = {int(digits) for each in found if (digits := each["culprit"] or "").isdecimal() and len(digits) < 9}
    return named if len(named) == 1 and max(named) < limits.RANKS else set()


def _struck(candidate: Candidate) -> set[int]:
    """The ranks that show an effect of this cause as a fault of their own. That is where the cause happened."""
    return {
        rank
        for effect in candidate.effects
        if (effect.link and effect.cause.role == "root") or not (effect.finding.error or effect.finding.compared)
        for rank in effect.finding.ranks
    }


def _by_elimination(errors: list[Error], findings: list[Finding], attempt: Attempt) -> tuple[set[int], Finding | None]:
    """The ranks behind tracebacks that name none, as before PyTorch 2.3, and the finding that shows them.

    They are the ranks that the others wait for, or else the only rank that failed.
    """
    tracebacks = max(1, sum(error.form == "traceback" for error in errors))
    hosts = {error.host for error in errors} - {None}
    for finding in findings:
        if finding.is_absence and 0 < len(finding.ranks) <= tracebacks:
            there = set(map(attempt.host_of, finding.ranks)) - {None}
            if not hosts or there <= hosts:
                return set(finding.ranks), finding
    failed = {rank.number for rank in attempt.ranks.values() if rank.exit and not (rank.is_victim or rank.raised)}
    nameless = sum(e.rank is None and e.fate != "ignored" and bool(own_frame(e.frames)) for e in attempt.errors)
    return failed if len(failed) == tracebacks == 1 and nameless <= 1 else set(), None


def _fail_alike(ranks: set[int], attempt: Attempt, *, whole_job: bool) -> bool:
    """Whether the whole job fails in this way, so that these ranks are not to blame.

    `whole_job` means that the fault would hit any rank. A rank is then blamed only if others are seen to get further.
    """
    others = [rank for number, rank in attempt.ranks.items() if number not in ranks]
    victims = sum(rank.is_victim for rank in others)
    if whole_job:
        return victims < len(ranks)
    if victims:
        return False
    failed_unseen = any(rank.exit and not rank.raised and not rank.exit.signal for rank in others)
    return (len(ranks) > 1 and len(ranks) >= len(others)) or failed_unseen
