"""The calls that each rank means to make, with one fault planted among them."""

from collections import Counter
from dataclasses import dataclass, replace

from tests.mesh.layout import Group

FAULTY_STEP = 4
"""Counted among the simulated steps. It is late enough for every host to have printed a step."""
STEPS = 11
_ACTIVATIONS, _WEIGHTS, _METRICS = 2048, 98304, 3


@dataclass(eq=False)
class Call:
    group: Group
    op: str
    numel_in: int
    numel_out: int
    site: str
    """The script's function that makes it."""
    step: int = 0
    peer: int | None = None
    then_sync: bool = False

    host_sleeps_first: bool = False
    kernel_hangs_first: bool = False

    collectives: int = 0
    """This and `transfers` are the process's counters in the group, once the call is made."""
    transfers: int = 0

    issued: float | None = None
    """This and the following are seconds since the simulation's start, or None for never."""
    started: float | None = None
    completed: float | None = None


def programs(scenario, layout, random):
    """Each rank's calls, and the ranks that are guilty."""
    calls = [_program(scenario, layout, rank) for rank in layout.ranks]
    guilty = _choose_guilty(scenario.fault, layout, random)
    for rank in guilty:
        _plant(scenario.fault, calls[rank], random)
    for rank in layout.ranks:
        _count(calls[rank], _step(scenario, layout, rank, 0), scenario.earlier_steps)
    return calls, guilty


def _all_reduce(group, numel, site):
    return Call(group, "ALLREDUCE", numel, numel, site)


def _barrier(layout):
    return replace(_all_reduce(layout.world, 1, "barrier"), then_sync=True)


def _program(scenario, layout, rank):
    calls = [_barrier(layout) for _ in range(scenario.setup_barriers)]
    for step in range(1, STEPS + 1):
        calls += _step(scenario, layout, rank, step)
        calls[-1].then_sync = step % scenario.sync_every == 0
    return [*calls, replace(_barrier(layout), step=STEPS + 1)]


def _step(scenario, layout, rank, step):
    """All forward passes, then all backward passes, then the gradients. Stages differ in their weights."""
    pp, dp, tp = map(layout.groups_of[rank].get, ("pp", "dp", "tp"))
    stage = pp.members.index(rank) if pp else 0
    layers = scenario.layers + (stage % 2 if scenario.uneven_stages else 0)
    weights = _WEIGHTS * (layers + (stage if scenario.uneven_stages else 0))

    def transfer(op, other, site):
        has_peer = pp and 0 <= other < len(pp.members)
        return [Call(pp, op, _ACTIVATIONS, _ACTIVATIONS, site, peer=pp.members[other])] if has_peer else []

    def passes(site, direction):
        for _ in range(scenario.microbatches):
            yield from transfer("RECV", stage - direction, site)
            yield from (_all_reduce(tp, _ACTIVATIONS, site) for _ in range(layers if tp else 0))
            yield from transfer("SEND", stage + direction, site)

    calls = [*passes("forward", 1), *passes("backward", -1)]
    if dp and scenario.sharded:
        shard = weights // len(dp.members)
        calls.insert(0, Call(dp, "_ALLGATHER_BASE", shard, weights, "gather_weights"))
        calls.append(Call(dp, "_REDUCE_SCATTER_BASE", weights, shard, "average_gradients"))
    elif dp:
        calls.append(_all_reduce(dp, weights, "average_gradients"))
    if scenario.reduces_metrics:
        calls.append(_all_reduce(layout.world, _METRICS, "log_metrics"))
    for call in calls:
        call.step = step
    return calls


def _choose_guilty(fault, layout, random):
    """A sleeping host holds at most half of the ranks. Where none does, one rank sleeps."""
    hosts = [host for host in layout.hosts if 2 * len(host.ranks) <= len(layout.ranks)]
    if fault == "host-sleeps" and hosts:
        return list(random.choice(hosts).ranks)
    return sorted(random.sample(layout.ranks, 2 if fault == "two-sleep" else 1))


def _plant(fault, calls, random):
    step = [call for call in calls if call.step == FAULTY_STEP]
    collective = random.choice([call for call in step if call.peer is None] or step)
    match fault:
        case "sleep":
            random.choice((step[0], random.choice(step))).host_sleeps_first = True
        case "two-sleep" | "host-sleeps":
            step[0].host_sleeps_first = True  # further on, one sleeper could be waiting for another
        case "extra-call":
            calls.insert(calls.index(random.choice(step)), replace(collective, then_sync=False))
        case "other-op":
            collective.op, collective.peer, collective.site = "BROADCAST", None, "share_state"
            collective.numel_out = collective.numel_in
        case "other-size":
            collective.numel_in, collective.numel_out = 2 * collective.numel_in, 2 * collective.numel_out
        case "out-of-data":
            del calls[calls.index(step[0]) : -1]
        case "endless-kernel":
            random.choice(step).kernel_hangs_first = True


def _count(calls, one_step, earlier_steps):
    per_step = Counter((call.group, call.peer is None) for call in one_step)
    made = Counter()
    for call in calls:
        made[call.group, call.peer is None] += 1
        earlier = earlier_steps if call.step else 0
        call.collectives = made[call.group, True] + earlier * per_step[call.group, True]
        call.transfers = made[call.group, False] + earlier * per_step[call.group, False]
