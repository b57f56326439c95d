"""A real server, and a real browser."""

import gzip
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from postmortem import analyze
from tests.nccl_job import OUT_OF_MEMORY, Job, traceback, write
from tests.stacks import WAITS, py_spy
from tests.steps import steps, text

OOM = traceback(OUT_OF_MEMORY, 5)
HOSTILE = "</textarea><img src=x onerror='document.title=1'><script>document.title=1</script>"
expect.set_options(timeout=60_000)


@contextmanager
def serving(scratch, *options):
    command = [sys.executable, "-m", "postmortem", "serve", "--port", "0", *options]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | {"TMPDIR": str(scratch)}
    ) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("s")


@pytest.fixture(scope="module")
def url(scratch):
    with serving(scratch, "--max-megabytes", "50") as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium") and not os.environ.get("CI"):
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    """It fails its test if it breaks the policy, raises, or asks another machine for anything."""
    page, trouble = browser.new_page(permissions=["clipboard-read", "clipboard-write"]), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: "Content Security" in message.text and trouble.append(message.text))
    page.on(
        "request", lambda r: r.url.startswith(("http://127.0.0.1", "file:", "data:", "blob:")) or trouble.append(r.url)
    )
    yield page
    page.close()
    assert trouble == []


def post(url, **options):
    return httpx.post(f"{url}api/analyze", timeout=120, trust_env=False, **options)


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


def test_api_gives_the_command_lines_json(url, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"pasted.txt": OOM}))
    answer = post(url, content=OOM, headers={"content-type": "application/x-www-form-urlencoded"})
    assert answer.json() == analyze("pasted.txt").model_dump(mode="json")


def test_file_names_cannot_leave_the_folder_or_collide(url, scratch):
    files = [("files", (name, gzip.compress(OOM.encode()))) for name in ("../../escape.log", "a/escape.log", "..")]
    assert sorted(post(url, files=files).json()["job"]["files"]) == ["2/escape.log", "escape.log", "upload"]
    assert [path for path in scratch.rglob("*") if path.is_file()] == []


def test_path_in_a_request_is_only_text(url, tmp_path):
    write(tmp_path, {"job.log": OOM})
    assert post(url, content=str(tmp_path / "job.log")).json()["verdict"]["category"] == "none"


def test_fifty_pastes_at_once(url):
    with ThreadPoolExecutor(50) as pool:
        answers = pool.map(lambda rank: post(url, content=traceback(OUT_OF_MEMORY, rank)).json(), range(50))
    assert [answer["verdict"]["culprit_ranks"] for answer in answers] == [[rank] for rank in range(50)]


def test_slow_analysis_stalls_no_other(url):
    endless = gzip.compress(b"step 1 loss 2.31 tokens/s 48211\n" * 10**6) * 300
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(post, url, content=endless)
        assert [post(url, content=OOM).status_code for _ in range(3)] == [200] * 3
        assert not slow.done()


def test_limits(tmp_path):
    with serving(tmp_path, "--max-megabytes", "1", "--max-waiting", "1") as url:
        address = "127.0.0.1", httpx.URL(url).port
        head = "POST /api/analyze HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: {}\r\n\r\n"
        with socket.create_connection(address) as client:
            client.sendall(head.format(10**12).encode())
            assert b"413" in client.recv(100)
        assert post(url, content=iter([b"x" * 600_000] * 2)).status_code == 413
        assert post(url, content=b"").status_code == 422
        with socket.create_connection(address) as client:
            client.sendall(head.format(10).encode())
            assert b"100 Continue" in client.recv(100)
            busy = post(url, content=OOM)
        assert (busy.status_code, "busy" in busy.json()["error"]) == (503, True)
