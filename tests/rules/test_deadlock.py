import pytest

from postmortem.rules.deadlock import deadlock
from postmortem.rules.one_way import one_way
from tests.models import attempt, blame, group, wait


def everyone(ranks=range(4)):
    return group("0", range(4), ranks)


@pytest.mark.parametrize(
    ("siblings_issued", "found"),
    [(4, ((1,), "high")), (5, ((3,), "high")), (None, ((1,), "medium"))],
    ids=["extra-call", "skipped-call", "no-dumps"],
)
def test_siblings_show_which_of_a_pair_left_the_path(siblings_issued, found):
    pair, sibling = group("4", (1, 3), [wait(1, seq=5)]), group("3", (0, 2), [], issued=siblings_issued)
    assert blame(deadlock(attempt(4, pair, everyone(), sibling))) == found


def test_rank_that_several_groups_miss_has_skipped_their_calls():
    shard, replicas = group("1", (0, 1), [wait(0, local_id=1)]), group("4", (1, 3), [wait(3, local_id=2)])
    assert blame(deadlock(attempt(4, shard, replicas, everyone()))) == ((1,), "high")


def test_rank_alone_in_a_barrier_has_left_the_loop():
    pair, data = group("1", (0, 1), [wait(0, local_id=1)]), group("3", (0, 2), [wait(2, local_id=2)])
    model = attempt(4, pair, data, group("4", (1, 3), [wait(3, local_id=2)]), everyone([wait(1, numel=1)]))
    assert blame(deadlock(model)) == ((1,), "medium")


def test_ring_without_a_lone_rank_blames_nobody():
    model = attempt(2, group("1", (0, 1), [0]), group("2", (0, 1), [1]))
    assert blame(deadlock(model)) == ((), "high")


def test_silent_rank_is_no_deadlock():
    assert blame(deadlock(attempt(4, group("4", (1, 3), [1]), everyone([0, 1, 2])))) is None


def test_groups_that_all_members_entered_are_no_deadlock():
    assert blame(deadlock(attempt(4, group("2", (2, 3), [2, 3]), everyone()))) is None


@pytest.mark.parametrize(("last", "found"), [("RECV", ((), "medium")), ("SEND", None)])
def test_all_wait_to_receive(last, found):
    assert blame(one_way(attempt(3, group("0", range(3), [wait(0, "RECV"), wait(1, "RECV"), wait(2, last)])))) == found
