"""The form, in a real browser."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from playwright.sync_api import expect

from tests.nccl_job import STEP, Job, traceback, write
from tests.web.browsing import drop, report_on
from tests.web.serving import HOSTILE, OOM


@pytest.mark.parametrize("javascript", [True, False])
def test_paste(javascript, url, browser):
    page = browser.new_page(java_script_enabled=javascript)
    page.goto(url)
    page.fill("#text", OOM)
    page.click("#analyze")
    expect(page.locator("#summary")).to_contain_text("Rank 5 ran out of GPU memory")
    expect(page.locator(".log .own").first).to_contain_text("line 97, in main")


@pytest.mark.parametrize("javascript", [True, False])
def test_plain_files(javascript, url, browser, tmp_path):
    page = browser.new_page(java_script_enabled=javascript)
    page.goto(url)
    page.set_input_files("#files", list(write(tmp_path, Job("other-op").by_host()).iterdir()))
    page.click("#analyze")
    expect(page.locator("#cause")).to_have_text("mismatched-collective")
    expect(page.locator("tr.odd")).to_contain_text("BROADCAST")
    expect(page.locator(".host .culprit")).to_have_text("5!")
    assert page.locator("#save").is_visible() == javascript


def test_by_keyboard(url, page):
    page.goto(url)
    page.fill("#text", "\n".join(line for lines in Job("cascade").by_host().values() for line in lines))
    page.press("#text", "Control+Enter")
    expect(page.locator(".node.culprit")).to_contain_text("rank 5")
    page.locator("code.copy").first.press("Enter")
    assert page.evaluate("navigator.clipboard.readText()") == "postmortem show pasted.txt --rank 5"


def test_sample_neither_replaces_nor_joins_the_input(url, page, tmp_path):
    page.goto(url)
    page.fill("#text", OOM)
    page.set_input_files("#files", write(tmp_path, {"mine.log": STEP}) / "mine.log")
    page.click("#sample")
    expect(page.locator("#cause")).to_have_text("straggling-rank")
    expect(page.locator("#is-sample")).to_be_visible()
    assert all(file.startswith("sample/") for file in report_on(page)["job"]["files"])
    page.reload()
    page.click("#edit")
    expect(page.locator("#text")).to_have_value(OOM)
    page.click("#analyze")
    assert report_on(page)["job"]["files"] == ["mine.log", "pasted.txt"]
    expect(page.locator("#is-sample")).to_have_count(0)


def test_sample_without_javascript_opens_beside_the_input(url, browser):
    page = browser.new_page(java_script_enabled=False)
    page.goto(url)
    page.fill("#text", OOM)
    with page.context.expect_page() as opened:
        page.click("#sample")
    expect(opened.value.locator("#cause")).to_have_text("straggling-rank")
    expect(page.locator("#text")).to_have_value(OOM)


def test_pasted_screenshot_gets_paste_the_text(url, page):
    page.goto(url)
    page.evaluate(
        "bytes => navigator.clipboard.write([new ClipboardItem({'image/png': new Blob([new Uint8Array(bytes)], {type: 'image/png'})})])",
        list(page.screenshot()),
    )
    page.press("#text", "Control+v")
    expect(page.locator("#error")).to_contain_text("paste the text")
    with page.expect_response(url):
        page.click("#analyze")
    expect(page.locator("#error")).to_contain_text("image.png: an image; if it shows a log, paste the text")


def test_skipped_file_is_not_hidden_behind_a_green_verdict(url, page, tmp_path):
    page.goto(url)
    page.screenshot(path=tmp_path / "error.png")
    page.fill("#text", STEP)
    page.click("#analyze")
    expect(page.locator(".verdict.well")).to_be_visible()
    page.go_back()
    drop(page, tmp_path / "error.png")
    expect(page.locator("#error")).to_contain_text("paste the text")
    page.click("#analyze")
    expect(page.locator(".verdict #skipped")).to_contain_text("1 file was not read")
    expect(page.locator(".verdict #skipped li")).to_be_in_viewport()
    expect(page.locator(".verdict #skipped li")).to_contain_text("error.png: an image")
    expect(page.locator(".verdict.well")).to_have_count(0)


@pytest.mark.parametrize("javascript", [True, False])
def test_error_is_in_sight_and_keeps_what_was_typed(javascript, url, browser):
    page = browser.new_page(java_script_enabled=javascript, viewport={"width": 360, "height": 400})
    page.goto(url)
    page.fill("#text", typed := f"cause[x]: {HOSTILE}")
    page.click("#analyze")
    expect(page.locator("#error")).to_contain_text("own report")
    expect(page.locator("#error")).to_be_in_viewport(ratio=1)
    expect(page.locator("#text")).to_have_value(typed)


def test_log_text_and_file_names_stay_text(url, page):
    page.goto(url)
    log = traceback(f"KeyError: `{HOSTILE}` {HOSTILE}", 1).encode()
    page.set_input_files("#files", {"name": "<img src=x>.log", "mimeType": "text/plain", "buffer": log})
    expect(page.locator("#chosen .path")).to_have_text("<img src=x>.log")
    page.click("#analyze")
    expect(page.locator("#evidence")).to_contain_text(HOSTILE)
    expect(page.locator("#evidence")).to_contain_text("<img src=x>.log")
    assert page.locator("body img, body script").count() == 0


def test_under_a_proxys_sub_path(url, page):
    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            path = self.path.removeprefix("/tools/pm") if self.path.startswith("/tools/pm") else "/lost"
            kind = {"content-type": self.headers.get("content-type", "")}
            answer = httpx.request(
                self.command, url + path.lstrip("/"), content=body, headers=kind, timeout=60, trust_env=False
            )
            self.send_response(answer.status_code)
            self.send_header("content-type", answer.headers["content-type"])
            self.end_headers()
            self.wfile.write(answer.content)

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{proxy.server_port}/tools/pm")
        page.click("#sample")
        expect(page.locator("#cause")).to_have_text("straggling-rank")
        page.reload()
        expect(page.locator("#cause")).to_have_text("straggling-rank")
        proxy.shutdown()
