"""Lay a report's ranks out for the page: the map of hosts, and the table below it."""

from dataclasses import dataclass

from postmortem.report.schema import RankState, Report

MARKS = {
    "failed": "✕", "suspect": "!", "waiting": "…", "lost-peer": "/", "ended": "-", "silent": "?", "no-log": "?",
    "finished": "✓", "running": "·",
}  # fmt: skip
"""Each state's sign, so that the map reads without colour."""
_MOST_HOSTS_IN_FULL = 16
_WIDEST_HOST = 16
_MOST_ROWS = 12


@dataclass(frozen=True)
class Cell:
    rank: int
    row: RankState
    is_culprit: bool
    shade: int
    """Tells apart the ranks that wait in different operations."""


@dataclass(frozen=True)
class Host:
    name: str
    cells: list[Cell]

    @property
    def notable(self) -> Cell:
        """The cell that stands for the host in the overview: a culprit, else that of the rarest state."""
        return min(self.cells, key=lambda cell: (not cell.is_culprit, len(cell.row.ranks)))


@dataclass(frozen=True)
class RankMap:
    in_full: list[Host]
    overview: list[Host]
    """All hosts, where there are too many to draw rank by rank."""
    legend: list[Cell]
    is_by_host: bool
    """False if a host is unknown, or too wide to stay in one piece."""


def rank_map(report: Report) -> RankMap:
    culprits = set(report.verdict.culprit_ranks)
    cells = {
        rank: Cell(rank, row, rank in culprits, shade % 2)
        for shade, row in enumerate(report.ranks)
        for rank in row.ranks
    }
    placed = {rank for host in report.hosts for rank in host.ranks}
    unplaced = sorted(cells.keys() - placed)
    seats = [(host.name, host.ranks) for host in report.hosts]
    seats += [("host unknown", unplaced[n : n + 8]) for n in range(0, len(unplaced), 8)]
    hosts = [
        Host(name, [cells[rank] for rank in ranks[n : n + _WIDEST_HOST] if rank in cells])
        for name, ranks in sorted(seats, key=lambda seat: seat[1])
        for n in range(0, len(ranks), _WIDEST_HOST)
    ]
    hosts = [host for host in hosts if host.cells]
    legend = sorted((cells[row.ranks[0]] for row in report.ranks), key=lambda cell: not cell.is_culprit)[:_MOST_ROWS]
    is_by_host = not unplaced and len(hosts) <= len(report.hosts)
    if len(hosts) <= _MOST_HOSTS_IN_FULL:
        return RankMap(hosts, [], legend, is_by_host)
    odd = [host for host in hosts if host.notable.is_culprit or 20 * len(host.notable.row.ranks) < len(cells)]
    return RankMap(sorted(odd, key=lambda host: not host.notable.is_culprit)[:4], hosts, legend, is_by_host)


def alignment_columns(report: Report) -> list[tuple[str, str]]:
    """The fields of the rank table that some row fills, with their headings."""
    headings = {"group": "group", "seq": "SeqNum", "op": "OpType", "size": "size"}
    return [pair for pair in headings.items() if any(getattr(row, pair[0]) is not None for row in report.ranks)]
