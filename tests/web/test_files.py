"""Dropping and choosing files and folders, in a real browser."""

import os

import pytest
from playwright.sync_api import expect

from postmortem import analyze
from tests.nccl_job import CLOSED, OUT_OF_MEMORY, STEP, Job, traceback, write
from tests.web.browsing import drop, report_on
from tests.web.serving import OOM


def log_dir(culprit):
    """As torchrun leaves it: only the folders say which rank wrote what."""
    errors = [OUT_OF_MEMORY if rank == culprit else CLOSED for rank in range(4)]
    return {f"logs/run/attempt_0/{rank}/stderr.log": traceback(error) for rank, error in enumerate(errors)}


def choose_folder(page, folder):
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Choose a folder").click()
    chooser.value.set_files(folder)


def listed(page):
    return page.locator("#chosen .path")


@pytest.mark.parametrize("give", [drop, choose_folder])
def test_log_dir_gets_the_command_lines_report(give, url, page, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, log_dir(2) | {"logs/.git/HEAD": OOM, "logs/model.pt": "weights"}))
    os.truncate("logs/model.pt", 10**9)  # more than the server takes
    page.goto(url)
    give(page, tmp_path / "logs")
    expect(page.locator("#chosen-total")).to_contain_text("5 files")
    page.click("#analyze")
    report = report_on(page)
    assert report["verdict"]["culprit_ranks"] == [2]
    assert report["verdict"]["evidence"][0]["file"] == "logs/run/attempt_0/2/stderr.log"
    assert report == analyze(".").model_dump(mode="json")


@pytest.mark.parametrize("newest", ["run_a.log", "run_b.log"])
def test_file_times_say_which_job_is_the_newest(newest, url, page, tmp_path):
    write(tmp_path, {"run_a.log": OOM, "run_b.log": traceback("KeyError: 'x'", 5)})
    for file in tmp_path.iterdir():
        os.utime(file, (0, 1_700_000_000 + 3600 * (file.name == newest)))
    page.goto(url)
    drop(page, *tmp_path.iterdir())
    page.click("#analyze")
    assert report_on(page)["job"]["id"] == newest


def test_drops_add_up_and_files_can_be_removed(url, page, tmp_path):
    files = Job("other-op").by_host() | {"unrelated.log": OOM}
    write(tmp_path, files)
    page.goto(url)
    for name in files:
        drop(page, tmp_path / name)
    expect(listed(page)).to_have_text(list(files))
    page.get_by_label("Remove unrelated.log").click()
    expect(listed(page)).to_have_count(2)
    page.click("#analyze")
    report = report_on(page)
    assert (report["verdict"]["cause"], report["inputs"]["files"]) == ("mismatched-collective", 2)
    page.go_back()
    page.get_by_text("Remove all").click()
    expect(page.locator("#chosen")).to_be_hidden()


def test_namesakes_both_count_and_a_repeat_counts_once(url, page, tmp_path):
    write(tmp_path, {f"{node}/stderr.log": traceback(OUT_OF_MEMORY, rank) for rank, node in enumerate("xy")})
    for node in "xy":
        os.utime(tmp_path / node / "stderr.log", (1e9, 1e9))  # now only their bytes differ
    page.goto(url)
    for node in "xyxy":
        drop(page, tmp_path / node / "stderr.log")
    page.click("#analyze")
    assert sorted(report_on(page)["job"]["files"]) == ["(b) stderr.log", "stderr.log"]


def test_like_named_trees_stay_apart_and_a_file_within_one_counts_once(url, page, tmp_path):
    write(tmp_path / "x", log_dir(2))
    write(tmp_path / "y", log_dir(None))
    page.goto(url)
    for path in ("x/logs/run/attempt_0/2/stderr.log", "x/logs", "y/logs", "y/logs"):
        drop(page, tmp_path / path)
    page.click("#analyze")
    assert report_on(page)["inputs"]["files"] == 8
    page.go_back()
    expect(listed(page)).to_have_text(["(b) logs/", "logs/"])


def test_large_folder_is_whole_and_listed_in_parts(url, page, tmp_path):
    write(tmp_path, {f"logs/rank{rank}.log": STEP for rank in range(1100)})
    page.goto(url)
    drop(page, tmp_path / "logs")
    expect(page.locator("#chosen-total")).to_contain_text("1,100 files")
    page.get_by_role("button", name="logs/", expanded=False).first.click()
    page.get_by_text("Show more (900 left)").click()
    page.get_by_label("Remove logs/rank399.log").click()
    page.click("#analyze")
    assert report_on(page)["inputs"]["files"] == 1099


def test_file_that_vanished_is_named_and_hides_no_other(url, page, tmp_path):
    write(tmp_path, {"gone.log": STEP, "job.log": OOM})
    page.goto(url)
    drop(page, *tmp_path.iterdir())
    expect(listed(page)).to_have_count(2)
    (tmp_path / "gone.log").unlink()
    page.click("#analyze")
    expect(page.locator("#error")).to_contain_text("can no longer read gone.log")
    page.click("#analyze")
    assert report_on(page)["job"]["files"] == ["job.log"]
