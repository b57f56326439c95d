"""The properties mean something only if the generator's truth is true."""

import re

import pytest

from tests.mesh import example
from tests.mesh.eras import ERAS
from tests.mesh.scenario import FAULTS, SLEEPS

PAIRS = {"mesh": {"pp": 1, "dp": 2, "tp": 2}, "naming": "plain", "sharded": False, "queue": 1000, "sync_every": 1}


def test_seed_gives_the_same_bytes():
    assert example(3, version="2.14", dumps=True).files == example(3, version="2.14", dumps=True).files


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("version", ERAS)
def test_whole_logs_show_every_wait_and_only_sleepers_have_none(version, fault):
    job = example(f"{version} {fault}", version=version, fault=fault, loss="none")
    text = b"".join(content for name, content in job.files.items() if not name.startswith("trace")).decode()
    printed = re.findall(r"^\[rank(\d+)\]:\[[^]]*\] \[[^]]*\] Watchdog caught", text, re.MULTILINE)
    assert [printed.count(str(rank)) for rank in job.layout.ranks] == [len(calls) for calls in job.waits]
    if fault in SLEEPS:
        assert [rank for rank, calls in enumerate(job.waits) if not calls] == job.guilty


def test_sleepers_partner_queues_its_later_calls_behind_the_first():
    job = example(1, fault="two-sleep", reduces_metrics=True, **PAIRS)
    for sleeper in job.guilty:
        if (partner := sleeper ^ 1) not in job.guilty:
            assert [call.site for call in job.waits[partner]] == ["forward", "average_gradients", "log_metrics"]
            assert [call.started is not None for call in job.waits[partner]] == [True, False, False]
