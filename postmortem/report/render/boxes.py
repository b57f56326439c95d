"""The boxes of the picture of waits. What a box says of a rank is that rank's own row of the report."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from postmortem.parse.vocabulary import DEFAULT_GROUP
from postmortem.report.schema import Group, RankState, Report
from postmortem.util.ranges import fold

_MOST_CULPRIT_BOXES = 3
_MOST_HOSTS = 2

Kind = Literal["culprit", "side", "stalled", "waiting", "lost-peer", "again"]


class Fate(NamedTuple):
    ranks: frozenset[int]
    text: str


@dataclass(frozen=True)
class Box:
    kind: Kind
    fates: list[Fate]
    """The commonest first."""
    hosts: str
    group: str = ""
    groups: int = 0
    """How many are folded into it."""
    site: str | None = None

    @property
    def ranks(self) -> frozenset[int]:
        return frozenset().union(*(fate.ranks for fate in self.fates))


class Boxes:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._host_of = {rank: host.name for host in report.hosts for rank in host.ranks}
        self.row_of = {rank: row for row in report.ranks for rank in row.ranks}

    def of_culprits(self, ranks: Iterable[int]) -> list[Box]:
        """One for each fate, or one for all if there are many."""
        fates = self.fates_of(ranks, with_groups=True)
        shares = [[fate] for fate in fates] if len(fates) <= _MOST_CULPRIT_BOXES else [fates]
        return [Box("culprit", own, self._hosts(rank for fate in own for rank in fate.ranks)) for own in shares if own]

    def of_sides(self) -> list[Box]:
        """Of a mismatch with very many sides the report holds only some, so further culprits may follow them."""
        culprits, sides = set(self._report.verdict.culprit_ranks), self._report.sides
        boxes = [
            Box(
                "culprit" if culprits.issuperset(side.ranks) else "side",
                [Fate(frozenset(side.ranks), f"called {side.call}")],
                self._hosts(side.ranks),
                site=side.site,
            )
            for side in sides
        ]
        return boxes + self.of_culprits(culprits.difference(*(side.ranks for side in sides)))

    def of_waiters(self, ranks: frozenset[int], groups: Sequence[Group | None]) -> Box:
        kind: Kind = "lost-peer" if all(self.row_of[rank].state == "lost-peer" for rank in ranks) else "waiting"
        named = [group for group in groups if group and group.name is not None]
        if len(named) < len(groups):
            return Box(kind, self.fates_of(ranks, with_groups=True), self._hosts(ranks))
        return Box(kind, self.fates_of(ranks), self._hosts(ranks), _name_groups(named), len(named))

    def fates_of(self, ranks: Iterable[int], *, with_groups: bool = False) -> list[Fate]:
        alike: dict[str, set[int]] = defaultdict(set)
        for rank in sorted(ranks):
            if row := self.row_of.get(rank):
                alike[row.detail if with_groups else _without_group(row)].add(rank)
        return sorted((Fate(frozenset(own), text) for text, own in alike.items()), key=lambda fate: -len(fate.ranks))

    def _hosts(self, ranks: Iterable[int]) -> str:
        """Empty unless the host of each is known."""
        hosts = {self._host_of.get(rank, "") for rank in ranks}
        if "" in hosts:
            return ""
        return ", ".join(sorted(hosts)) if len(hosts) <= _MOST_HOSTS else f"{len(hosts):,} hosts"


def list_ranks(ranks: Iterable[int], most: int = 4) -> str:
    """With spaces, at which a narrow box can break the line.

    >>> list_ranks([0, 1, 3]), list_ranks(range(0, 64, 8))
    ('0-1, 3', '0, 8, 16, …, 56')
    """
    runs = fold(ranks).split(",")
    return ", ".join(runs if len(runs) <= most else [*runs[: most - 1], "…", runs[-1]])


def _without_group(row: RankState) -> str:
    return row.detail.replace(f" ({row.group})", "") if row.group else row.detail


def _name_groups(groups: list[Group]) -> str:
    if len(groups) == 1:
        return (
            "default group" if groups[0].name == DEFAULT_GROUP else groups[0].description or f"group {groups[0].name}"
        )
    shared, *others = {group.description for group in groups}
    return f"{len(groups):,} {shared} groups" if shared and not others else f"{len(groups):,} groups"
