"""The report page, in a real browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.nccl_job import Job, write
from tests.stacks import WAITS, py_spy
from tests.steps import steps, text


def test_stacks_are_a_tree_and_stay_text(url, page):
    page.goto(url)
    page.fill(
        "#text", "".join(py_spy(pid, *frames) for pid, frames in enumerate([WAITS, ["<img> (<b>.py:3)"], WAITS], 70))
    )
    page.click("#analyze")
    expect(page.locator("#stacks tr.odd")).to_contain_text("<b>.py:3 (<img>)")
    expect(page.locator("#stacks tr").last).to_contain_text("waiting in all_reduce")
    assert page.locator("#stacks img, #stacks b").count() == 0


def test_saved_page_of_a_large_job_in_a_narrow_window(page, tmp_path, run):
    write(tmp_path / "logs", Job("cascade", size=1024, culprit=777).by_host())
    run("analyze", tmp_path / "logs", "--format", "html", "--output", tmp_path / "report.html")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator(".host .culprit")).to_have_text("777!")
    assert (page.locator(".overview i").count(), page.locator(".overview .culprit").count()) == (256, 1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_text("JSON, redacted").click()
    with page.expect_download() as download:
        page.locator("details[open] [data-download]").click()
    assert json.loads(download.value.path().read_text())["verdict"]["culprit_hosts"][0].startswith("host-")


def test_chart_marks_the_checkpoints_and_the_nan(page, tmp_path, run):
    write(tmp_path, {"a.log": text(steps(range(1, 101), nan_from=51, save_every=20))})
    run("analyze", tmp_path / "a.log", "--format", "html", "--output", tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    loss = page.locator(".plot > svg").first
    frame, line, nans = (each.bounding_box() for each in (loss, loss.locator("polyline"), loss.locator("rect")))
    assert (line["width"] / frame["width"], nans["width"] / frame["width"]) == pytest.approx((0.5, 0.5), abs=0.03)
    assert (loss.locator(".checkpoint").count(), loss.locator(".bad-checkpoint").count()) == (2, 3)
