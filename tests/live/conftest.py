"""Where the live tests run: on this machine's GPUs where it has enough, and else on the stand-in."""

import os
import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import pytest

from lab.setup import NEWEST, ensure_lab, why_no_lab

REAL, STANDIN = "real GPUs", "the stand-in"


@cache
def count_real_gpus():
    probe = [sys.executable, "-c", "import torch; print(torch.cuda.device_count())"]
    return int(subprocess.run(probe, capture_output=True, text=True, check=False).stdout or 0)


@pytest.fixture(scope="session")
def real_gpus():
    return count_real_gpus()


@pytest.fixture(scope="session")
def give_up():
    """Ends a test that cannot run here, with the reason."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def standin_python(give_up):
    """The lab's Python, for a test that plants a fault."""
    if reason := why_no_lab():
        give_up(reason)
    return ensure_lab(NEWEST)


@pytest.fixture(scope="session")
def cuda_python(request, real_gpus):
    """A Python that sees at least one GPU."""
    return Path(sys.executable) if real_gpus else request.getfixturevalue("standin_python")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    """A test that chooses for itself says so with `record_property("on_gpus", ...)`, which overrides this."""
    if "standin_python" in item.fixturenames or "cuda_python" in item.fixturenames:
        item.user_properties.append(("on_gpus", "standin_python" not in item.fixturenames and count_real_gpus() > 0))


def pytest_terminal_summary(terminalreporter):
    ran = {REAL: defaultdict(Counter), STANDIN: defaultdict(Counter)}
    for outcome in ("passed", "failed"):
        for report in terminalreporter.getreports(outcome):
            if (on_gpus := dict(getattr(report, "user_properties", ())).get("on_gpus")) is not None:
                # Each test that had real GPUs is named; the others are counted by file.
                name = report.nodeid if on_gpus else report.nodeid.partition("::")[0]
                ran[REAL if on_gpus else STANDIN][name][outcome] += 1
    if any(ran.values()):
        terminalreporter.section(f"where the tests ran; this machine has {count_real_gpus()} GPUs")
        for place, names in ran.items():
            terminalreporter.line(f"On {place}:" + ("" if names else " nothing"))
            for name, outcomes in names.items():
                terminalreporter.line(f"  {name}: " + ", ".join(f"{n} {outcome}" for outcome, n in outcomes.items()))
