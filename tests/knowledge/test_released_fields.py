"""A site's cause may name any finding, event and field of the first release."""

import pytest

from postmortem import analyze_text
from postmortem.knowledge.cause import Clause
from tests.nccl_job import timeout_line

COMMON = "evidence ranks hosts confidence reasoning site"
FINDINGS = {
    "straggler": "op waiters doing activity whole_host",
    "divergence": "aspect sides",
    "deadlock": "members direction",
    "hang": "op waiters first_collective everyone",
    "stalled_setup": "waiters until_time_limit",
    "death": "signal code missed",
    "lost_peer": "peer",
    "stop": "reason silence stalled",
    "gpu_fault": "code bus_id",
    "memory_kill": "name",
    "corrupt_copy": "bad good",
}


@pytest.mark.parametrize("finding", FINDINGS)
def test_finding_keeps_its_fields(finding):
    assert Clause(finding=finding).fields >= {*COMMON.split(), *FINDINGS[finding].split()}


def test_dump_keeps_its_first_name():
    assert Clause(event="recording").fields >= {"gloo", "groups", "operations", "completed", "idle"}


@pytest.mark.parametrize(
    ("clause", "summary", "said"),
    [
        ("{finding: straggler, where: {waiters: 'ranks 0-1,3', op: 'ALLREDUCE #8', confidence: medium}}", "{doing}", "unknown."),
        ("{event: launch_shape, where: {nodes: 3}}", "{nodes} nodes", "3 nodes; 3 other ranks timed out waiting for rank 2."),
    ],
    ids=["finding", "event"],
)  # fmt: skip
def test_fields_keep_their_values(clause, summary, said, tmp_path):
    (tmp_path / "ours").mkdir()
    cause = f"{{title: Ours, category: straggler, action: fix, match: [{clause}], summary: '{summary}', why: Because.}}"
    (tmp_path / "ours/cause.yaml").write_text(cause)
    log = "\n".join(["NNODES=3", *(timeout_line(rank, 8) for rank in (0, 1, 3))])
    verdict = analyze_text(log, causes=[tmp_path]).verdict
    assert (verdict.cause, verdict.summary) == ("ours", said)
