"""Who waits for whom, across groups. The graph's sinks are the suspects, and a cycle is a deadlock."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from postmortem.model.groups import Group
from postmortem.util.ranges import name_ranks

_LONGEST_CHAIN = 5


def sinks(groups: Iterable[Group], victims: Collection[int]) -> set[int]:
    """The ranks that some group waits for, and that are themselves waiting for nobody."""
    return {rank for group in groups for rank in group.absent if rank not in victims}


def cycle(groups: list[Group]) -> list[Group]:
    """Groups of which each waits for a member that waits in the next. Only stated members count."""
    known = [group for group in groups if group.certain and not any(wait.is_point_to_point for wait in group.waits)]
    waiting_in: dict[int, list[Group]] = defaultdict(list)
    for group in known:
        for wait in group.waits:
            waiting_in[wait.rank].append(group)
    edges = {group: [other for rank in sorted(group.absent) for other in waiting_in[rank]] for group in known}

    # Drop the groups that lead nowhere until none is left to drop. From any that remains, every path ends in a cycle.
    while dead_ends := [group for group, targets in edges.items() if not any(target in edges for target in targets)]:
        for group in dead_ends:
            del edges[group]
    path: list[Group] = []
    current = next(iter(edges), None)
    while current is not None and current not in path:
        path.append(current)
        current = next(target for target in edges[current] if target in edges)
    return path[path.index(current) :] if current else []


def layers(groups: list[Group], suspects: set[int]) -> list[list[Group]]:
    """The groups that wait for the suspects, then those that wait for their waiters, and so on."""
    found: list[list[Group]] = []
    awaited, left = set(suspects), list(groups)
    while left and len(found) < _LONGEST_CHAIN:
        touching = [group for group in left if not group.absent.isdisjoint(awaited)]
        # A group that also lacks ranks which wait elsewhere stands further down the chain.
        layer = [group for group in touching if group.absent <= awaited] or touching
        if not layer:
            break
        layer = layer if found else _innermost(layer, groups)
        found.append(layer)
        awaited |= {wait.rank for group in layer for wait in group.waits}
        left = [group for group in left if group not in layer]
    return found


def _innermost(layer: list[Group], groups: list[Group]) -> list[Group]:
    """A suspect is missed in all its groups, but stalled one first: the one whose waiters others wait for in turn."""
    awaited = {rank for group in groups for rank in group.absent}
    collective = [group for group in layer if not group.waits[0].is_point_to_point] or layer
    return [group for group in collective if any(wait.rank in awaited for wait in group.waits)] or collective


def describe_chain(chain: list[list[Group]], suspects: set[int]) -> list[str]:
    """A sentence for each layer, from the outermost victims to the suspects."""
    sentences = []
    for layer in reversed(chain):
        waits = [wait for group in layer for wait in group.waits]
        waiters = {wait.rank for wait in waits}
        awaited = {rank for group in layer for rank in group.absent} - waiters
        awaited = awaited & suspects if layer is chain[0] else awaited
        verb = "waits" if len(waiters) == 1 else "wait"
        sentences.append(
            f"{name_ranks(waiters).capitalize()} {verb} in {describe_waits(layer)} for {name_ranks(awaited)}."
        )
    return sentences


def describe_waits(groups: list[Group]) -> str:
    """Such as `ALLREDUCE #808 (mesh_tp)`."""
    labels = list(dict.fromkeys(wait.label for group in groups for wait in group.waits))
    titles = {group.title for group in groups}
    title = f" ({titles.pop()})" if len(titles) == 1 and "" not in titles else ""
    return (" or ".join(labels) if len(labels) <= 2 else f"{labels[0]} and other operations") + title
