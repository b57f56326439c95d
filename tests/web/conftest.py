import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.serving import serving

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("s")


@pytest.fixture(scope="package")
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
