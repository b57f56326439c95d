"""Bad input gets a clear error, and costs nothing else."""

import gzip
import os
import random
import tracemalloc

import pytest

from postmortem import PostmortemError, analyze
from tests.nccl_job import OUT_OF_MEMORY, STEP, Job, traceback, write

GOOD = traceback(OUT_OF_MEMORY, 2) + "\n"


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (None, "no such file"),
        (b"", "empty file"),
        (random.Random(0).randbytes(5000), "binary file"),
        (b"\x89PNG\r\n\x1a\n", "an image"),
    ],
    ids=["missing", "empty", "binary", "screenshot"],
)
def test_unreadable_path_gets_one_line(content, reason, tmp_path, run):
    if content is not None:
        (tmp_path / "job.log").write_bytes(content)
    result = run("analyze", tmp_path / "job.log")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.count("\n") == 1
    assert f"job.log: {reason}" in result.stderr


def test_run_folder_is_read_around_what_is_no_log(tmp_path):
    write(
        tmp_path, {"job.log": GOOD, "ckpt/model.safetensors": "x", "events.out.tfevents.1.gpu01": "x", "train.py": GOOD}
    )
    write(tmp_path, {"tokenizer.json": '{"vocab": ["Segmentation fault (core dumped)"]}'})
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "dangling").symlink_to("nowhere")
    report = analyze(tmp_path)
    assert (report.verdict.cause, report.inputs.files) == ("gpu-out-of-memory", 1)
    assert {unread.file.removeprefix(f"{tmp_path}/"): unread.reason for unread in report.inputs.skipped} == {
        "ckpt/model.safetensors": "checkpoint",
        "events.out.tfevents.1.gpu01": "TensorBoard file",
        "train.py": "code or configuration",
        "tokenizer.json": "JSON without log records",
        "pipe": "not a regular file",
        "dangling": "no such file or directory",
    }


def test_cut_archive_gives_what_it_holds(tmp_path):
    filler = "".join(f"uploaded {random.Random(n).random()}\n" for n in range(20_000))
    (tmp_path / "job.log.gz").write_bytes(gzip.compress((GOOD + filler).encode())[:-5000])
    report = analyze(tmp_path)
    assert report.verdict.cause == "gpu-out-of-memory"
    assert "cut short" in report.inputs.warnings[0]


def test_endless_nesting_is_refused(tmp_path):
    data = GOOD.encode()
    for _ in range(10):
        data = gzip.compress(data)
    (tmp_path / "job.gz").write_bytes(data)
    with pytest.raises(PostmortemError, match="layers deep"):
        analyze(tmp_path)


@pytest.mark.parametrize("format_", ["text", "json", "markdown", "html"])
def test_own_reports_are_skipped(format_, tmp_path, run):
    write(tmp_path, Job("oom").by_host())
    run("analyze", tmp_path, "--format", format_, "--output", tmp_path / "notes.txt")
    assert [unread.reason for unread in analyze(tmp_path).inputs.skipped] == ["postmortem's own report"]


def test_first_cause_is_found_among_a_handled_traceback_at_every_step(tmp_path):
    flood = (STEP * 10 + traceback("KeyError: 'accuracy'").replace("<module>", "log") + "\n") * 3000
    write(tmp_path, {"job.log": flood + GOOD + flood})
    (citation, *_) = analyze(tmp_path).verdict.evidence
    assert "CUDA out of memory" in citation.text
    assert citation.line == flood.count("\n") + GOOD.count("\n")


@pytest.mark.parametrize("lost", range(1, 8))
def test_handled_traceback_stays_so_when_a_window_cuts_off_its_start(lost, tmp_path):
    handled = traceback("KeyError: 'accuracy'").replace("<module>", "log").splitlines()
    files = Job("cascade", size=16).by_host()
    for lines in files.values():
        lines[12:12] = [*handled, "step 1 loss 2.5", *handled[lost:]]
    assert analyze(write(tmp_path, files)).verdict.cause == "straggling-rank"


@pytest.mark.parametrize("steps", [150, 260, 900, 2900, 9000])
def test_first_cause_is_found_wherever_it_interrupts_a_flood_of_warnings(steps, tmp_path):
    flood = [f"read {n:6} rows\nUserWarning: Error in the cache of shard {n}\n" for n in range(30_000)]
    write(tmp_path, {"job.log": STEP * 5000 + "".join([*flood[:steps], GOOD, *flood[steps:]])})
    (citation, *_) = analyze(tmp_path).verdict.evidence
    assert "CUDA out of memory" in citation.text
    assert citation.line == 5000 + 2 * steps + GOOD.count("\n")


def test_log_that_opens_with_a_long_blank_is_not_empty(tmp_path):
    write(tmp_path, {"job.log": "\n" * 100_000 + GOOD})
    assert analyze(tmp_path).verdict.cause == "gpu-out-of-memory"


def test_memory_does_not_follow_the_size_of_the_log(tmp_path):
    def peak(megabytes):
        write(tmp_path, {"job.log": STEP * (megabytes * 10**6 // len(STEP)) + GOOD})
        tracemalloc.start()
        assert analyze(tmp_path).verdict.cause == "gpu-out-of-memory"
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(80) < 1.5 * peak(8)
