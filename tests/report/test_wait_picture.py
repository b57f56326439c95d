"""The picture of waits agrees with the verdict, and its solid arrows with what the job really did."""

from pathlib import Path

import pytest

from postmortem import analyze
from postmortem.report.render.waits import descend, wait_picture
from tests.mesh import example
from tests.report import drawn

RECORDINGS = Path(__file__).parents[1] / "recordings"


def picture_of(recording):
    report = analyze(RECORDINGS / recording / "logs")
    picture = wait_picture(report)
    assert drawn.wrong(report, picture) == []
    return picture


def outline(branches):
    """Each box's ranks, those that it waits for, and the boxes under it."""
    return [(sorted(each.box.ranks), sorted(each.arrow.to), outline(each.branches)) for each in branches]


@pytest.mark.parametrize("seed", range(400, 440))
def test_picture_agrees_with_the_verdict_on_any_mesh(seed, tmp_path):
    job = example(seed)
    report = analyze(job.write(tmp_path))
    picture = wait_picture(report)
    assert drawn.wrong(report, picture) == []
    solid = [branch for branch in descend(picture.branches) if branch.arrow.is_shown]
    assert [outline([branch]) for branch in solid if not drawn.is_true(branch, job)] == []


def test_rank_whose_gpu_is_stuck_is_waited_for_though_it_waits_too():
    picture = picture_of("hsdp-hang-kernel-dumps-2.14")
    assert picture.root[0].fates[0].text.startswith("has not started")
    assert outline(picture.branches) == [([3], [2], [([1], [3], [])]), ([0], [2], [])]
    assert [arrow.is_shown for arrow in picture.arrows] == [True, False, True]  # rank 3 has issued rank 1's call too


def test_deadlock_closes_its_circle():
    (others,) = picture_of("mesh-extra-in-group-dumps-2.12").branches
    (again,) = others.branches
    assert (others.arrow.to, again.box.kind, again.box.ranks) == ({2}, "again", {2})


def test_group_that_all_members_entered_is_the_root():
    picture = picture_of("tensor-hang-kernel-2.9")
    assert [(box.kind, box.ranks) for box in picture.root] == [("stalled", {0, 1})]
    assert outline(picture.branches) == [([2, 4], [0], []), ([3, 5], [1], [])]


def test_culprits_with_different_fates_get_a_box_each():
    report = analyze(RECORDINGS / "two-sleep-2.12/logs")
    both = report.ranks[0]
    report.ranks[:1] = [
        both.model_copy(update={"ranks": [1], "detail": "silent"}),
        both.model_copy(update={"ranks": [6]}),
    ]
    assert [box.fates for box in wait_picture(report).root] == [[({1}, "silent")], [({6}, "did not issue the call")]]


def test_no_arrow_of_a_pipeline_is_solid_since_a_transfer_needs_only_its_other_end():
    transfers = [
        branch
        for branch in descend(picture_of("1f1b-sleep-dumps-2.7").branches)
        if any(op in branch.box.fates[0].text for op in ("SEND", "RECV", "COALESCED"))
    ]
    assert transfers
    assert not any(branch.arrow.is_shown for branch in transfers)


def test_waiters_hang_under_the_culprit_by_a_later_call_if_nothing_else_does():
    (branch,) = picture_of("dtensor-illegal-access-2.9").branches
    assert (branch.box.ranks, branch.arrow.is_later) == ({0, 1}, True)
