"""The rules for jobs in which every rank waits, and all agree."""

from postmortem.parse.frames import Frame
from postmortem.rules.hang import hang
from postmortem.rules.latecomer import latecomer
from postmortem.rules.stuck_gpu import stuck_gpu
from postmortem.rules.table import apply_rules
from tests.models import attempt, blame, group, wait


def stalled_pair(first=None, second=None):
    """Ranks 2 and 3 are in their own all-reduce, with the default group's queued behind it."""
    timed = first is not None
    pair = group("2", (2, 3), [wait(2, seq=10, started=first), wait(3, seq=10, started=second)])
    return attempt(4, pair, group("0", range(4), [wait(n, started=n < 2 if timed else None) for n in range(4)]))


def test_rank_whose_gpu_started_nothing_is_named():
    (found,) = stuck_gpu(stalled_pair(True, False))
    assert (found.ranks, found.waiters, found.doing) == ((3,), {2}, "kernel")


def test_call_that_is_only_queued_behind_a_started_one_is_no_fault():
    assert blame(stuck_gpu(stalled_pair(True, True))) is None


def test_without_timing_only_the_pair_stands_out():
    (found,) = apply_rules(stalled_pair())
    assert (found.ranks, found.one_group, [group.name for group in found.groups]) == ((), True, ["2"])


def test_everyone_in_one_call():
    (found,) = hang(attempt(4, group("0", range(4), range(4))))
    assert (found.everyone, found.one_group, found.confidence) == (True, False, "medium")


def test_single_timeout_is_only_a_lead():
    (found,) = hang(attempt(4, group("0", range(4), [2])))
    assert (found.everyone, found.unknown, found.confidence) == (False, {0, 1, 3}, "low")


def test_rank_that_entered_after_the_timeout_came_late():
    assert blame(latecomer(attempt(3, group("0", range(3), [0, wait(1, late=True), 2])))) == ((1,), "medium")
    assert blame(latecomer(attempt(3, group("0", range(3), range(3))))) is None


def test_latecomer_that_stalls_a_step_later_first_missed_its_partners_call():
    pair = group("2", (2, 3), [wait(3, seq=10)])
    everyone = group("0", range(4), [0, 1, wait(2, seq=9, late=True, site=Frame("train.py", 80, "log")), 3])
    (found,) = latecomer(attempt(4, pair, everyone))
    assert (found.ranks, found.missed, found.waiters, found.site) == ((2,), (pair,), {3}, None)


def test_late_call_of_another_kind_is_no_divergence():
    (found,) = apply_rules(attempt(3, group("0", range(3), [0, wait(1, "BROADCAST", late=True), 2])))
    assert (found.ranks, found.doing) == ((1,), "late")
