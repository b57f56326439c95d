import pytest

from postmortem.model.calls import Calls, call_of
from postmortem.parse.frames import Frame
from postmortem.rules.mismatch import mismatch
from postmortem.rules.mismatch_in_tracebacks import mismatch_in_tracebacks
from postmortem.rules.out_of_step import out_of_step
from tests.models import attempt, blame, group, wait


@pytest.mark.parametrize(("odd", "aspect"), [(wait(2, "BROADCAST"), "op"), (wait(2, numel=1), "size")])
def test_minority_is_blamed(odd, aspect):
    (found,) = mismatch(attempt(4, group("0", range(4), [0, 1, odd, 3])))
    assert (found.ranks, found.aspect, found.confidence) == ((2,), aspect, "high")


def test_equal_seqnums_in_different_groups_are_not_compared():
    model = attempt(4, group("1", (0, 1), [wait(0, numel=64), wait(1, numel=64)]), group("0", range(4), range(4)))
    assert blame(mismatch(model)) is None


def test_all_to_all_may_differ_in_size():
    waits = [wait(rank, "ALLTOALL_BASE", numel=64 + rank) for rank in range(3)]
    assert blame(mismatch(attempt(3, group("0", range(3), waits)))) is None


def test_tie_blames_nobody():
    assert blame(mismatch(attempt(2, group("1", (0, 1), [0, wait(1, "BROADCAST")])))) == ((), "high")


def test_sibling_group_breaks_a_tie():
    pair, sibling = group("1", (0, 1), [0, wait(1, "BROADCAST")]), group("2", (2, 3), [])
    calls = [*(call_of(each, pair) for each in pair.waits), call_of(wait(2), sibling), call_of(wait(3), sibling)]
    assert blame(mismatch(attempt(4, pair, sibling, calls=Calls.of(calls)))) == ((1,), "medium")


def test_rank_0_in_a_nameless_group_may_be_in_its_first_subgroup():
    waits = [wait(0, numel=64), 2, 3]
    assert blame(mismatch(attempt(4, group(None, range(4), waits, stated=False)))) is None
    assert blame(mismatch(attempt(4, group(None, range(4), [*waits, 1], stated=False)))) == ((0,), "high")


def test_tracebacks_are_compared_only_if_every_member_has_one():
    def gloo(rank, call):
        return wait(rank, call, None, None, source="traceback", site=Frame("train.py", 9, "main"))

    waits = [gloo(0, "all_reduce"), gloo(1, "barrier"), gloo(2, "all_reduce")]
    assert blame(mismatch_in_tracebacks(attempt(3, group(None, range(3), waits)))) == ((1,), "medium")
    assert blame(mismatch_in_tracebacks(attempt(4, group(None, range(4), waits)))) is None


@pytest.mark.parametrize(("op", "found"), [("ALLREDUCE", ((1,), "medium")), ("BROADCAST", None), ("SEND", None)])
def test_only_a_call_that_needs_all_members_keeps_them_in_step(op, found):
    waits = [wait(rank, op, seq=8 + (rank == 1)) for rank in range(3)]
    assert blame(out_of_step(attempt(3, group("0", range(3), waits)))) == found
