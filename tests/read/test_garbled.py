"""The readers of exports, stacks, RAS and pods give a report or a reason, whatever they are given."""

import io
import json
import os
from pathlib import Path
from random import Random

import pytest

from postmortem import Report, analyze
from postmortem.report.render.formats import Format, write_report
from postmortem.util import limits
from tests.kubernetes import jobs
from tests.nccl_job import STEP, write
from tests.read.garbling import garbled, samples
from tests.running.ras_server import Communicator, State
from tests.stacks import WAITS, at, process, py_spy, snapshot

SAMPLES = samples()
RECORD = {"message": "step 1 loss 2.5", "time": "2026-03-09T14:20:00Z"}


def beside_a_log(files, folder):
    write(folder, {"steps.log": STEP} | files)
    return analyze(folder)


@pytest.mark.parametrize("reader", SAMPLES)
def test_damaged_file_gets_a_report(reader, tmp_path):
    """The tests raise a bug that a user would see as a notice. FUZZ_EXAMPLES asks for a longer search."""
    for seed in range(int(os.environ.get("FUZZ_EXAMPLES", 40))):
        random = Random(seed)
        (name, text), *others = random.choice(SAMPLES[reader]).items()
        folder = write(tmp_path / str(seed), dict(others) or {"steps.log": STEP})
        (folder / name).write_bytes(garbled(text, random))
        report = analyze(folder, why=True)
        write_report(report, random.choice([Format.text, Format.markdown, Format.html]), page := io.StringIO())
        assert page.getvalue().encode()
        assert Report.model_validate_json(report.model_dump_json()).verdict == report.verdict
        assert report.inputs.files + len(report.inputs.skipped) == len(list(folder.iterdir()))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"a":' * 50 + json.dumps([RECORD] * 3) + "}" * 50, "JSON without log records in its first 40 levels"),
        (snapshot(process(0, WAITS, samples=[{"usage": {"time": 1}}] * 101)), "more than 100 samples of one process"),
        (jobs.as_json([jobs.pod("a" * 1025, "gpu-11", jobs.ended())]), "kubectl's JSON, but cut short, damaged"),
    ],
    ids=["levels", "samples", "name"],
)
def test_file_beyond_a_limit_is_skipped_with_the_reason(text, reason, tmp_path):
    (skipped,) = beside_a_log({"a.json": text}, tmp_path).inputs.skipped
    assert reason in skipped.reason


@pytest.mark.parametrize(
    "text",
    [snapshot(process(0, WAITS)), State([7], [Communicator("a", {0: 1})]).as_json(), SAMPLES["pods"][-1]["pods.txt"]],
    ids=["snapshot", "RAS", "pods"],
)
def test_large_document_is_not_called_damaged(text, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DUMP_BYTES", 1 << 20)
    (skipped,) = beside_a_log({"a.json": text + " " * (1 << 20)}, tmp_path).inputs.skipped
    assert skipped.reason.endswith("is over the limit of 1 MB")


def test_document_that_is_given_up_says_where(tmp_path):
    text = "[\n" + f'{json.dumps(RECORD)},\n{{"message": oops}},\n' * 60 + "]"
    (warning,) = analyze(write(tmp_path, {"a.json": text})).inputs.warnings
    assert "damaged in 50 places from line 3 on, and was left at line 101" in warning


RECURSES = at(40, "innermost (train.py:9)", *["again (train.py:20)"] * 500)
PYSTACK = "Traceback for thread 71 (python3) [] (most recent call last):\n" + "".join(
    '    (Python) File "{1}", line {2}, in {0}\n'.format(*frame.replace(" (", ":").rstrip(")").split(":"))
    for frame in reversed(RECURSES)
)


@pytest.mark.parametrize(
    "text",
    [PYSTACK, py_spy(71, *RECURSES), snapshot(process(1, RECURSES), world_size=3)],
    ids=["pystack", "py-spy", "snapshot"],
)
def test_deep_stack_keeps_both_ends(text, tmp_path):
    report = analyze(write(tmp_path, {"rank1.txt": text} | {f"rank{n}.txt": py_spy(70 + n, *WAITS) for n in (0, 2)}))
    assert report.verdict.site == "train.py:9 (innermost)"
    assert [node.ranks for node in report.stacks if node.depth == 0] == [[0, 1, 2]]


def test_pystack_of_a_process_with_one_thread(tmp_path):
    """Nearly all its lines are indented, as those of a paste are."""
    main_thread = (Path(__file__).parent / "samples/pystack.txt").read_text().split("\n\n")[1]
    files = {"rank1.txt": main_thread} | {f"rank{n}.txt": py_spy(70 + n, *WAITS) for n in (0, 2)}
    verdict = analyze(write(tmp_path, files)).verdict
    assert (verdict.cause, verdict.culprit_ranks) == ("rank-stuck", [1])


def test_absurd_count_of_processes_in_a_pod_makes_no_ranks(tmp_path):
    pod = jobs.pytorchjob(0, jobs.oom_killed(), per_node=50_000)
    assert len(analyze(write(tmp_path, {"pods.json": jobs.as_json([pod])})).verdict.culprit_ranks) <= 1


def test_thousands_of_accounts_of_one_pod(tmp_path):
    """Each was once compared with all the others, which took minutes."""
    evicted = "3m   Warning   Evicted   pod/sft-worker-1   The node was low on resource: memory.\n"
    namesakes = ({"kind": "Pod", "metadata": {"name": "idle-0", "namespace": f"n{n}"}} for n in range(10_000))
    files = {"events.txt": evicted * 10_000, "pods.json": "\n".join(map(json.dumps, namesakes))}
    assert analyze(write(tmp_path, files)).verdict.cause == "pod-evicted"


def test_exit_code_is_not_cited_at_a_longer_one(tmp_path):
    pod = jobs.pytorchjob(0, jobs.ended("", 1), sidecar=jobs.ended("", 137))
    evidence = analyze(write(tmp_path, {"pods.json": jobs.as_json([pod])})).verdict.evidence
    assert evidence[0].text.strip() == '"exitCode": 1,'
