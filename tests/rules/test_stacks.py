"""Verdicts from stacks, on synthetic ones."""

import json
import os

import pytest

from postmortem import analyze, analyze_text
from postmortem.live.folder import Folder
from postmortem.live.stalls import POSSIBLE, stall_in
from postmortem.report.render.markdown import to_markdown
from tests.nccl_job import traceback, write
from tests.stacks import LOADS, SYNCHRONISES, TAKEN, WAITS, at, process, py_spy, snapshot, thread

SPINS = {"state": "R", "wchan": "", "grows": {"cpu": 3}}
SLEEPS = {"wchan": "hrtimer_nanosleep"}
POLLS_THE_CLOCK = ["0x7f89c8e2fc13 ([vdso])", "clock_gettime (libc.so.6)", "0x55ed516bb548 (?)"]
BARRIER = at(60, "barrier (torch/distributed/distributed_c10d.py:4100)")
BACKWARD = at(50, "_engine_run_backward (torch/autograd/graph.py:979)")


def outcome(report):
    return report.verdict.cause, report.verdict.culprit_ranks, report.verdict.confidence


def steps(*seconds):
    return "".join(
        f"2026-05-04 09:{second // 60:02}:{second % 60:02} step {n} loss 2.1\n" for n, second in enumerate(seconds)
    )


