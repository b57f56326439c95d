"""Which waits began only after the others had timed out."""

from dataclasses import replace

import pytest

from postmortem.model.order import put_in_order
from postmortem.model.rank import Rank
from tests.models import group, line, wait


def late_ranks(size=3, op="ALLREDUCE", seq=9, timed_out=False, seen_after=20):
    """All but rank 0 time out in SeqNum 8. Rank 0 is seen waiting `seen_after` seconds later."""
    ranks = {number: Rank(number) for number in range(size)}
    ranks[0].signal = line(seconds=seen_after)
    behind = [replace(wait(number, op), at=line(seconds=0)) for number in range(1, size)]
    put_in_order([group("0", range(size), [wait(0, seq=seq, timed_out=timed_out), *behind])], ranks)
    return [number for number, rank in ranks.items() if rank.came_late]


def test_rank_that_got_through_its_peers_call_after_their_timeout_came_late():
    assert late_ranks() == [0]


@pytest.mark.parametrize(
    "otherwise",
    [{"size": 2}, {"op": "BROADCAST"}, {"seq": 8}, {"timed_out": True}, {"seen_after": 1}],
    ids=["its one peer may be stuck", "a root finishes alone", "same call", "timed out too", "about to time out"],
)
def test_rank_that_may_have_been_on_time_is_not_late(otherwise):
    assert late_ranks(**otherwise) == []
