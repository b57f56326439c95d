import os
import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    os.environ["POSTMORTEM_CACHE"] = str(config.rootpath / ".pytest_cache" / "postmortem")
    os.environ["POSTMORTEM_TRACEBACK"] = "1"  # a bug in a file or a rule fails the test, and is not contained


@pytest.fixture(autouse=True)
def no_site_causes(monkeypatch):
    monkeypatch.delenv("POSTMORTEM_CAUSES", raising=False)


@pytest.fixture
def run():
    """Runs the command as a user would."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "postmortem", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False, **options)

    return run
