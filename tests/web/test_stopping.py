"""Requests and servers that end early."""

import os
import re
import signal
import subprocess
import time

import psutil
import pytest
from playwright.sync_api import expect

from tests.web.serving import OOM, endless_log, post, server


def wait_until(is_so):
    end = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < end
        time.sleep(0.05)


def uploads_in(scratch):
    return list(scratch.glob("postmortem-*"))


def analyses_of(process):
    """They are children of its fork server."""
    return [each for child in psutil.Process(process.pid).children() for each in child.children()]


def have_ended(processes):
    _, alive = psutil.wait_procs(processes, timeout=0)
    return all(each.status() == psutil.STATUS_ZOMBIE for each in alive)


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    file = tmp_path_factory.mktemp("logs") / "job.log.gz"
    file.write_bytes(endless_log())
    return file


def send(page, url, log, *, slowly=False):
    page.goto(url)
    if slowly:
        conditions = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 100_000}
        session = page.context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", conditions)
    page.set_input_files("#files", log)
    page.click("#analyze")


def test_cancelled_upload_and_closed_tab_are_quiet_and_leave_nothing(browser, log, tmp_path):
    with server(tmp_path, stderr=subprocess.PIPE) as (process, url):
        page = browser.new_page()
        send(page, url, log, slowly=True)
        wait_until(lambda: uploads_in(tmp_path))
        page.click("#cancel")
        wait_until(lambda: not uploads_in(tmp_path))
        expect(page.locator("#error")).to_be_empty()
        expect(page.locator("#busy")).to_be_hidden()

        page = browser.new_page()
        send(page, url, log)
        wait_until(lambda: analyses_of(process))
        page.close()
        wait_until(lambda: not uploads_in(tmp_path))
        assert analyses_of(process) == []
        assert post(url, content=OOM).status_code == 200
        process.terminate()
        assert process.stderr.read() == ""


@pytest.mark.parametrize("kill", [os.kill, os.killpg])
def test_sigterm_amid_an_upload_and_an_analysis_leaves_nothing(kill, browser, log, tmp_path):
    with server(tmp_path, stderr=subprocess.PIPE, start_new_session=True) as (process, url):
        pages = browser.new_page(), browser.new_page()
        send(pages[0], url, log, slowly=True)
        send(pages[1], url, log)
        wait_until(lambda: len(uploads_in(tmp_path)) == 2 and analyses_of(process))
        family = psutil.Process(process.pid).children(recursive=True)
        kill(process.pid, signal.SIGTERM)
        assert process.wait(20) == 0
        wait_until(lambda: have_ended(family))
        assert (list(tmp_path.iterdir()), process.stderr.read()) == ([], "")
        expect(pages[1].locator("#error")).to_contain_text(re.compile("did not answer|was stopped"))
        for page in pages:
            page.close()