# fmt: off
DUMPS = {
    "idle among spinners at several lines": ([(at(55), "active"), (LOADS, "idle"), (at(57), "active"), (at(57), "active")], ("rank-stuck", [1], "medium")),
    "the minority waits": ([(WAITS, "idle"), (LOADS, "idle"), (LOADS, "idle")], ("rank-stuck", [1, 2], "medium")),
    "idle at an unknown line among spinners": ([(at(55), "active"), (at(55), "active"), (at(31), "idle")], ("rank-stuck", [2], "medium")),
    "a spinner may be a victim": ([(BARRIER, "active"), (BARRIER, "active"), (at(31), "active")], ("rank-stuck", [2], "low")),
    "native frames show a lone waiter": ([(at(31, *SYNCHRONISES), "active"), (at(55, *SYNCHRONISES), "active"), (at(55, *SYNCHRONISES), "active")], ("all-ranks-wait", [], "medium")),
    "equal stacks clear nobody": ([(WAITS, "idle")] * 3, ("all-ranks-wait", [], "medium")),
    "other call, perhaps of another group": ([(BARRIER, "idle"), (WAITS, "idle"), (WAITS, "idle")], ("mismatched-collective", [0], "medium")),
    "healthy, here and there": ([(at(50), "active"), (at(51), "active"), (at(55), "active")], ("no-failure-shown", [], "medium")),
    "one stack alone": ([(WAITS, "idle")], ("no-failure-shown", [], "medium")),
}
SNAPSHOTS = {
    "spinners wait, and the idle one is guilty": ([process(0, at(55, *SYNCHRONISES), **SPINS), process(1, at(55), **SPINS), process(2, at(31), **SLEEPS)], ("rank-stuck", [2], "high")),
    "native frames end at the clock that CUDA polls": ([process(0, at(55, *POLLS_THE_CLOCK), **SPINS, gil=False), process(1, at(31), **SLEEPS)], ("rank-stuck", [1], "high")),
    "Python polls the clock with the GIL": ([process(0, WAITS), process(1, at(31, *POLLS_THE_CLOCK), **SPINS, gil=True)], ("rank-still-working", [1], "high")),
    "it lets go of the GIL when asked, so it runs Python": ([process(0, WAITS), process(1, at(31), **SPINS, gil=True, answered=True)], ("rank-still-working", [1], "high")),
    "it keeps the GIL, and has no NCCL": ([process(0, WAITS), process(1, at(31), **SPINS, gil=True, answered=False, groups=1)], ("rank-stuck", [1], "high")),
    "naps of a blocking wait are no sleep": ([process(0, WAITS), process(1, at(55), **SLEEPS, grows={"wakeups": 300}), process(2, LOADS)], ("rank-stuck", [2], "high")),
    "slow, by its lines": ([process(0, WAITS), process(1, at(30), later=at(31), **SPINS)], ("rank-still-working", [1], "medium")),
    "slow, within a trainer's own loop": ([process(0, WAITS), process(1, at(9, "evaluate (transformers/trainer.py:4100)"), later=[*LOADS[:2], *at(9, "evaluate (transformers/trainer.py:4090)")])], ("rank-still-working", [1], "medium")),
    "a DataLoader that polls has not moved": ([process(0, WAITS), process(1, LOADS, later=["select (selectors.py:415)", *LOADS])], ("rank-stuck", [1], "high")),
    "slow, by what it writes": ([process(0, at(64), state="D", grows={"written": 10**8}), process(1, BARRIER)], ("rank-still-working", [0], "medium")),
    "slow, by its children": ([process(0, WAITS), process(1, LOADS, grows={"others_cpu": 3})], ("rank-still-working", [1], "medium")),
    "polling for the one that works": ([process(0, at(20), later=at(21)), process(1, at(22), **SLEEPS), process(2, BARRIER)], ("rank-still-working", [0], "medium")),
    "waiters that wake are getting on": ([process(0, WAITS, grows={"wakeups": 9}), process(1, at(31), **SLEEPS)], ("still-running", [], "medium")),
    "all at work": ([process(n, at(30), later=at(31), **SPINS) for n in range(2)], ("still-running", [], "medium")),
    "all asleep": ([process(n, at(30), **SLEEPS) for n in range(2)], ("still-running", [], "medium")),
    "all held": ([process(n, LOADS) for n in range(2)], ("all-ranks-held-up", [], "medium")),
    "frozen before sleeping": ([process(0, at(22), **SLEEPS), process(1, at(31), state="T"), process(2, WAITS)], ("rank-stuck", [1], "high")),
    "its collective is over, but another thread has the GIL": ([process(0, WAITS), process(1, WAITS, others=[thread(["match (monitor.py:9)", "run (threading.py:982)"], owns_gil=True)], answered=False)], ("rank-stuck", [1], "high")),
    "held in a hook of the backward pass": ([process(0, BACKWARD), process(1, BACKWARD, others=[thread(["wait (threading.py:327)", "hook (model.py:8)"])])], ("rank-stuck", [1], "high")),
    "the thread of watch is not autograd's": ([process(0, BACKWARD, others=[thread(["accept (socket.py:294)", "_quietly (/opt/hook/sitecustomize.py:55)"])]), process(1, LOADS)], ("rank-stuck", [1], "high")),
    "asking for its rank is no collective": ([process(0, WAITS), process(1, at(30, "get_rank (torch/distributed/distributed_c10d.py:2300)"), later=at(31), **SPINS)], ("rank-still-working", [1], "medium")),
    "a torn stack shows only that it moved": ([process(0, WAITS), process(1, at(30), later=WAITS[:1], **SPINS)], ("rank-still-working", [1], "medium")),
    "other call in the only group": ([process(n, WAITS if n else BARRIER, groups=1) for n in range(3)], ("mismatched-collective", [0], "high")),
}
# fmt: on


@pytest.mark.parametrize("name", DUMPS)
def test_one_dump_of_each_rank(name, tmp_path):
    ranks, expected = DUMPS[name]
    write(tmp_path, {f"rank{n}.txt": py_spy(70 + n, *frames, state=state) for n, (frames, state) in enumerate(ranks)})
    assert outcome(analyze(tmp_path)) == expected


@pytest.mark.parametrize("name", SNAPSHOTS)
def test_snapshot(name):
    processes, expected = SNAPSHOTS[name]
    assert outcome(analyze_text(snapshot(*processes))) == expected


def test_second_dump_tells_stuck_from_slow(tmp_path):
    write(
        tmp_path,
        {f"{when}/rank{n}.txt": py_spy(70 + n, *frames) for when in "ab" for n, frames in enumerate([WAITS, LOADS])},
    )
    assert outcome(analyze(tmp_path)) == ("rank-stuck", [1], "high")


