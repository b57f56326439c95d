"""Logs with several jobs, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.nccl_job import write
from tests.web.browsing import drop, report_on
from tests.web.serving import HOSTILE, three_jobs


def analyze(page, url, folder, *, redact=False):
    page.goto(url)
    drop(page, folder)
    page.set_checked("#redact", redact)
    page.click("#analyze")
    expect(page.locator(".verdict #among-jobs")).to_be_in_viewport()


def test_one_click_opens_another_job_even_after_a_reload(url, page, tmp_path):
    analyze(page, url, write(tmp_path / "logs", three_jobs()))
    expect(page.locator("#among-jobs")).to_contain_text("This is job 7303. The logs hold 2 other jobs")
    for job in ("7302", "7301", "7303"):
        page.get_by_label(f"Open {job}").click()
        expect(page.locator("#among-jobs")).to_contain_text(f"This is job {job}")
        page.reload()
    page.go_back()
    expect(page.locator("#cause")).to_have_text("gpu-out-of-memory")


def test_job_opens_though_its_name_is_redacted(url, page, tmp_path):
    oldest, _, newest = three_jobs().values()
    files = {"run1-gpu01.log": oldest, "run2-gpu01.log": newest}
    without_ids = {name: [line for line in lines if "StepId" not in line] for name, lines in files.items()}
    analyze(page, url, write(tmp_path / "logs", without_ids), redact=True)
    expect(page.locator("#among-jobs li")).to_contain_text("run1-host-")
    page.get_by_label("Open ").click()
    expect(page.locator("#cause")).to_have_text("gpu-out-of-memory")
    assert "gpu01" not in page.content() + page.url


def test_files_that_a_reload_lost_are_asked_for_in_sight(url, page, tmp_path):
    page.add_init_script("""
        const put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (record, key) {
            if (record.value[0] instanceof Blob) throw new DOMException("full", "QuotaExceededError");
            return put.call(this, record, key);
        };
    """)
    analyze(page, url, write(tmp_path / "logs", three_jobs()))
    page.reload()
    page.get_by_label("Open 7301").click()
    expect(page.locator("#error")).to_contain_text("add the logs again")
    expect(page.locator("#error")).to_be_in_viewport(ratio=1)
    page.click("#edit")
    expect(page.locator("#text")).to_be_focused()  # the form opens only once the store has answered
    drop(page, tmp_path / "logs")
    page.click("#analyze")
    assert report_on(page)["inputs"]["files"] == 3


@pytest.mark.parametrize("redact", [False, True])
def test_two_jobs_are_compared(redact, url, page, tmp_path):
    jobs = three_jobs()
    jobs["slurm-7303.out"].insert(1, f"loading on gpu02 {HOSTILE}")
    analyze(page, url, write(tmp_path / "logs", jobs), redact=redact)
    page.get_by_label("Compare with 7302").click()
    expect(
        page.locator(
            "#differences tr",
        )
        .nth(1)
        .locator("th, td")
    ).to_have_text(["lr", "0.2", "0.3"])
    page.reload()
    expect(page.locator("#differences tr", has_text="outcome")).to_contain_text("BROADCAST")
    expect(page.locator("#differences")).to_contain_text(HOSTILE)
    shown = page.inner_text("body")
    assert [name in shown for name in ("alice", "gpu02")] == [not redact] * 2
    page.get_by_label("Open 7302").click()
    expect(page.locator("#among-jobs")).to_contain_text("This is job 7302")
