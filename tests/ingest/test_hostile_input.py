"""Input that is out to break it gets a report or a one-line refusal, and a run that is cut off ends cleanly."""

import gzip
import os
import pickle
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postmortem import PostmortemError, analyze, analyze_text
from postmortem.ingest import intake
from postmortem.read import blocks
from postmortem.read.sources import Coverage, Log
from postmortem.scan.literals import Searcher
from postmortem.scan.windows import pick_windows
from postmortem.util import limits
from tests.model.test_dumps import WAITING, dump
from tests.nccl_job import OUT_OF_MEMORY, STEP, Job, timeout_line, traceback, write
from tests.parse.test_grammars import PARSER, SAMPLES

OOM = traceback(OUT_OF_MEMORY, 1) + "\n"
LINES = [line for line, _, _ in SAMPLES] + OOM.splitlines() + [STEP.strip(), ">>> x.to('cuda:1')", "│ /a.py:3 in f │"]
randoms = st.randoms(use_true_random=True)


@pytest.mark.parametrize(
    "before",
    [
        "x" * 30_000_000 + "\n",
        "\r 41%|### | 7/900 [2:53:51<13:40:24,  2.41s/it]" * 500_000,
        timeout_line(0, 8).replace("rank0", f"rank{10**12}").replace("SeqNum=8", "SeqNum=" + "9" * 5000) + "\n",
    ],
    ids=["long-line", "redraws", "absurd-numbers"],
)
def test_cause_survives(before):
    assert analyze_text(before + OOM).verdict.cause == "gpu-out-of-memory"


@pytest.mark.parametrize(
    ("limit", "value", "content"),
    [
        ("PACKED_LINE", 10**6, gzip.compress(OOM.encode() + bytes(10**7))),
        ("UNPACKED_BYTES", 10**6, gzip.compress((OOM + STEP * 100_000).encode())),
        ("LINES", 100, (STEP * 200 + OOM).encode()),
        ("SHAPES", 100, ("".join("z" * n + "\n" for n in range(50, 250)) + OOM).encode()),
        ("KEPT_BYTES", 1000, (STEP * 100_000 + OOM).encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limit_is_told(limit, value, content, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    (tmp_path / "job.log").write_bytes(content)
    report = analyze(tmp_path)
    assert (report.verdict.cause, len(report.inputs.warnings)) == ("gpu-out-of-memory", 1)


def test_ranges_of_one_file_give_the_same_report(tmp_path, monkeypatch):
    ending = "\n".join(line for lines in Job("oom", size=16).by_host().values() for line in lines)
    write(tmp_path, {"job.log": STEP * 30_000 + ending + "\n" + "uploading\n" * 100_000})
    whole = analyze(tmp_path)
    monkeypatch.setattr(intake, "_TASK", 200_003)
    assert analyze(tmp_path) == whole


@given(randoms)
def test_scan_keeps_every_rare_hit_at_its_line(random):
    lines = [random.choice([STEP, STEP, "\n", "a\rb\n", "x" * 3000 + "\n"]).encode() for _ in range(3000)]
    hits = {
        random.randrange(3000): f"{literal.text}\n".encode() for literal in random.sample(PARSER.searcher.literals, 9)
    }
    lines = [hits.get(number, line) for number, line in enumerate(lines)]
    data, size = b"".join(lines), random.randrange(4000, 90_000)
    log = Log("job.log", blocks.blocks_of(data[start : start + size] for start in range(0, len(data), size)))
    windows = pick_windows(log, Searcher(PARSER.searcher.literals, STEP.encode()), 100, 8, Coverage())
    kept = {n - 1: line for w in windows for n, line in enumerate(w.data.split(b"\n")[:-1], w.first_line)}
    assert hits.keys() <= kept.keys()
    assert all(lines[number] == line + b"\n" for number, line in kept.items())


@given(randoms)
def test_sample_changes_nothing_that_is_found_in_a_line(random):
    literals = PARSER.searcher.literals
    line = " ".join(literal.text[: random.choice([9, 99])] for literal in random.sample(literals, 6))
    assert Searcher(literals, STEP.encode()).found_in(line) == PARSER.searcher.found_in(line)


@settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 100)))
@given(randoms)
def test_any_mix_of_known_lines_gets_a_report(random):
    def garble(line):
        cut = random.randrange(len(line) + 1)
        number = random.choice(["0", "2", "3", "99", "-1", "9" * 19, "²", ""])
        prefix = random.choice(["", "", f"[rank{random.randrange(4)}]:", "[default1]:", "3: ", "2026-02-29 25:00:00 "])
        return prefix + random.choice(
            [line, line, line[:cut], line[cut:], line.replace(random.choice("01348"), number)]
        )

    text = "".join(garble(random.choice(LINES)) + random.choice("\n\n\n\r ") for _ in range(random.randrange(1, 14)))
    report = analyze_text(f"start\n{text}", redact=True)
    assert report.verdict.summary
    assert all(citation.line <= text.count("\n") + 2 for citation in report.verdict.evidence)


@settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 100)))
@given(randoms)
def test_damaged_dump_hides_no_other(tmp_path_factory, random):
    content, folder = dump([dict(entry) for entry in WAITING]), tmp_path_factory.mktemp("dumps")
    (folder / "trace_0").write_bytes(pickle.dumps(content))
    target = random.choice([content, *content["entries"]])
    target[random.choice(list(target))] = random.choice([None, -1, 10**30, "", "gloo:x", [], [[]], {}, {"0": {}}, 1.5])
    data = bytearray(pickle.dumps(content))
    for _ in range(random.randrange(2)):
        data[random.randrange(len(data))] = random.randrange(256)
    (folder / "trace_1").write_bytes(data)
    assert analyze(folder).inputs.files >= 1


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILES", 2)
    with pytest.raises(PostmortemError, match="more than 2 files"):
        analyze(write(tmp_path, dict.fromkeys("abc", OOM)))


def test_growing_file_has_an_end(tmp_path):
    write(tmp_path, {"job.log": STEP * 10_000 + OOM})
    with (tmp_path / "job.log").open("a") as log, subprocess.Popen(["yes", "uploading"], stdout=log) as writer:
        try:
            assert analyze(tmp_path).verdict.cause == "gpu-out-of-memory"
        finally:
            writer.kill()


@pytest.mark.parametrize(
    ("victim", "on_ctrl_c", "code", "said"),
    [
        ("worker", signal.SIG_DFL, 2, "worker process was killed"),
        ("ctrl-c", signal.SIG_DFL, 130, ""),
        ("ctrl-c", signal.SIG_IGN, 0, ""),  # started with & by a script
    ],
)
def test_interrupted_run_leaves_no_process(victim, on_ctrl_c, code, said, tmp_path):
    for n in range(200):
        (tmp_path / f"{n}.gz").write_bytes(gzip.compress(STEP.encode() * 1000) * 500)
    with subprocess.Popen(
        [sys.executable, "-m", "postmortem", "analyze", tmp_path],
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"POSTMORTEM_CORES": "2"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, on_ctrl_c),
    ) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        while len(workers := children.read_text().split()) < 2:
            time.sleep(0.02)
        time.sleep(0.3)
        os.kill(int(workers[0]), signal.SIGKILL) if victim == "worker" else os.killpg(process.pid, signal.SIGINT)
        errors = process.communicate(timeout=60)[1]
    assert (process.returncode, said in errors, "Traceback" in errors) == (code, True, False)
    assert not any(Path(f"/proc/{worker}").exists() for worker in workers)
