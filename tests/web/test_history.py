"""Reload, Back, Forward and saving, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.nccl_job import STEP, Job, traceback, write
from tests.web.browsing import drop, report_on
from tests.web.serving import OOM, three_jobs

NO_STORAGE = "IDBObjectStore.prototype.put = () => { throw new DOMException('full', 'QuotaExceededError') }"


def analyze(page, text):
    page.fill("#text", text)
    page.click("#analyze")
    expect(page.locator("#summary")).to_be_visible()


def test_reload_back_and_forward_keep_the_report_and_the_input(url, page, scratch, tmp_path):
    page.goto(url)
    drop(page, write(tmp_path, {"steps.log": STEP}) / "steps.log")
    analyze(page, OOM)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    for to_report in (page.reload, page.go_forward, page.go_forward):
        to_report()
        expect(page.locator("#summary")).to_contain_text("Rank 5 ran out of GPU memory")
        page.go_back()
        expect(page.locator("#text")).to_have_value(OOM)
        page.reload()
        expect(page.locator("#text")).to_have_value(OOM)
        expect(page.locator("#chosen .path")).to_have_text("steps.log")
    assert (posts, [path for path in scratch.rglob("*") if path.is_file()]) == ([], [])
    page.click("#analyze")
    assert report_on(page)["inputs"]["files"] == 2


def test_each_report_and_each_paste_has_its_own_place_in_the_history(url, page):
    page.goto(url)
    analyze(page, OOM)
    page.evaluate("location.hash = 'evidence'")
    page.get_by_text("analyze another log").click()
    expect(page.locator("#text")).to_be_empty()
    analyze(page, second := traceback("KeyError: 'second'", 1))
    page.go_back()
    expect(page.locator("#text")).to_have_value(second)
    for _ in range(2):
        page.go_back()
        expect(page.locator("#summary")).to_contain_text("GPU memory")
    page.go_back()
    expect(page.locator("#text")).to_have_value(OOM)


def test_paste_beyond_the_quota_of_session_storage_is_kept(url, page):
    page.goto(url)
    page.evaluate("""() => {
        const field = document.querySelector("#text");
        field.hidden = true;  // laying it out takes long
        field.value = "x".repeat(6e6);
        field.dispatchEvent(new Event("input", { bubbles: true }));
    }""")
    page.click("#sample")
    expect(page.locator("#summary")).to_be_visible()
    page.reload()
    page.evaluate(
        "new MutationObserver(() => document.querySelector('#text')?.setAttribute('hidden', '')).observe(document.documentElement, {childList: true})"
    )
    page.go_back()
    expect(page.locator("#analyze")).to_be_visible()
    assert page.evaluate("document.querySelector('#text').value.length") == 6e6


def test_full_storage_is_said_and_back_still_works(url, page):
    page.add_init_script(NO_STORAGE)
    page.goto(url)
    analyze(page, OOM)
    expect(page.locator("#unkept")).to_be_visible()
    page.go_back()
    expect(page.locator("#text")).to_have_value(OOM)
    page.go_forward()
    page.reload()
    expect(page.locator("#error")).to_contain_text("does not have that report")


@pytest.mark.parametrize("how", ["on request", "after a day"])
def test_browser_forgets(how, url, page):
    page.goto(url)
    analyze(page, OOM)
    report = page.url
    page.go_back()
    if how == "on request":
        page.click("#forget")
        expect(page.locator("#text")).to_have_value("")
    else:
        page.clock.set_fixed_time(page.evaluate("Date.now() / 1000") + 25 * 3600)
    page.goto(report)
    expect(page.locator("#error")).to_contain_text("does not have that report")


def saved(page, folder):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file


def test_saved_page_stands_alone_without_the_paste(url, page, tmp_path, run):
    page.goto(url)
    drop(page, write(tmp_path / "logs", three_jobs()))
    page.fill("#text", "my private remark")
    page.click("#analyze")
    report, file = report_on(page), saved(page, tmp_path)
    assert "private remark" not in file.read_text()
    assert "own report" in run("analyze", file).stderr
    page.goto(file.as_uri())
    assert report_on(page) == report
    expect(page.locator("#among-jobs")).to_contain_text("7301")
    expect(page.locator("#save, #edit, [data-job], .brand a, form")).to_have_count(0)
    page.locator("code.copy").first.click()  # its style and script still pass its policy
    expect(page.locator(".copied")).to_have_css("cursor", "copy")


def test_saved_redacted_page_names_no_host(url, page, tmp_path):
    page.goto(url)
    drop(page, write(tmp_path / "logs", Job("oom").by_host()))
    page.check("#redact")
    page.click("#analyze")
    expect(page.locator("#summary")).to_contain_text("host-")
    file = saved(page, tmp_path)
    assert (file.name, "gpu0" in file.read_text()) == ("report-redacted.html", False)
