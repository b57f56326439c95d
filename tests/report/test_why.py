"""A report can say why its cause won."""

import json

import pytest

from postmortem import Report, analyze_text
from postmortem.decide.candidate import Loss
from postmortem.report.build import candidates, doubts
from postmortem.rules.doubts import Reason
from postmortem.rules.finding import Tier
from tests.nccl_job import OUT_OF_MEMORY, STEP, timeout_line, traceback

WAITERS = [timeout_line(rank, 808) for rank in (0, 1, 3)]
LOG = "\n".join(
    [
        "[rank0]: OSError: [Errno 28] No space left on device",
        *(STEP.replace("100", str(step)) for step in range(300)),
        traceback(OUT_OF_MEMORY, 2),
        *WAITERS,
        traceback("AttributeError: no attribute 'close'", 1),
    ]
)


def test_each_candidate_says_why_it_lost():
    winner, *losers = analyze_text(LOG, why=True).candidates
    assert (winner.cause, winner.lost_because) == ("gpu-out-of-memory", None)
    reasons = {loser.cause: loser.lost_because for loser in losers}
    assert "gpu-out-of-memory is a fault that ended a process" in reasons["straggling-rank"]
    assert "went on" in reasons["disk-full"]
    assert "after its process had timed out" in reasons["uncaught-exception"]


def test_confidence_is_the_lowest_ceiling():
    report = analyze_text(WAITERS[0], why=True)
    assert [doubt.ceiling for doubt in report.candidates[0].doubts] == ["low", "medium"]
    assert report.verdict.confidence == "low"


def test_settings_are_those_of_the_doubts():
    assert analyze_text(traceback(OUT_OF_MEMORY, 2)).verdict.settings == []
    settings = " ".join(analyze_text("\n".join(WAITERS)).verdict.settings)
    assert "TORCH_NCCL_DUMP_ON_TIMEOUT" in settings
    assert "PYTHONFAULTHANDLER" not in settings


def test_json_has_candidates_only_on_request(run):
    assert "candidates" not in json.loads(run("analyze", "-", "--format", "json", input=LOG).stdout)
    asked = run("analyze", "-", "--format", "json", "--why", "--redact", input=LOG).stdout
    assert Report.model_validate_json(asked).candidates[0].cause == "gpu-out-of-memory"


@pytest.mark.parametrize("format_", ["text", "markdown", "html"])
def test_every_format_shows_them(format_, run):
    assert "which stands higher" in " ".join(
        run("analyze", "-", "--format", format_, "--why", input=LOG).stdout.split()
    )


def test_every_reason_has_its_words():
    assert set(doubts._SENTENCES) == set(Reason)
    assert (set(candidates._LOSSES), set(candidates._TIERS)) == (set(Loss), set(Tier))
