"""Break real NCCL jobs and diagnose them: on this machine's GPUs where it has enough, and else on the stand-in."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import postmortem
from lab.case import make_case
from lab.judge import mistakes
from lab.launch import run_on_gpus, run_on_standin, why_no_hosts
from lab.record import load_scenarios
from lab.setup import ensure_lab, why_no_lab

pytestmark = pytest.mark.cuda

SCENARIOS = load_scenarios(Path(__file__).with_name("scenarios.yaml"))
GPUS_NEEDED = max(scenario.world_size for scenario in SCENARIOS.values())


@pytest.fixture(scope="module")
def jobs(request, real_gpus, give_up, tmp_path_factory):
    """The folder of each chosen job's logs, and its future. Jobs on the stand-in mostly wait, so they run at once."""
    chosen = [SCENARIOS[item.callspec.params["name"]] for item in request.session.items if item.path == request.path]
    if real_gpus >= GPUS_NEEDED:
        run, at_once, pythons = run_on_gpus, 1, {scenario.torch: Path(sys.executable) for scenario in chosen}
    elif reason := why_no_lab() or why_no_hosts():
        give_up(f"there are {real_gpus} of {GPUS_NEEDED} GPUs, and {reason}")
    else:
        run, at_once, pythons = run_on_standin, len(chosen), {each.torch: ensure_lab(each.torch) for each in chosen}
    logs = {scenario.name: tmp_path_factory.mktemp(scenario.name) / "logs" for scenario in chosen}
    with ThreadPoolExecutor(at_once) as pool:
        yield {
            each.name: (logs[each.name], pool.submit(run, each, pythons[each.torch], logs[each.name]))
            for each in chosen
        }


@pytest.mark.parametrize("name", SCENARIOS)
def test_live_job_gets_the_planted_verdict(jobs, name, real_gpus, record_property):
    record_property("on_gpus", real_gpus >= GPUS_NEEDED)
    logs, job = jobs[name]
    case = make_case(SCENARIOS[name], job.result())
    assert mistakes(postmortem.analyze(logs).model_dump(mode="json"), case) == [], f"{case['why']} Logs: {logs}"
