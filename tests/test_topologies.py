"""What must hold on any mesh, in any release of PyTorch, where ranks wait in several groups. The logs are synthetic.

A seed draws a whole job, and a smaller seed is no simpler a job, so there is nothing for Hypothesis to shrink.
"""

import pytest

from postmortem import analyze
from tests.mesh import claims, example
from tests.mesh.scenario import SLEEPS


def wrong_claims(checks, job, folder):
    report = analyze(job.write(folder))
    return [f"{claim}; guilty are {job.guilty} in {job.scenario}" for check in checks for claim in check(job, report)]


@pytest.mark.parametrize("loss", ["aborts", "files"])
@pytest.mark.parametrize("seed", range(25))
def test_high_confidence_never_blames_the_innocent_whatever_is_lost(seed, loss, tmp_path):
    assert wrong_claims([claims.sure_blame], example(seed, loss=loss), tmp_path) == []


@pytest.mark.parametrize("seed", range(100, 130))
def test_whole_logs_never_blame_the_innocent(seed, tmp_path):
    assert wrong_claims([claims.sure_blame, claims.blame_from_whole_logs], example(seed, loss="none"), tmp_path) == []


@pytest.mark.parametrize("fault", SLEEPS)
@pytest.mark.parametrize("seed", range(200, 210))
def test_whole_logs_name_a_lone_sleeper_and_no_divergence(seed, fault, tmp_path):
    assert wrong_claims([claims.blame_from_whole_logs], example(seed, loss="none", fault=fault), tmp_path) == []


@pytest.mark.parametrize("fault", ["two-sleep", "host-sleeps"])
def test_whole_logs_mostly_name_all_of_several_sleepers(fault, tmp_path_factory):
    """Not always: nobody may wait for one of them, or half of the job may have left no line."""
    jobs = [example(seed, loss="none", fault=fault) for seed in range(250, 270)]
    named = [analyze(job.write(tmp_path_factory.mktemp(fault))).verdict.culprit_ranks for job in jobs]
    assert sum(ranks == sorted(job.guilty) for ranks, job in zip(named, jobs, strict=True)) >= 0.8 * len(jobs)


@pytest.mark.parametrize("seed", range(300, 350))
def test_groups_hosts_and_timeline_are_true(seed, tmp_path):
    assert wrong_claims([claims.groups, claims.hosts, claims.timeline], example(seed), tmp_path) == []
