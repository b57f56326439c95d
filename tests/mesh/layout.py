"""Which ranks share a group, and which a host."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import product

from tests.mesh.eras import Clock


@dataclass(frozen=True, eq=False)
class Group:
    name: str
    description: str | None
    local_id: int
    members: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Host:
    name: str
    ranks: range
    launcher_pid: int
    clock: Clock

    def pid(self, rank):
        return self.launcher_pid + 60 + self.ranks.index(rank)


class Layout:
    def __init__(self, scenario, random):
        self.ranks = range(math.prod(scenario.mesh.values()))
        self.world = Group("0", "default_pg", 0, tuple(self.ranks))
        self.groups = [self.world]
        self.groups_of = [{} for _ in self.ranks]
        """Each rank's group in each dimension that is larger than 1."""
        if scenario.mesh["dp"] == len(self.ranks) and scenario.naming == "plain":
            self.groups_of = [{"dp": self.world} for _ in self.ranks]
        else:
            self._add_groups(scenario)
        self.hosts = _hosts(_host_sizes(len(self.ranks), scenario.even_hosts, random), random)

    def host_of(self, rank):
        return next(host for host in self.hosts if rank in host.ranks)

    def _add_groups(self, scenario):
        share_names = scenario.naming == "split" and scenario.era.may_share_names
        dimensions = [dimension for dimension, size in scenario.mesh.items() if size > 1]
        for local_id, dimension in enumerate(dimensions, 1):
            for members in _lines_along(scenario.mesh, dimension):
                name = str(local_id if share_names else len(self.groups))
                group = Group(name, None if scenario.naming == "plain" else f"mesh_{dimension}", local_id, members)
                self.groups.append(group)
                for rank in members:
                    self.groups_of[rank][dimension] = group


def _lines_along(mesh, dimension):
    axis = list(mesh).index(dimension)
    lines = {}
    for rank, place in enumerate(product(*map(range, mesh.values()))):
        lines.setdefault(place[:axis] + place[axis + 1 :], []).append(rank)
    return map(tuple, lines.values())


def _host_sizes(ranks, even, random):
    if even:
        size = random.choice([size for size in (2, 3, 4, 6, 8) if ranks % size == 0] or [1])
        return [size] * (ranks // size)
    sizes = []
    while left := ranks - sum(sizes):
        sizes.append(random.randint(1, min(8, left)))
    return sizes


def _hosts(sizes, random):
    """Names need not follow the order of ranks, clocks differ a little, and containers give all hosts equal pids."""
    numbers = random.sample(range(1, 100), len(sizes))
    if random.random() < 0.7:
        numbers.sort()
    start = datetime(2026, 1, 2) + timedelta(days=360 * random.random())
    skew, in_containers = random.choice((0, 0.05, 2)), random.random() < 0.3
    hosts = []
    for number, size in zip(numbers, sizes, strict=True):
        first = hosts[-1].ranks.stop if hosts else 0
        clock = Clock(start + timedelta(seconds=random.uniform(-skew, skew)), random.random())
        pid = 9 if in_containers else random.randrange(1000, 4_000_000)
        hosts.append(Host(f"gpu{number:02}", range(first, first + size), pid, clock))
    return hosts
