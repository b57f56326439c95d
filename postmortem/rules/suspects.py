"""Which of the ranks that others wait for can be named, and with what doubts."""

from typing import NamedTuple

from postmortem.model.attempt import Absentee, Attempt
from postmortem.model.clock import precedes
from postmortem.model.group import Group
from postmortem.model.rank import Step
from postmortem.normalise.line import Line
from postmortem.parse.topics import LONG_WORK
from postmortem.parse.vocabulary import MONITORED_BARRIER, Role, role_of
from postmortem.rules.doubts import Doubt, Reason, doubts_if


class Suspects(NamedTuple):
    ranks: set[int]
    doubts: tuple[Doubt, ...] = ()
    evidence: tuple[Line, ...] = ()
    also_silent: frozenset[int] = frozenset()


def proven(attempt: Attempt, awaited: set[int]) -> Suspects | None:
    """The ranks that are proven not to have come: by their own counters or dump, or by their peers' report."""
    proofs = lagging(attempt, awaited) | _named_by_peers(attempt, awaited)
    if not proofs:
        return None
    rest = awaited - proofs.keys()
    # A rank that is frozen leaves no counters, and one that waited would have had the time to say so.
    is_whole = not (attempt.gaps.hidden or attempt.gaps.overwritten)
    frozen = {rank for rank in rest if is_whole and attempt.rank(rank).showed_all_waits}
    doubts: tuple[Doubt, ...] = (Doubt(Reason.UNACCOUNTED, ranks=frozenset(rest)),) if rest else ()
    # Counters are the default group's. A rank that is held up in a subgroup with a longer timeout shows the same.
    by_counters = [rank for rank in proofs if attempt.rank(rank).lag and not attempt.rank(rank).dumped]
    has_subgroups = not all(group.is_default for group in attempt.stalled)
    doubts += doubts_if({Reason.SEVERAL_SILENT: len(by_counters) > 1 and has_subgroups})
    return Suspects(proofs.keys() | frozen, doubts, tuple(dict.fromkeys(proofs.values()))[:2])


def lagging(attempt: Attempt, awaited: set[int]) -> dict[int, Line]:
    """The ranks whose counters or dump show them behind, each with that line.

    A rank that came only after the others had timed out is still among them.
    """
    needed = awaited.union(*(group.absent for group in attempt.stalled))
    return {
        number: rank.lag.at
        for number, rank in sorted(attempt.ranks.items())
        if rank.lag and (rank.came_late or (number in needed and not rank.waits))
    }


def _named_by_peers(attempt: Attempt, awaited: set[int]) -> dict[int, Line]:
    """The global ranks that a desync report or a monitored barrier names, each with that line.

    Those reports give ranks within a group, whose members the logs may not state.
    """
    named: dict[int, Line] = {}
    for absentee in attempt.absentees:
        for group in _groups_of(absentee, attempt):
            rank = _member(group, absentee.group_rank)
            is_plausible = rank in awaited or (rank == absentee.group_rank and all(w.is_aligned for w in group.waits))
            if is_plausible and not attempt.rank(rank).seems_to_wait:
                named.setdefault(rank, absentee.at)
    return named


def _groups_of(absentee: Absentee, attempt: Attempt) -> list[Group]:
    """The groups that such a report may be about: they wait at its SeqNum, and lack its member. It seldom names one."""
    fitting = (
        group
        for group in attempt.stalled
        if (absentee.reporter is None or absentee.reporter in group.waiters)
        and (absentee.seq is None or group.waits[0].seq in (None, absentee.seq))
        and all(wait.group_rank != absentee.group_rank for wait in group.waits)
    )
    return list(fitting)


def _member(group: Group, group_rank: int) -> int:
    if group.is_complete and group_rank < len(group.members):
        return group.members[group_rank]
    if group.shape and group.shape.value:
        return group.shape.value.start + group.shape.value.step * group_rank
    known = next((wait for wait in group.waits if wait.group_rank is not None), None)
    return group_rank + (known.rank - (known.group_rank or 0) if known else 0)