def test_ranks_that_were_not_seen_are_not_blamed():
    report = analyze_text(snapshot(process(0, WAITS), process(1, WAITS), world_size=4))
    assert outcome(report) == ("all-ranks-wait", [], "medium")
    assert "No stack of ranks 2 and 3 was taken." in report.verdict.reasoning


def test_rank_without_a_process_is_named():
    report = analyze_text(snapshot(process(0, WAITS), process(2, WAITS), world_size=3, gone=[1]))
    assert report.verdict.summary.startswith("Rank 1 (gpu01) is gone, while")


def test_step_gives_the_pid_of_a_stopped_rank_whatever_the_finding():
    for others in ("S", "T"):
        report = analyze_text(snapshot(process(0, at(31), state="T"), process(1, WAITS, state=others)))
        assert any("`kill -CONT 7100`" in step for step in report.verdict.steps)


def test_ranks_that_left_before_the_one_that_saves_are_no_hang():
    assert analyze_text(snapshot(process(0, at(80), **SLEEPS), world_size=3, gone=[1, 2])).verdict.category == "none"


def dump(*calls):
    """Each call is its operation and its state, in the default group of two."""
    entries = [
        {"process_group": ["0", "default_pg"], "collective_seq_id": seq, "profiling_name": f"nccl:{op}", "state": state}
        for seq, (op, state) in enumerate(calls, 1)
    ]
    return json.dumps({"pg_config": {"0": {"ranks": "[0, 1]"}}, "entries": entries})


DONE, PENDING, OTHER = ("all_reduce", "completed"), ("all_reduce", "scheduled"), ("broadcast", "completed")


@pytest.mark.parametrize(
    ("own", "calls", "peers_calls", "expected"),
    [
        (process(1, at(31)), [DONE], [DONE, PENDING], ("rank-stuck", [1], "high")),
        (process(1, at(31, *SYNCHRONISES), **SPINS), [DONE], [DONE, PENDING], ("rank-still-working", [1], "medium")),
        (process(1, at(31), **SLEEPS), [OTHER], [DONE, PENDING], ("rank-stuck", [1], "high")),
        (process(1, at(31), **SPINS), [OTHER], [DONE], ("still-running", [], "medium")),
        (process(1, at(31), **SPINS), [DONE, PENDING], [DONE, PENDING], ("all-ranks-wait", [], "medium")),
    ],
    ids=["nothing-pending", "own-kernels", "stuck-after-an-old-difference", "at-work-after-one", "spins-in-a-call"],
)
def test_flight_recorder_overrules_a_stack(own, calls, peers_calls, expected, tmp_path):
    files = {
        "snapshot-a.json": snapshot(process(0, at(55), **SPINS), own),
        "trace_0": dump(*peers_calls),
        "trace_1": dump(*calls),
    }
    assert outcome(analyze(write(tmp_path, files))) == expected


@pytest.mark.parametrize(("dumps", "stall"), [({"trace_0": dump(DONE, PENDING)}, POSSIBLE), ({}, None)])
def test_watch_reports_a_mere_lead_only_if_a_collective_is_pending(dumps, stall, tmp_path):
    may_launch_a_kernel = process(1, at(31), **SPINS, gil=True, answered=False)
    files = {"snapshot-a.json": snapshot(process(0, BACKWARD), may_launch_a_kernel), **dumps}
    assert outcome(analyze(write(tmp_path, files))) == ("rank-stuck", [1], "low")
    assert stall_in(Folder(tmp_path, "a").decide()) == stall


def test_idle_gpu_among_busy_ones_is_pointed_out():
    gpus = [[0, "00000000:1A:00.0", 100], [1, "00000000:4C:00.0", 0]]
    verdict = analyze_text(snapshot(process(0, WAITS, gpu=gpus[0]), process(1, LOADS, gpu=gpus[1]))).verdict
    assert (verdict.culprits[0].gpu, verdict.culprits[0].bus_id) == (1, "0000:4c:00")
    assert any("GPU of rank 1 is idle" in sentence for sentence in verdict.reasoning)


