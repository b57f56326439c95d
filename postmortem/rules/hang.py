"""A collective timed out, and no rule can name a rank. One group may still stand out."""

from collections import Counter
from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.model.group import Group
from postmortem.rules.doubts import Doubt, Reason
from postmortem.rules.findings import Hang
from postmortem.rules.waitgraph import awaited, earliest_groups, first_lines, first_site, library_lines


def hang(attempt: Attempt) -> Iterator[Hang]:
    if not attempt.stalled:
        if attempt.timeouts:
            yield Hang(evidence=tuple(attempt.timeouts[:2]), doubts=(Doubt(Reason.NOBODY_SINGLED_OUT, "low"),))
        return
    first, idle = earliest_groups(attempt), awaited(attempt)
    waits = [wait for group in first for wait in group.waits]
    is_full = not any(group.lacks_a_member or group.in_transfers for group in first)
    is_one_call = len({(wait.op, wait.seq) for wait in waits if wait.op}) <= 1
    everyone = is_full and is_one_call and not idle and all(group.size for group in first)
    one_group = is_full and is_one_call and not idle and _holds_up_the_rest(first, attempt)
    reason = Reason.ALL_ENTERED if everyone or one_group else Reason.NOBODY_SINGLED_OUT
    named = first if is_full else _most_crowded(attempt)
    others = [group for group in attempt.stalled if group.dimension != named[0].dimension]
    yield Hang(
        evidence=(*library_lines(attempt), *first_lines(named), *(first_lines(others)[:1] if others else ())),
        doubts=(Doubt(reason, "medium" if len(attempt.waiters) > 1 else "low"),),
        site=first_site(attempt.stalled),
        groups=tuple(named),
        first_collective=all(wait.seq == 1 for wait in attempt.waits),
        everyone=everyone,
        one_group=one_group,
        unknown=frozenset(idle),
    )


def _most_crowded(attempt: Attempt) -> list[Group]:
    """The sibling groups (those along one axis of the mesh) in which most ranks wait."""
    ((dimension, _),) = Counter(attempt.group_of[wait].dimension for wait in attempt.waits).most_common(1)
    return [group for group in attempt.stalled if group.dimension == dimension]


def _holds_up_the_rest(first: list[Group], attempt: Attempt) -> bool:
    """Whether one subgroup stalled first, while its siblings got past that call and wait in later ones."""
    is_subgroup = len(first) == 1 and first[0].name is not None and not first[0].is_default
    return is_subgroup and attempt.waiters == set(attempt.world) and 2 * len(first[0].waits) <= len(attempt.waiters)
