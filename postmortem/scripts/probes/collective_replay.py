"""Repeat the log's collective with checked values; if it fails, try again with P2P, then InfiniBand, off."""

import argparse
from collections.abc import Callable
from functools import partial

from postmortem.scripts.answers import answer
from postmortem.scripts.children import START_SECONDS
from postmortem.scripts.collectives import connect, op_named, wrong_elements
from postmortem.scripts.ranks import FAULTS, Ending, Rank, run_ranks
from postmortem.scripts.tasks import Tasks

GPUS = 2
SPANS_HOSTS = True
MOST_ELEMENTS = {"cuda": 1 << 26, "cpu": 1 << 22}
MOST_RANKS_ON_CPU = 8
LEAST_SECONDS, LEAST_SET_UP_SECONDS = 10, 30
"""The shortest timeouts. A healthy machine can take nearly this long, so less would prove nothing."""


def layouts(size: int, group_size: int, across_hosts: bool) -> list[list[list[int]]]:
    """Ways to put all ranks into groups: neighbours, as tensor parallelism does, and strided, as data parallelism does.

    >>> layouts(4, 2, across_hosts=True)
    [[[0, 1], [2, 3]], [[0, 2], [1, 3]]]
    """
    ranks, count = list(range(size)), size // group_size
    neighbours = [ranks[first : first + group_size] for first in range(0, size, group_size)]
    strided = [ranks[first::count] for first in range(count)]
    return [neighbours, strided] if across_hosts and count > 1 else [neighbours]


def replay(op: str, numel: int, groups: list[list[int]], seconds: float, rank: Rank) -> int:
    import torch.distributed as dist

    set_up_seconds = max(seconds, LEAST_SET_UP_SECONDS)
    wrong = connect(rank, set_up_seconds)
    made = [(members, dist.new_group(members) if len(members) < rank.size else None) for members in groups]
    for members, group in (each for each in made if rank.number in each[0]):
        for turn in range(3):  # the first one connects the group
            rank.begin(f"the {op}", max(seconds, LEAST_SECONDS) if turn else set_up_seconds)
            wrong += wrong_elements(op, numel, rank, members, group, turn)
    rank.begin(f"the {op}", set_up_seconds)
    rank.leave()
    return wrong


def agreed(endings: list[Ending]) -> tuple[str, str]:
    """One state and detail for all tasks. An error wins over a hang, since it makes the other tasks hang."""
    if wrong := sum(count for ending in endings for count in ending.results):
        return "wrong", f"gave {wrong} wrong values"
    first = min(endings, key=lambda ending: ("unstarted", "erred", "failed", "hung", "passed").index(ending.state))
    return first.state, first.detail


def judge(attempt: Callable[..., tuple[str, str]], transports: list[str]) -> tuple[str, str]:
    """The outcome, and a description of the tries. A transport is blamed only if the fault returns with it."""
    state, story = attempt()
    if state not in FAULTS:
        return "not-reproduced" if state == "passed" else "not-testable", story
    for transport in transports:
        if attempt(**{f"NCCL_{transport}_DISABLE": "1"})[0] != "passed":
            story += f"; NCCL_{transport}_DISABLE=1 did not help"
        elif attempt()[0] in FAULTS:
            return (
                "confirmed",
                f"{story}; it passes only with NCCL_{transport}_DISABLE=1, so that transport is at fault",
            )
        else:
            return "not-testable" if state == "hung" else "confirmed", f"{story}, but not when it was tried again"
    return "confirmed", story


def main(options: argparse.Namespace) -> None:
    tasks = Tasks(options.join)
    gpus = tasks.gpus_for(GPUS, on_cpu=max(2, min(options.group_size or 4, MOST_RANKS_ON_CPU)))
    device = "cpu" if gpus[0][0] is None else "cuda"
    size, across_hosts = sum(map(len, gpus)), len(tasks.hosts) > 1
    group_size = options.group_size if options.group_size > 1 and not size % options.group_size else size
    groups = [members for layout in layouts(size, group_size, across_hosts) for members in layout]
    op, numel = op_named(options.collective), max(1, min(options.numel, MOST_ELEMENTS[device]))

    def attempt(**settings: str) -> tuple[str, str]:
        own = run_ranks(partial(replay, op, numel, groups, options.seconds), tasks.places(gpus), True, **settings)
        return agreed([Ending(*each) for each in tasks.gather(own, START_SECONDS + 2 * options.seconds)])

    outcome, story = judge(attempt, ["P2P", "IB"][: 1 + across_hosts] if device == "cuda" else [])
    tested, coverage = tasks.tested([] if outcome == "not-testable" else gpus[tasks.number])
    call = f"{op} of {numel} elements" + (f" in groups of {group_size}" if group_size < size else "")
    where = f"{size} ranks on {len(tasks.hosts)} hosts" if across_hosts else f"{size} ranks of one host"
    headline = f"{call}, among {where} on {'NCCL' if device == 'cuda' else 'Gloo'}, {story}"
    answer(outcome, "\n".join([headline, *coverage]), device, **tasks.survey.facts(tested))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--collective", default="ALLREDUCE", help="an op that it does not know becomes an all-reduce")
    parser.add_argument("--numel", type=int, default=1 << 20)
    parser.add_argument("--group-size", type=int, default=0, help="used if it divides the number of ranks")
    parser.add_argument("--seconds", type=float, default=45, help="after which one call has hung")
    parser.add_argument("--join", action="store_true", help="meet other pods, by RANK, WORLD_SIZE and MASTER_ADDR")
    main(parser.parse_args())
