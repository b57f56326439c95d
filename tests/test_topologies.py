"""What must hold on any mesh, in any release of PyTorch, where ranks wait in several groups. The logs are synthetic."""

import tempfile

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from postmortem import analyze
from tests.mesh import claims, example
from tests.mesh.scenario import SLEEPS

seeds = st.integers(0, 2**32)


def sweep(examples):
    """A smaller seed is no simpler an example, so nothing is shrunk."""
    return settings(max_examples=examples, phases=[Phase.generate])


def assert_holds(checks, seed, **fixed):
    job = example(seed, **fixed)
    with tempfile.TemporaryDirectory() as folder:
        report = analyze(job.write(folder))
    wrong = [claim for check in checks for claim in check(job, report)]
    assert not wrong, f"example({seed}, **{fixed}): guilty are {job.guilty} in {job.scenario}"


@sweep(50)
@given(seeds, st.sampled_from(("aborts", "files")))
def test_high_confidence_never_blames_the_innocent_whatever_is_lost(seed, loss):
    assert_holds([claims.sure_blame], seed, loss=loss)


@sweep(30)
@given(seeds)
def test_whole_logs_never_blame_the_innocent(seed):
    assert_holds([claims.sure_blame, claims.blame_from_whole_logs], seed, loss="none")


@sweep(30)
@given(seeds, st.sampled_from(SLEEPS))
def test_whole_logs_name_the_sleepers_and_no_divergence(seed, fault):
    assert_holds([claims.blame_from_whole_logs], seed, loss="none", fault=fault)


@sweep(40)
@given(seeds)
def test_no_rank_is_put_into_a_strange_group_or_on_a_wrong_host(seed):
    assert_holds([claims.groups, claims.hosts], seed)


@sweep(20)
@given(seeds)
def test_timeline_is_in_order(seed):
    assert_holds([claims.timeline], seed)
