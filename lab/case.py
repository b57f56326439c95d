"""The right answer for a job, which follows from what was planted in it: the content of case.json."""

import json
from dataclasses import dataclass
from typing import Any

from lab.launch import Truth
from lab.scenario import Scenario

Case = dict[str, Any]


@dataclass(frozen=True)
class Fault:
    words: str
    categories: tuple[str, ...]
    """What a careful reader of the logs could call it, best first."""


MISMATCH = ("collective-mismatch",)
FAULTS = {
    "sleep": Fault("a sleep while reading a batch", ("straggler",)),
    "late": Fault("a sleep a little longer than the timeout", ("straggler",)),
    "hold-gil": Fault("a sleep that holds the GIL", ("straggler",)),
    "stop": Fault("SIGSTOP", ("straggler",)),
    "kill": Fault("SIGKILL", ("host-memory", "scheduler", "undetermined")),  # nothing shows who sent it
    "raise": Fault("a KeyError while reading a batch", ("application", "data")),
    "exit": Fault("an exit with status 0", ("straggler", "application")),
    "short-data": Fault("the end of its data, and so the final barrier,", (*MISMATCH, "straggler")),
    "hang-kernel": Fault("a kernel that never ends", ("straggler", "collective-hang", "cuda-kernel", "gpu-hardware")),
    "oom": Fault("an allocation that the GPU has no room for", ("gpu-memory",)),
    "ecc": Fault("an uncorrectable ECC error", ("gpu-hardware",)),
    "illegal-access": Fault("an illegal memory access", ("cuda-kernel",)),
    "extra-collective": Fault("a broadcast of its own", MISMATCH),
    "other-size": Fault("an all-reduce of another size", MISMATCH),
    "skip-backward": Fault("a skipped backward pass", MISMATCH),
    "extra-in-group": Fault("one all-reduce too many in its data-parallel group", MISMATCH),
}


def make_case(scenario: Scenario, truth: Truth) -> Case:
    own = dict.fromkeys(category for fault in scenario.faults for category in FAULTS[fault].categories)
    return {
        "source": f"torch {scenario.torch}, ProcessGroupNCCL recorded on the stand-in for CUDA and NCCL",
        "labels": "by construction, widened by a model" if scenario.note else "by construction",
        "category": scenario.category or list(own) or ["none"],
        "culprit_ranks": None if scenario.suspects else scenario.planted,
        **({"suspect_ranks": scenario.suspects} if scenario.suspects else {}),
        "hosts": truth.hosts,
        "groups": truth.groups,
        "why": f"{describe(scenario)} {scenario.note}".strip(),
    }


def describe(scenario: Scenario) -> str:
    mesh = " x ".join(f"{axis} {size}" for axis, size in scenario.mesh.items())
    planted = [
        f"{FAULTS[fault].words} on rank{'s' * (len(ranks) > 1)} {', '.join(map(str, ranks))}"
        for fault, ranks in scenario.faults.items()
    ]
    return f"Planted: {', and '.join(planted) or 'nothing'}. Layout: {scenario.layout}, {mesh}."


def format_case(case: Case) -> str:
    """JSON with one line for each key."""
    return "{\n" + ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in case.items()) + "\n}\n"
