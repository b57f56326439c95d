"""Replay the logs of PyTorch's ProcessGroupNCCL that were recorded on the stand-in for CUDA and NCCL."""

import json
from pathlib import Path

import pytest

import postmortem
from lab.case import make_case
from lab.judge import mistakes
from lab.launch import Truth
from lab.record import RECORDINGS, load_scenarios

SAMPLES = Path(__file__).parent.parent / "sample_logs"
NAMES = sorted(path.parent.name for path in RECORDINGS.glob("*/case.json"))
CASE = {
    "category": ["straggler"],
    "culprit_ranks": [2],
    "hosts": {"gpu01": [0, 1], "gpu02": [2, 3]},
    "groups": {"1": [0, 1], "2": [2, 3]},
}


def case_of(name):
    return json.loads((RECORDINGS / name / "case.json").read_text())


@pytest.mark.parametrize("name", NAMES)
def test_job_recorded_on_the_stand_in_gets_the_planted_verdict(name):
    report = postmortem.analyze(RECORDINGS / name / "logs")
    assert mistakes(report.model_dump(mode="json"), case_of(name)) == [], case_of(name)["why"]


def test_every_recording_is_labelled_as_its_scenario_says():
    scenarios = load_scenarios()
    assert NAMES
    for name in NAMES:
        case = case_of(name)
        assert case == make_case(scenarios[name], Truth(scenarios[name].placement, case["groups"]))


@pytest.mark.parametrize("name", ["cascade", "out-of-memory"])
def test_nccl_sample_is_a_recording(name):
    sample, recording = (
        {path.name: path.read_bytes() for path in folder.iterdir()}
        for folder in (SAMPLES / name, RECORDINGS / name / "logs")
    )
    assert sample == recording


def report_with(verdict=(), **parts):
    right = {"category": "straggler", "culprit_ranks": [2], "culprit_hosts": ["gpu02"], "culprits": []}
    return {"verdict": right | dict(verdict), "hosts": [], "groups": [], "timeline": []} | parts


@pytest.mark.parametrize(
    ("report", "mistake"),
    [
        (report_with({"category": "network"}), "says network, not straggler"),
        (report_with({"culprit_ranks": []}), "blames ranks [], not [2]"),
        (report_with({"culprit_ranks": [2, 3]}), "blames ranks [2, 3], not [2]"),
        (report_with({"culprit_hosts": ["gpu01"]}), "blames gpu01, where none of the ranks that it blames ran"),
        (report_with({"culprits": [{"rank": 2, "host": "gpu01"}]}), "puts rank 2 on gpu01"),
        (report_with(hosts=[{"name": "gpu02.example.com", "ranks": [1, 2]}]), "puts rank 1 on gpu02.example.com"),
        (report_with(groups=[{"name": "1", "members": [0], "absent": [2]}]), "puts ranks [2] into group 1"),
        (report_with(timeline=[{"time": "09:02"}, {"time": None}, {"time": "09:01"}]), "lists 09:02 before 09:01"),
    ],
)
def test_judge_finds_each_kind_of_mistake(report, mistake):
    assert mistakes(report, CASE) == [mistake]


@pytest.mark.parametrize(("blamed", "right"), [([], True), ([2], True), ([2, 3], True), ([1, 2], False)])
def test_judge_accepts_any_suspects_and_nobody_else(blamed, right):
    case = CASE | {"culprit_ranks": None, "suspect_ranks": [2, 3]}
    assert (not mistakes(report_with({"culprit_ranks": blamed}), case)) == right
