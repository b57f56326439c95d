"""What a page offers for posting in public."""

import pytest
from playwright.sync_api import expect

from tests.nccl_job import traceback, write

LOG = "started in /home/qvesely\n" + "loading\n" * 50 + traceback("ValueError: qvesely holds the lock")
"""Only a line that the report does not quote shows the name to be one."""


def downloads(page):
    files = {}
    for export in page.locator("#share .export").all():
        export.locator("summary").click()
        with page.expect_download() as download:
            export.get_by_text("Download").click()
        files[download.value.suggested_filename] = download.value.path().read_text()
    return files


@pytest.mark.parametrize("served", [True, False])
def test_redacted_files_have_names_of_their_own(served, url, page, tmp_path, run):
    if served:
        page.goto(url)
        page.fill("#text", LOG)
        page.click("#analyze")
    else:
        run("analyze", write(tmp_path / "logs", {"a.log": LOG}), "--format", "html", "--output", tmp_path / "a.html")
        page.goto((tmp_path / "a.html").as_uri())
    expect(page.locator("#read-first")).to_contain_text("before you post it")
    assert {name: "qvesely" in text for name, text in downloads(page).items()} == {
        "report.md": True,
        "report.json": True,
        "report-redacted.md": False,
        "report-redacted.json": False,
    }


def test_redacted_page_holds_nothing_plain(page, tmp_path, run):
    (tmp_path / "a.html").write_text(html := run("analyze", "-", "--redact", "--format", "html", input=LOG).stdout)
    page.goto((tmp_path / "a.html").as_uri())
    assert list(downloads(page)) == ["report-redacted.md", "report-redacted.json"]
    assert "qvesely" not in html
