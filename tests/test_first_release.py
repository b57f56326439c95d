"""What users stored with release ad1ea71 opens whole, and means what it meant."""

import json
from pathlib import Path

import pytest

from postmortem import Report, analyze

STORED = Path(__file__).parent / "stored"
RELEASE = STORED / "release-ad1ea71"
REPORTS = [STORED / "report-1.json", *sorted(RELEASE.glob("reports/*.json"))]


def each(paths):
    return pytest.mark.parametrize("path", sorted(paths), ids=lambda path: path.stem)


def report_on(path):
    return Report.model_validate_json((RELEASE / f"reports/{path.stem}.json").read_text())


def cut_to(old, new):
    """`new` without the fields that were added since."""
    if isinstance(old, dict):
        return {key: cut_to(value, new[key]) for key, value in old.items()}
    return [cut_to(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


@each(REPORTS)
def test_report_keeps_every_field(path):
    stored = json.loads(path.read_text())
    assert cut_to(stored, Report.model_validate_json(path.read_text()).model_dump(mode="json")) == stored


def test_history_reads_the_reports(run):
    answers = json.loads(run("history", RELEASE / "reports", "--format", "json").stdout)
    assert answers["skipped"] == []
    assert {"scratch-not-mounted", "gpu-out-of-memory"} < {row["cause"] for row in answers["by_cause"]}


@each(RELEASE.glob("extracts/*"))
def test_extract_gives_the_verdict_that_it_gave(path):
    then, now = report_on(path), analyze(path)
    same = {"cause", "signature", "culprit_ranks", "culprit_hosts", "site"}
    assert now.verdict.model_dump(include=same) == then.verdict.model_dump(include=same)
    assert (now.inputs.files, now.inputs.skipped, now.inputs.warnings) == (then.inputs.files, [], [])
    cited = {"file", "line"}
    assert now.verdict.evidence[0].model_dump(include=cited) == then.verdict.evidence[0].model_dump(include=cited)


@each(RELEASE.glob("jobs/*"))
def test_sites_cause_says_what_it_said(path):
    then, now = report_on(path), analyze(path, causes=[RELEASE / "causes"])
    assert (RELEASE / "causes" / now.verdict.cause).is_dir()
    same = {"cause", "category", "signature", "summary", "action", "why", "references", "site"}
    assert now.verdict.model_dump(include=same) == then.verdict.model_dump(include=same)
    own_steps = [step for step in then.verdict.steps if not step.startswith("Resubmit without the machine")]
    assert [step for step in now.verdict.steps if step in own_steps] == own_steps
    assert {check.name for check in now.verdict.checks} >= {check.name for check in then.verdict.checks}
    assert [each.cause for each in now.contributing] == [each.cause for each in then.contributing]
