"""The client and the readers of NCCL's RAS, against a stand-in server."""

import os
import sys

import pytest

from postmortem import analyze
from postmortem.live import ras
from postmortem.live.deadlines import Unavailable
from postmortem.live.proc import Process, Tree
from tests.running.jobs import running
from tests.running.ras_server import Communicator, State, serving

PIDS = [os.getpid(), *range(7101, 7108)]
"""The stand-in answers in this process, which is rank 0."""
TEXT, BROKEN_JSON, JSON = (2, 26, 2), (2, 28, 9), (2, 30, 7)
each_version = pytest.mark.parametrize("version", [TEXT, BROKEN_JSON, JSON], ids=str)


def world(launches, others=40):
    return Communicator("5b1d0c77a2e94f10", dict.fromkeys(range(8), others) | launches)


@pytest.fixture
def verdict_of(tmp_path, monkeypatch):
    monkeypatch.setattr(ras, "_APART", 0)

    def verdict_of(*states, rank=PIDS[0]):
        with serving(*states) as port:
            for number, report in enumerate(ras.reports(("127.0.0.1", port), [Process(rank)])):
                (tmp_path / f"ras-{number}").write_bytes(report)
        return analyze(tmp_path).verdict

    return verdict_of


@each_version
def test_rank_that_is_behind_in_all_its_groups_is_blamed_and_not_its_waiting_peers(version, verdict_of):
    pairs = Communicator("00c4e1aa3d6b7e02", {1: 90, 3: 90, 5: 89, 7: 90})
    rest = Communicator("27a079b828ff1a75", {0: 90, 2: 90, 4: 90, 6: 90})
    verdict = verdict_of(State(PIDS, [world({5: 39, 7: 39}), pairs, rest], version=version))
    assert (verdict.cause, verdict.culprit_ranks, verdict.confidence) == ("rank-behind-in-launches", [5], "medium")


@each_version
def test_minority_that_is_ahead_is_not_blamed(version, verdict_of):
    verdict = verdict_of(State(PIDS, [world({2: 41, 3: 41})], version=version))
    assert (verdict.cause, verdict.culprit_ranks) == ("ranks-ahead-in-launches", [])
    assert "ranks 2 and 3 ahead" in verdict.summary


@each_version
def test_dead_process_is_named(version, verdict_of):
    verdict = verdict_of(State(PIDS, [world({})], dead={6}, version=version))
    assert (verdict.cause, verdict.culprit_ranks) == ("rank-unresponsive", [6])


@each_version
def test_counts_that_differ_but_move_are_healthy(version, verdict_of):
    states = (State(PIDS, [world({5: count - 1}, count)], version=version) for count in (40, 70))
    assert verdict_of(*states).category == "none"


@pytest.mark.parametrize(("log", "size"), [("step 3 loss 2.0\n", 8), ("world_size=16\n", 16)])
def test_report_gives_the_world_size_unless_the_log_does(log, size, verdict_of, tmp_path):
    (tmp_path / "job.log").write_text(log)
    verdict_of(State(PIDS, [world({2: 41})], version=TEXT))
    assert analyze(tmp_path).world_size == size


def test_rank_within_a_subgroup_is_not_taken_for_a_global_one(verdict_of):
    verdict = verdict_of(State(PIDS, [Communicator("27a079b828ff1a75", {4: 9, 5: 9, 6: 0, 7: 9})], version=TEXT))
    assert verdict.culprit_ranks == []
    assert "process 7106" in verdict.summary


def test_frozen_process_and_another_job_are_passed_over(verdict_of):
    other = State(list(range(8)), [world({1: 39})])
    assert verdict_of(None, other, State(PIDS, [world({4: 39})])).culprit_ranks == [4]
    with pytest.raises(Unavailable, match="another job"):
        verdict_of(other)


def test_text_from_a_process_that_is_no_rank_is_another_jobs(verdict_of):
    state = State(PIDS, [world({4: 39})], version=TEXT)
    assert verdict_of(state).culprit_ranks == [4]
    with pytest.raises(Unavailable, match="another job"):
        verdict_of(state, rank=os.getppid())


def test_counts_overrule_stacks_that_look_alike(tmp_path):
    rank = "import time, pathlib; pathlib.Path('arrived-0').touch()\nwhile True: time.sleep(0.001)"
    ranks = f'for n in 0 1 2; do RANK=$n LOCAL_RANK=$n WORLD_SIZE=3 {sys.executable} -c "{rank}" & done; wait'
    with running(tmp_path, ["sh", "-c", ranks]) as job:
        job.until_it_stalls()
        pids = sorted(each.pid for each in Tree().descendants(Process(job.process.pid)))
        with serving(State(pids, [Communicator("27a079b828ff1a75", {0: 8, 1: 8, 2: 7})])) as port:
            job.snapshot({"NCCL_RAS_ADDR": f"127.0.0.1:{port}"})
    assert job.report["verdict"]["culprit_ranks"] == [2]
    assert len(list((tmp_path / "out").glob("ras-*.json"))) == 2