@pytest.mark.parametrize(
    ("stamps", "written", "expected"),
    [
        ((700, 701, 702), -60, ("rank-stuck", [1], "high")),
        ((540, 620, 700), -1, ("rank-stuck", [1], "low")),
        ((340, 420, 500), -1, ("rank-stuck", [1], "high")),
        ((600, 680, 760), -20, ("rank-stuck", [1], "low")),
        ((898, 899, 900), 120, ("no-failure-shown", [], "medium")),
        ((3500, 3501, 3502), 120, ("rank-stuck", [1], "high")),
    ],
    ids=[
        "long-before",
        "other-lines-within-a-step",
        "other-lines-long-after",
        "within-a-step",
        "trained-on",
        "other-zone",
    ],
)
def test_snapshot_is_set_against_the_steps(stamps, written, expected, tmp_path):
    write(tmp_path, {"job.log": steps(*stamps), "snapshot-a.json": snapshot(process(0, WAITS), process(1, LOADS))})
    os.utime(tmp_path / "job.log", (TAKEN + written, TAKEN + written))
    assert outcome(analyze(tmp_path)) == expected


@pytest.mark.parametrize(("stamps", "cause"), [((1, 2, 3, 900), "rank-stuck"), ((1, 2, 850, 900), "cancelled")])
def test_step_logged_as_the_job_is_ended_does_not_outdate_its_snapshot(stamps, cause, tmp_path):
    signal = "W0504 09:15:00.000000 4700 torch/distributed/elastic/agent/server/api.py:753] Received 15 death signal, shutting down workers\n"
    ranks = process(0, WAITS), process(1, LOADS)
    write(tmp_path, {"job.log": steps(*stamps) + signal, "snapshot-a.json": snapshot(*ranks)})
    os.utime(tmp_path / "job.log", (TAKEN + 120, TAKEN + 120))
    assert analyze(tmp_path).verdict.cause == cause


def test_stack_above_further_steps_shows_nothing():
    assert analyze_text(py_spy(70, *WAITS) + py_spy(71, *LOADS) + steps(1, 2, 3, 4)).verdict.category == "none"


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        (steps(1, 2, 3), ("rank-stuck", [1], "medium")),
        (steps(57, 58, 59), ("interrupted", [], "medium")),
        ("", ("rank-stuck", [1], "low")),
    ],
    ids=["stalled", "training", "unknown"],
)
def test_ctrl_c_counts_where_the_job_had_stalled(before, expected):
    signal = "W0504 09:01:00.000000 4700 torch/distributed/elastic/agent/server/api.py:753] Received 2 death signal, shutting down workers\n"
    killed = "".join(f"Unable to shutdown process {pid} via 2, forcefully exiting via 9\n" for pid in (4710, 4712))
    interrupt = '[rank1]: Traceback (most recent call last):\n[rank1]:   File "/app/train.py", line 31, in <module>\n[rank1]: KeyboardInterrupt\n'
    assert outcome(analyze_text(before + signal + interrupt + killed)) == expected


def test_error_of_the_stuck_rank_is_the_cause(tmp_path):
    write(
        tmp_path, {"job.log": traceback("KeyError: 'x'", 1), "s.json": snapshot(process(0, WAITS), process(1, LOADS))}
    )
    assert outcome(analyze(tmp_path))[:2] == ("uncaught-exception", [1])


def test_tree_folds_a_large_job_and_puts_the_odd_one_first():
    ranks = (process(n, LOADS if n == 777 else BARRIER if n % 8 == 0 else WAITS) for n in range(1024))
    report = analyze_text(snapshot(*ranks))
    assert [(node.depth, node.processes, node.odd) for node in report.stacks] == [
        (0, 1024, False),
        (1, 1, True),
        (1, 895, False),
        (1, 128, False),
    ]
    assert "├─ train.py:44 (main) → get  ◀ waiting for its DataLoader" in to_markdown(report)


def test_hosts_of_gaps_and_silent_nodes_are_redacted():
    text = snapshot(process(0, WAITS), gaps=[["The stack", "refused"]], silent_hosts=["gpu07"], world_size=2)
    assert "gpu0" not in analyze_text(text, redact=True).model_dump_json()