def drawing_a_bar(attempt: Attempt, awaited: set[int]) -> Suspects | None:
    """Rank 0, if its progress bar shows it tokenising, validating or saving while the others wait."""
    bar = last_bar(attempt)
    if 0 not in awaited or bar is None or any(wait.is_transfer for wait in attempt.waits):
        return None
    if not bar.activity and awaited != {0}:
        return None  # a bar of training shows only that rank 0's output is here
    return Suspects({0}, (Doubt(Reason.BAR_TAKEN_FOR_RANK_0),), (bar.at,))


def last_bar(attempt: Attempt) -> Step | None:
    """The last progress bar of rank 0, or without a prefix. None if training continued after it."""
    bars = [step for step in attempt.steps if step.bar and step.rank in (None, 0)]
    steps = [step for step in attempt.steps if not step.bar]
    if not bars or (bars[-1].activity and any(precedes(bars[-1].at, step.at) for step in steps[-3:])):
        return None
    return bars[-1]


def root_at_work(attempt: Attempt, awaited: set[int]) -> Suspects | None:
    """Rank 0, if it says that it evaluates or saves, and the others wait in a broadcast."""
    said = attempt.remarks[-1] if attempt.remarks else None
    if not (0 in awaited and len(attempt.waiters) > 1 and said and said.topic in LONG_WORK and said.rank in (None, 0)):
        return None
    if not all(wait.op and wait.is_aligned and role_of(wait.op, None) == Role.BROADCAST for wait in attempt.waits):
        return None
    return Suspects({0}, (Doubt(Reason.NO_LINE, ranks=frozenset({0})),), (said.at,))


def unheard(attempt: Attempt, awaited: set[int]) -> Suspects | None:
    """The awaited ranks that have no line in the logs, if they are few compared with the ranks that wait."""
    if not awaited or attempt.gaps.hidden or attempt.gaps.overwritten or not awaited.isdisjoint(attempt.ranks):
        return None
    if attempt.waited_for_first_member and 0 in awaited and all(wait.is_aligned for wait in attempt.waits):
        return Suspects({0}, (Doubt(Reason.NO_LINE, ranks=frozenset({0})),))  # the others need not have come
    if attempt.library and not attempt.world_size:
        return None  # such lines show neither the group nor its size
    if not attempt.exits and any(wait.source == "watchdog" and wait.seq and not wait.op for wait in attempt.waits):
        return None  # the logs begin among the timeouts, and end there too
    waiters = len(attempt.waiters)
    may_be_cut = not attempt.exits and len(awaited) != max(awaited) - min(awaited) + 1  # no host's ranks lie apart
    if _has_stated_gap(attempt, awaited) and not may_be_cut:
        are_few = len(awaited) <= waiters
    else:
        are_few = waiters > 1 and (len(awaited) == 1 or 4 * len(awaited) <= waiters or _fit_one_host(attempt, awaited))
    if not are_few or all(wait.is_transfer for wait in attempt.waits):
        return None
    return Suspects(awaited, (Doubt(Reason.NO_LINE, ranks=frozenset(awaited)),))


def _fit_one_host(attempt: Attempt, awaited: set[int]) -> bool:
    """Whether the missing ranks are few enough to be one host's.

    If a whole host hangs, none of its workers fails. So its torchrun prints no summary, while the other hosts' do.
    """
    hosts = attempt.launcher.summaries
    return hosts > 1 and hosts * len(awaited) <= len(attempt.waiters)


def _has_stated_gap(attempt: Attempt, awaited: set[int]) -> bool:
    sized = [group for group in attempt.stalled if group.size]
    in_sized = awaited <= {rank for group in sized for rank in group.likely_absent}
    return in_sized or any(wait.op == MONITORED_BARRIER for wait in attempt.waits)
