"""Hold a report against an example's truth. Each function yields a sentence for each claim that is wrong."""

from itertools import pairwise

from tests.mesh.scenario import SLEEPS


def sure_blame(example, report):
    if report.verdict.confidence == "high":
        yield from _innocent_ranks(example, report)
        guilty_hosts = {example.layout.host_of(rank).name for rank in example.guilty}
        if innocent := sorted(set(report.verdict.culprit_hosts) - guilty_hosts):
            yield f"blames innocent hosts {innocent} with high confidence"


def blame_from_whole_logs(example, report):
    verdict = report.verdict
    if example.scenario.loss != "none":
        return
    yield from _innocent_ranks(example, report)
    if example.scenario.fault == "sleep" and not verdict.culprit_ranks:
        yield f"misses the lone sleeper ({verdict.cause})"
    if example.scenario.fault in SLEEPS and verdict.category == "collective-mismatch":
        yield f"invents a divergence for a sleep ({verdict.cause})"


def _innocent_ranks(example, report):
    verdict = report.verdict
    if innocent := sorted(set(verdict.culprit_ranks) - set(example.guilty)):
        yield f"blames innocent ranks {innocent} with {verdict.confidence} confidence ({verdict.cause})"


def groups(example, report):
    """A group must fit into a real one of its name; without a name, into one in which one of its waiters waits."""
    for group in report.groups:
        named = [
            real for real in example.layout.groups if group.name and example.scenario.era.label(real) == group.name
        ]
        awaited = [call.group for rank in group.waiting if rank in example.layout.ranks for call in example.waits[rank]]
        claimed = {*group.members, *group.absent}
        strangers = (sorted(claimed - set(real.members)) for real in named or awaited or example.layout.groups)
        if fewest := min(strangers, key=len):
            yield f"puts strangers {fewest} into group {group.name}"


def hosts(example, report):
    """A rank may be left without a host, but never be put on another."""
    ranks_on = {host.name: host.ranks for host in example.layout.hosts}
    placed = [(rank, host.name) for host in report.hosts for rank in host.ranks]
    placed += [(culprit.rank, culprit.host) for culprit in report.verdict.culprits if culprit.host]
    yield from (f"puts rank {rank} on {host}" for rank, host in placed if rank not in ranks_on.get(host, ()))
    for row in report.ranks:
        for host in row.hosts:
            if set(row.ranks).isdisjoint(ranks_on.get(host, ())):
                yield f"puts one of ranks {row.ranks} on {host}"


def timeline(example, report):
    """Times may lack their year, and no example crosses a new one."""
    times = [moment.time[-len("03-09 14:30:12") :] for moment in report.timeline if moment.time]
    yield from (f"tells {first} before {second}" for first, second in pairwise(times) if first > second)


def wrong(example, report):
    """All wrong claims."""
    checks = (sure_blame, blame_from_whole_logs, groups, hosts, timeline)
    return list(dict.fromkeys(claim for check in checks for claim in check(example, report)))
