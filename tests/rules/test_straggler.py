import pytest

from postmortem.model.attempt import Absentee, Gaps, Launcher
from postmortem.model.known import Known
from postmortem.model.rank import Lag, Rank, Step
from postmortem.rules.straggler import straggler
from tests.models import attempt, blame, group, line, wait


def cascade(**fields):
    """Rank 3 stalls its pair, and through rank 2 both data-parallel groups and the default one."""
    return attempt(
        4,
        group("2", (2, 3), [wait(2, seq=10, local_id=1)]),
        group("3", (0, 2), [wait(0, local_id=2), wait(2, local_id=2)]),
        group("4", (1, 3), [wait(1, local_id=2)]),
        group("0", range(4), [0, 1, 2]),
        **fields,
    )


def test_rank_that_waits_for_nobody_is_named_with_the_first_call_that_it_missed():
    (found,) = straggler(cascade())
    assert (found.ranks, found.confidence) == ((3,), "high")
    assert ([group.name for group in found.missed], found.waiters) == (["2"], {2})


def test_rank_that_was_ended_at_once_may_have_been_about_to_time_out():
    assert blame(straggler(cascade(grace=0))) == ((3,), "medium")


def test_many_timeouts_remove_that_doubt_only_if_they_are_of_one_group():
    everyone = group("0", range(16), range(15))
    assert blame(straggler(attempt(16, everyone, grace=0))) == ((15,), "high")
    assert blame(straggler(attempt(16, group("8", (14, 15), [14]), everyone, grace=0))) == ((15,), "medium")


def test_own_counters_remove_that_doubt():
    assert blame(straggler(cascade(ranks=[Rank(3, printed=True, grace=0, lag=Lag(line()))]))) == ((3,), "high")


def test_two_idle_counters_may_be_a_culprit_and_its_partner():
    idle = [Rank(number, printed=True, lag=Lag(line())) for number in (2, 3)]
    groups = group("3", (0, 2), [0]), group("0", range(4), [0, 1])
    assert blame(straggler(attempt(4, *groups, ranks=idle))) == ((2, 3), "medium")


@pytest.mark.parametrize(
    "fields",
    [{"ranks": [Rank(3, may_wait=line())]}, {"gaps": Gaps(overwritten=["job.log"])}],
    ids=["its-line-is-cut", "overwritten"],
)
def test_silence_proves_nothing_where_lines_are_lost(fields):
    assert blame(straggler(cascade(**fields))) is None


def test_ranks_ended_before_their_own_timeouts_are_cleared_by_the_group_that_stalled_first():
    pair = group("2", (2, 3), [wait(2, seq=10, local_id=1)], stated=False)
    (found,) = straggler(attempt(8, pair, group("0", range(8), [0, 1, 2, 4]), grace=0))
    assert (found.ranks, found.also_silent) == ((3,), {5, 6, 7})


def test_only_silent_rank_is_not_cleared_by_lines_that_may_be_lost():
    model = attempt(4, group("4", (1, 3), [1, 3], stated=False), group("0", range(4), [1, 2, 3]), grace=0)
    assert blame(straggler(model)) == ((0,), "medium")


def test_many_scattered_ranks_that_were_ended_at_once_are_only_a_lead():
    assert blame(straggler(attempt(8, group("0", range(8), [0, 2, 3, 5, 7]), grace=0))) == ((1, 4, 6), "low")


def test_lone_waiter_that_brought_the_job_down_convicts_nobody():
    assert blame(straggler(attempt(4, group("0", range(4), [3]), grace=0))) is None
    assert blame(straggler(attempt(4, group("0", range(4), [3]), grace=60))) == ((0, 1, 2), "medium")


def test_each_of_two_culprits_has_its_own_first_call():
    pairs = [group(str(1 + n), (2 * n, 2 * n + 1), [wait(2 * n, local_id=1)]) for n in (0, 2)]
    (found,) = straggler(attempt(6, *pairs, group("0", range(6), [0, 2, 3, 4])))
    assert (found.ranks, found.waiters) == ((1, 5), {0, 4})


def test_all_ranks_of_one_host():
    ranks = [Rank(n, Known(f"gpu{n // 2}"), printed=True) for n in range(6)]
    (found,) = straggler(attempt(6, group("0", range(6), [0, 1, 4, 5]), ranks=ranks))
    assert (found.ranks, found.whole_host) == ((2, 3), True)


@pytest.mark.parametrize(("summaries", "expected"), [(2, ((2, 3), "medium")), (1, None)])
def test_ranks_without_a_line_are_named_if_they_fit_the_one_host_that_gave_no_summary(summaries, expected):
    waiting = group("0", range(6), [0, 1, 4, 5], stated=False)
    model = attempt(6, waiting, launcher=Launcher(summaries=summaries))
    del model.ranks[2], model.ranks[3]
    assert blame(straggler(model)) == expected


def test_guessed_hosts_single_out_no_host():
    ranks = [Rank(n, Known(f"gpu{n // 2}", "guessed"), printed=True) for n in range(6)]
    (found,) = straggler(attempt(6, group("0", range(6), [0, 1, 4, 5]), ranks=ranks))
    assert not found.whole_host


def test_desync_report_counts_within_its_group():
    model = attempt(8, group("6", (1, 3, 5, 7), [1, 3, 7]), grace=0, absentees=[Absentee(line(), 2, seq=8)])
    assert blame(straggler(model)) == ((5,), "high")


def test_rank_0_that_still_draws_a_bar_is_busy():
    bar = Step(line(), 40, activity="Tokenizing", bar=True)
    (found,) = straggler(attempt(4, group("0", range(4), [1, 2, 3]), steps=[bar]))
    assert (found.ranks, found.doing, found.activity) == ((0,), "busy", "Tokenizing")
