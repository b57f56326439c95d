"""Compare a report with the right answer. Recorded and live jobs have the same judge."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from lab.case import Case

Report = dict[str, Any]
"""As `postmortem analyze --format json` prints it."""


def mistakes(report: Report, case: Case) -> list[str]:
    """What the report gets wrong. It may leave a rank's host or groups unknown, but never state false ones."""
    return [
        *wrong_verdict(report["verdict"], case),
        *wrong_hosts(report, case["hosts"]),
        *wrong_members(report["groups"], case["groups"]),
        *wrong_order(report["timeline"]),
    ]


def wrong_verdict(verdict: dict[str, Any], case: Case) -> Iterator[str]:
    blamed = sorted(verdict["culprit_ranks"])
    if verdict["category"] not in case["category"]:
        yield f"says {verdict['category']}, not {' or '.join(case['category'])}"
    if case["culprit_ranks"] is None:
        if innocent := [rank for rank in blamed if rank not in case["suspect_ranks"]]:
            yield f"blames ranks {innocent}, which are not among the suspects"
    elif blamed != case["culprit_ranks"]:
        yield f"blames ranks {blamed}, not {case['culprit_ranks']}"


def wrong_hosts(report: Report, hosts: dict[str, list[int]]) -> Iterator[str]:
    true_host = {rank: short(host) for host, ranks in hosts.items() for rank in ranks}
    placed = {(rank, host["name"]) for host in report["hosts"] for rank in host["ranks"]}
    placed |= {(culprit["rank"], culprit["host"]) for culprit in report["verdict"]["culprits"] if culprit["host"]}
    for rank, host in sorted(placed, key=str):
        if rank is not None and true_host.get(rank) != short(host):
            yield f"puts rank {rank} on {host}"
    guilty = {true_host.get(rank) for rank in report["verdict"]["culprit_ranks"]}
    for host in report["verdict"]["culprit_hosts"]:
        if guilty and short(host) not in guilty:
            yield f"blames {host}, where none of the ranks that it blames ran"


def short(host: str) -> str:
    return host.partition(".")[0]


def wrong_members(reported: list[dict[str, Any]], groups: dict[str, list[int]]) -> Iterator[str]:
    for group in reported:
        if group["name"] in groups and (strangers := {*group["members"], *group["absent"]} - {*groups[group["name"]]}):
            yield f"puts ranks {sorted(strangers)} into group {group['name']}"


def wrong_order(timeline: list[dict[str, Any]]) -> Iterator[str]:
    times = [moment["time"] for moment in timeline if moment["time"]]
    for earlier, later in pairwise(times):
        if len(earlier) == len(later) and earlier > later:  # a time without a year cannot be compared to one with it
            yield f"lists {earlier} before {later}"
