"""The shipped JSON Schemas accept what postmortem writes and loads, and little else."""

import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from postmortem import PostmortemError, analyze
from postmortem.knowledge.load import BUNDLED, load_knowledge
from postmortem.schemas import Schema
from postmortem.schemas.generate import generated
from tests.cli.test_cli import SITE_CAUSE
from tests.nccl_job import write

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests/stored/report-1.json"


def faults(which, *documents):
    validator = Draft202012Validator(json.loads(which.path.read_text()))
    return [f"{error.json_path}: {error.message}" for each in documents for error in validator.iter_errors(each)]


@pytest.mark.parametrize("which", Schema)
def test_shipped_schema_is_current_and_is_printed(which, run):
    printed = run("schema", which.value).stdout
    assert printed == generated(which), "run `make docs`"
    Draft202012Validator.check_schema(json.loads(printed))


def test_every_field_of_a_verdict_and_of_a_clause_is_described():
    report, cause = (json.loads(which.path.read_text()) for which in Schema)
    for model in (report["$defs"]["Verdict"], cause["$defs"]["Clause"], cause["$defs"]["Step"]):
        assert [name for name, field in model["properties"].items() if not field.get("description")] == []


def test_real_reports_are_valid():
    logs = [*filter(Path.is_dir, ROOT.glob("sample_logs/*")), ROOT / "tests/stored/snapshot-1.json"]
    logs += sorted(BUNDLED.glob("*/*/fires.log"))[::10]
    reports = [analyze(log, why=n % 2 == 0).model_dump_json() for n, log in enumerate(logs)]
    assert len(reports) > 20
    assert faults(Schema.report, *map(json.loads, [*reports, STORED.read_text()])) == []


@pytest.mark.parametrize("change", [{"confidence": "certain"}, {"culprit_ranks": ["5"]}, {"evidence": [{}]}])
def test_bad_report_is_invalid(change):
    report = json.loads(STORED.read_text())
    report["verdict"] |= change
    assert faults(Schema.report, report)


def test_every_bundled_cause_is_valid():
    causes = [yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in BUNDLED.glob("*/*/cause.yaml")]
    assert len(causes) == len(load_knowledge().causes)
    assert faults(Schema.cause, *causes, yaml.safe_load(SITE_CAUSE)) == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("storage", "disks"),
        ("why:", "wyh:"),
        ("text: scratch is not mounted", "text: nope"),
        ("text: scratch is not mounted", "finding: gremlin"),
        ("text: scratch is not mounted", "unless: anything"),
        ("    pattern:", "    finding: gpu_fault\n    pattern:"),
        ("action: drain", "action: drain\nchecks: [nothing]"),
        ("action: drain", "action: drain\nsteps: [{when: [saving]}]"),
    ],
)
def test_cause_that_does_not_load_is_invalid(right, wrong, tmp_path):
    text = SITE_CAUSE.replace(right, wrong)
    with pytest.raises(PostmortemError):
        load_knowledge([write(tmp_path, {"scratch/cause.yaml": text})])
    assert faults(Schema.cause, yaml.safe_load(text))
