"""The form, in a real browser."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from playwright.sync_api import expect

from tests.nccl_job import Job, traceback, write
from tests.web.serving import HOSTILE, OOM


@pytest.mark.parametrize("javascript", [True, False])
def test_paste(javascript, url, browser):
    page = browser.new_page(java_script_enabled=javascript)
    page.goto(url)
    page.fill("#text", OOM)
    page.click("#analyze")
    expect(page.locator("#summary")).to_contain_text("Rank 5 ran out of GPU memory")
    expect(page.locator(".log .own").first).to_contain_text("line 97, in main")


def test_upload_and_back(url, page, tmp_path):
    page.goto(url)
    page.set_input_files("#files", list(write(tmp_path, Job("other-op").by_host()).iterdir()))
    page.click("#analyze")
    expect(page.locator("#cause")).to_have_text("mismatched-collective")
    expect(page.locator("tr.odd")).to_contain_text("BROADCAST")
    expect(page.locator(".host .culprit")).to_have_text("5!")
    page.go_back()
    assert page.evaluate("document.querySelector('#files').files.length") == 2


def test_sample_by_keyboard(url, page):
    page.goto(url)
    page.click("#sample")
    expect(page.locator("#text")).not_to_be_empty()
    page.press("#text", "Control+Enter")
    expect(page.locator(".node.culprit")).to_contain_text("rank 5")
    page.locator("code.copy").first.press("Enter")
    assert page.evaluate("navigator.clipboard.readText()") == "postmortem show pasted.txt --rank 5"


@pytest.mark.parametrize("javascript", [True, False])
def test_error_keeps_what_was_typed(javascript, url, browser):
    page = browser.new_page(java_script_enabled=javascript)
    page.goto(url)
    page.fill("#text", typed := f"cause[x]: {HOSTILE}")
    page.click("#analyze")
    expect(page.locator("#error")).to_contain_text("own report")
    expect(page.locator("#text")).to_have_value(typed)


def test_log_text_and_file_names_stay_text(url, page):
    page.goto(url)
    log = traceback(f"KeyError: `{HOSTILE}` {HOSTILE}", 1).encode()
    page.set_input_files("#files", {"name": "<img src=x>.log", "mimeType": "text/plain", "buffer": log})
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
        page.click("#analyze")
        expect(page.locator("#cause")).to_have_text("straggling-rank")
        proxy.shutdown()
