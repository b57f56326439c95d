"""Which job, and which attempt."""

import io
import os
from datetime import datetime, timedelta

import pytest

from postmortem import PostmortemError, analyze, analyze_text
from postmortem.report.render.formats import Format, write_report
from tests.nccl_job import CLOSED, OUT_OF_MEMORY, STALL, Job, timeout_line, traceback, write

FAILED = "E0504 09:{} 4700 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: 1) local_rank: 1 (pid: {}) of binary: python"
LAUNCH = "Setting OMP_NUM_THREADS environment variable for each process to be 1 in default"


def steps(minute):
    return [f"2026-05-04 09:{minute}:{second:02} step {second} loss 2.31" for second in range(1, 5)]


@pytest.fixture
def three_jobs(tmp_path):
    for day, fault in enumerate(["oom", "straggler", "healthy"]):
        write(tmp_path, Job(fault, culprit=5 + day, job_id=7301 + day, stall=STALL + timedelta(days=day)).by_host())
    return tmp_path


def test_newest_failure_is_diagnosed(three_jobs):
    report = analyze(three_jobs)
    assert (report.job.id, report.verdict.culprit_ranks) == ("7302", [6])
    assert [job.category for job in report.other_jobs] == ["none", "gpu-memory"]


def test_job_can_be_chosen(three_jobs):
    assert analyze(three_jobs, job="7301").verdict.cause == "gpu-out-of-memory"
    with pytest.raises(PostmortemError, match=r"no job '99'.*7302"):
        analyze(three_jobs, job="99")


def test_runs_in_sibling_folders_stay_apart(tmp_path):
    for name, rank in (("first", 1), ("second", 2)):
        write(tmp_path / name, {f"rank{r}.log": traceback(OUT_OF_MEMORY if r == rank else CLOSED, r) for r in range(3)})
    assert analyze(tmp_path, job="first").verdict.culprit_ranks == [1]
    assert analyze(tmp_path, job="second").verdict.culprit_ranks == [2]


def test_out_and_err_stay_together(tmp_path):
    for job, minute in ((88101, 10), (88102, 40)):
        write(tmp_path, {f"sft-{job}.out": steps(minute), f"sft-{job}.err": traceback(OUT_OF_MEMORY, job % 2)})
    report = analyze(tmp_path)
    assert (report.job.id, report.job.last_step, len(report.job.files), len(report.other_jobs)) == ("88102", 4, 2, 1)


def test_runs_at_the_same_time_are_told_by_their_checkpoints(tmp_path):
    files = {f"{name}.log": [*steps(10), f"saved checkpoint to runs/{name}/step-4/model.pt"] for name in ("lr3", "lr4")}
    assert len(analyze(write(tmp_path, files)).other_jobs) == 1


def test_launchers_file_stays_with_its_ranks_though_a_timeout_lies_between(tmp_path):
    files = Job("other-op").by_rank()
    untimed = {
        name: [line.replace("E504 09:22:30.", "E 0").replace(" 0000", " x") for line in lines]
        for name, lines in files.items()
    }
    report = analyze(write(tmp_path, untimed))
    assert (report.verdict.culprit_ranks, report.other_jobs) == ([5], [])


def test_task_files_are_told_by_their_number(tmp_path):
    files = {f"job-77-{rank}.log": [timeout_line(rank, 808)] for rank in (0, 1, 2)} | {
        "job-77-3.log": ["opening shard 9"]
    }
    verdict = analyze(write(tmp_path, files)).verdict
    assert verdict.culprit_ranks == [3]
    assert "opening shard 9" in [citation.text for citation in verdict.evidence]


def test_log_dir_gives_local_ranks_and_attempts(tmp_path):
    files = {
        "none_x1/attempt_0/0/stderr.log": traceback(OUT_OF_MEMORY),
        "none_x1/attempt_1/0/stderr.log": traceback(CLOSED),
        "none_x1/attempt_1/1/stderr.log": traceback("KeyError: 'labels'"),
    }
    report = analyze(write(tmp_path, files))
    assert (report.verdict.cause, report.verdict.culprit_ranks) == ("uncaught-exception", [1])
    assert [attempt.category for attempt in report.earlier_attempts] == ["gpu-memory"]


def test_attempt_that_a_restart_recovered_from_is_no_cause():
    lines = [*steps(10), traceback(OUT_OF_MEMORY, 1), FAILED.format("10:09.1", 11), *steps(12), "Training finished"]
    report = analyze_text("\n".join(lines))
    assert (report.verdict.cause, len(report.earlier_attempts)) == ("finished", 1)


def test_output_flushed_after_the_death_is_no_restart():
    lines = [traceback(OUT_OF_MEMORY, 1), FAILED.format("10:09.1", 11), *steps(10)]
    assert analyze_text("\n".join(lines)).verdict.cause == "gpu-out-of-memory"


def test_appended_run_is_judged_alone():
    lines = [LAUNCH, traceback(OUT_OF_MEMORY, 1), LAUNCH, *(timeout_line(rank, 808) for rank in (0, 1, 3))]
    report = analyze_text("\n".join(lines))
    assert report.verdict.culprit_ranks == [2]
    assert [attempt.category for attempt in report.earlier_attempts] == ["gpu-memory"]


def host_log(started, *lines, ended):
    return [f"W0504 09:{started} 4700 torch/distributed/run.py:792] {LAUNCH}", *lines, FAILED.format(ended, 11)]


def test_logs_of_hosts_one_after_another_are_one_attempt():
    first = host_log("00:01.1", traceback(OUT_OF_MEMORY, 1), ended="10:09.1")
    second = host_log("00:02.1", traceback(CLOSED, 3), ended="10:11.1")
    report = analyze_text("\n".join(first + second))
    assert (report.verdict.cause, report.earlier_attempts) == ("gpu-out-of-memory", [])


def test_restarts_of_concatenated_hosts_are_lined_up():
    def host(first, second):
        return host_log("00:01.1", first, ended="10:09.1") + host_log("10:20.1", second, ended="15:00.1")

    lines = host(traceback(CLOSED, 1), traceback("KeyError: 'labels'", 1))
    lines += host(traceback(OUT_OF_MEMORY, 3), traceback(CLOSED, 3))
    report = analyze_text("\n".join(lines))
    assert (report.verdict.cause, report.verdict.culprit_ranks) == ("uncaught-exception", [1])
    assert [attempt.category for attempt in report.earlier_attempts] == ["gpu-memory"]


def test_old_output_flushed_before_a_relaunch_does_not_turn_time_back():
    lines = host_log("00:01.1", traceback(OUT_OF_MEMORY, 1), ended="10:09.1")
    lines += ["2026-05-04 09:02:00 opened the data", LAUNCH, traceback("KeyError: 'labels'", 1)]
    report = analyze_text("\n".join([*lines, FAILED.format("12:00.1", 12)]))
    assert (report.verdict.cause, len(report.earlier_attempts)) == ("uncaught-exception", 1)


def test_long_training_after_a_fatal_error_is_another_run():
    lines = [traceback(OUT_OF_MEMORY, 0), *(f"step {step} loss 2.31" for step in range(400))]
    assert analyze_text("\n".join(lines)).verdict.category == "none"


def test_scripts_closing_echo_does_not_undo_a_traceback():
    assert analyze_text(traceback("KeyError: 'labels'") + "\n\nTraining finished").verdict.category == "application"


@pytest.mark.parametrize("name", ["sft.{}00.{}", "sft-{}.{}", "{}_sft_8gpu.{}"])
def test_jobs_are_told_by_the_number_in_their_names(name, tmp_path):
    out, err = ("o", "e") if name.startswith("sft.") else ("out", "err")
    for job, error in ((4812, OUT_OF_MEMORY), (4813, "KeyError: 'labels'")):
        write(tmp_path, {name.format(job, out): ["loading"], name.format(job, err): traceback(error)})
    report = analyze(tmp_path, job="481200" if out == "o" else "4812")
    assert (report.verdict.cause, len(report.job.files), len(report.other_jobs)) == ("gpu-out-of-memory", 2, 1)


def test_number_of_a_host_is_no_jobs(tmp_path):
    files = {
        f"hpc-{1001 + rank}.out": [f"[pod/hpc-{1001 + rank}/main] {timeout_line(rank, 808)}"] for rank in (0, 1, 3)
    }
    report = analyze(write(tmp_path, files))
    assert (report.verdict.culprit_ranks, report.other_jobs) == ([2], [])


def test_jobs_that_append_to_one_file_are_told_by_their_cancellations():
    cancelled = "slurmstepd: error: *** JOB {} ON gpu01 CANCELLED AT 2026-05-04T09:{}:00 {}***"
    report = analyze_text("\n".join([cancelled.format(41, 10, "DUE TO TIME LIMIT "), cancelled.format(42, 15, "")]))
    assert (report.job.id, report.verdict.cause, len(report.earlier_attempts)) == ("42", "cancelled", 1)


def test_runs_with_unlike_names_stay_apart(tmp_path):
    files = {"first_try.log": [LAUNCH, traceback(OUT_OF_MEMORY)], "smaller.log": [LAUNCH, "Training finished"]}
    report = analyze(write(tmp_path, files))
    assert (report.verdict.cause, [job.category for job in report.other_jobs]) == ("gpu-out-of-memory", ["none"])


@pytest.mark.parametrize(("names", "rank"), [(("master", "worker"), None), (("ada", "grace"), 5)])
def test_nodes_with_unlike_names_stay_together(names, rank, tmp_path):
    errors = traceback(CLOSED), traceback(OUT_OF_MEMORY, rank)
    files = {f"{name}.log": [LAUNCH, error] for name, error in zip(names, errors, strict=True)}
    assert analyze(write(tmp_path, files)).other_jobs == []


def test_wandbs_copy_of_one_process_blames_no_rank(tmp_path):
    files = {"wandb/run-20260504_091230-a1b2/files/output.log": traceback(OUT_OF_MEMORY, 0)}
    verdict = analyze(write(tmp_path, files)).verdict
    assert (verdict.cause, verdict.culprit_ranks) == ("gpu-out-of-memory", [])


def test_path_of_another_job_is_never_wrapped(tmp_path, run):
    names = [f"{'experiment-' * 12}{word}.log" for word in ("one", "two")]
    write(tmp_path, {names[0]: [LAUNCH, traceback(OUT_OF_MEMORY)], names[1]: [LAUNCH, "Training finished"]})
    assert f"  {tmp_path / names[1]}" in run("analyze", tmp_path).stdout.splitlines()


def test_newest_is_told_by_any_time_stamp(tmp_path):
    shards = [f"opened shard {n}" for n in range(20)]
    files = {
        "tuesday.log": [LAUNCH, "2026-05-05 09:00:00 reading the data", *shards, traceback(OUT_OF_MEMORY)],
        "monday.log": [LAUNCH, "2026-05-04 09:00:00 reading the data", *shards, traceback("KeyError: 'labels'")],
    }
    write(tmp_path, files)
    os.utime(tmp_path / "tuesday.log", (0, 0))  # copying logs loses their order
    assert analyze(tmp_path).verdict.cause == "gpu-out-of-memory"


BANNER = "slurmstepd: error: *** {} ON gpu01 CANCELLED AT 2026-05-04T09:10:00 {}***"


def test_components_of_a_heterogeneous_job_are_no_attempts():
    banners = [BANNER.format(step, "") for step in ("JOB 41", "STEP 41.0", "STEP 42.0")]
    report = analyze_text("\n".join([traceback(OUT_OF_MEMORY, 1), *banners]))
    assert (report.job.id, report.verdict.cause, report.earlier_attempts) == ("41", "gpu-out-of-memory", [])


@pytest.mark.parametrize(("days", "jobs"), [(0, 1), (1 / 12, 2)])
def test_neighbouring_ids_are_one_job_only_at_one_time(days, jobs, tmp_path):
    first, _ = Job("oom", job_id=41).by_host().values()
    _, second = Job("oom", job_id=42, stall=STALL + timedelta(days)).by_host().values()
    assert len(analyze(write(tmp_path, {"slurm-41.out": first, "slurm-42.out": second})).other_jobs) == jobs - 1


def test_every_node_of_a_list_that_failed_is_named():
    assert analyze_text("srun: error: Node failure on gpu[07-08]").verdict.culprit_hosts == ["gpu07", "gpu08"]


def test_signal_long_before_a_task_failure_came_from_outside():
    signal = "W0504 09:09:20.1 4700 torch/distributed/elastic/agent/server/api.py:7] Received 15 death signal, shutting down workers"
    assert analyze_text(f"{signal}\n{BANNER.format('STEP 41.0', 'DUE TO TASK FAILURE ')}").verdict.cause == "cancelled"


def test_files_named_by_pids_are_the_jobs_that_their_content_shows(tmp_path):
    for day, fault in enumerate(["straggler", "oom"]):
        job = Job(fault, job_id=7301 + day, stall=STALL + timedelta(days=day))
        write(tmp_path, {f"train.{job.pid(rank)}.out": job.rank_lines(rank) for rank in range(8)})
    report = analyze(tmp_path)
    assert (report.verdict.cause, report.verdict.culprit_ranks, len(report.job.files)) == ("gpu-out-of-memory", [5], 8)
    assert [job.category for job in report.other_jobs] == ["straggler"]


def test_pid_file_without_a_rank_or_a_stamp_stays_with_its_siblings(tmp_path):
    files = {f"train.{50100 + rank}.out": traceback(OUT_OF_MEMORY if rank else CLOSED, rank) for rank in (0, 2)}
    report = analyze(write(tmp_path, files | {"train.50101.out": ["opening shard 9"]}))
    assert (report.job.id, report.verdict.culprit_ranks, report.other_jobs) == (None, [2], [])


def test_jobs_of_a_sweep_stay_apart_though_different_ranks_fail(tmp_path):
    files = {f"sft-{48120 + rank}.out": [*steps(10), traceback(CLOSED, rank)] for rank in (0, 3)}
    assert len(analyze(write(tmp_path, files)).other_jobs) == 1


def test_copy_of_a_launchers_output_is_no_second_run(tmp_path):
    lines = host_log("00:01.1", traceback(OUT_OF_MEMORY, 0), traceback(CLOSED, 1), ended="10:09.1")
    assert analyze(write(tmp_path, {"console.log": lines, "saved.txt": lines})).other_jobs == []


def test_clock_that_is_off_is_put_right_and_named(tmp_path):
    report = analyze(write(tmp_path, Job("hang", size=12, skews={0: 7200}).by_host()))
    (warning,) = report.inputs.warnings
    assert "gpu01.log: its clock seems 2.0 h ahead" in warning
    assert report.job.ended == STALL + timedelta(minutes=10, seconds=6)


def test_kernel_log_follows_its_hosts_clock(tmp_path):
    xid = "May  4 11:12:30 gpu02 kernel: NVRM: Xid (PCI:0000:2a:00): 79, GPU has fallen off the bus."
    files = Job("straggler", size=12, skews={1: 7200}).by_host() | {"kern.log": [xid]}
    assert analyze(write(tmp_path, files)).verdict.category == "gpu-hardware"


def test_node_that_starts_late_has_no_wrong_clock(tmp_path):
    files = {
        "node0.log": host_log("00:01.1", *steps(10), traceback(CLOSED, 1), ended="10:09.1"),
        "node1.log": host_log("01:31.1", traceback(OUT_OF_MEMORY, 3), ended="10:29.1"),
    }
    report = analyze(write(tmp_path, files))
    assert (report.other_jobs, report.inputs.warnings) == ([], [])


@pytest.mark.parametrize(
    ("old", "new", "old_written", "new_written"),
    [
        ("W0210 09:00:00.1 47 run.py:7]", "W1020 09:00:00.1 47 run.py:7]", "2026-10-21", "2026-10-21"),
        ("W1120 09:00:00.1 47 run.py:7]", "W0310 09:00:00.1 47 run.py:7]", "2026-12-24", "2026-12-24"),
        ("W0610 09:00:00.1 47 run.py:7]", "W0520 09:00:00.1 47 run.py:7]", "2025-06-10", "2026-05-20"),
        ("W0310 09:00:00.1 47 run.py:7]", "2026-12-20 09:00:00", "2026-12-24", "2026-12-24"),
        ("W0910 09:00:00.1 47 run.py:7]", "2026-05-20 09:00:00", "2026-12-24", "2026-12-24"),
        ("W0229 09:00:00.1 47 run.py:7]", "2025-06-01 09:00:00", "2026-03-01", "2026-03-01"),
        ("2024-02-28 10:00:00", "W0229 09:00:00.1 47 run.py:7]", "2024-03-02", "2024-03-01"),
        ("2026-03-10 09:00:00", "W1220 09:00:00.1 47 run.py:7]", "2026-12-24", "2026-12-24"),
    ],
)
def test_stamp_without_a_year_does_not_make_an_old_job_the_newest(old, new, old_written, new_written, tmp_path):
    for name, stamp, error, day in (("b", old, "KeyError: 'x'", old_written), ("a", new, OUT_OF_MEMORY, new_written)):
        write(tmp_path, {f"run_{name}.log": [f"{stamp} {LAUNCH}", traceback(error)]})
        os.utime(tmp_path / f"run_{name}.log", (datetime.fromisoformat(f"{day} 09:01").timestamp(),) * 2)
    assert analyze(tmp_path).verdict.cause == "gpu-out-of-memory"


@pytest.mark.parametrize("form", [Format.text, Format.markdown, Format.html, Format.brief])
def test_other_jobs_are_mentioned_before_the_evidence(form, three_jobs):
    report = analyze(three_jobs)
    write_report(report, form, text := io.StringIO())
    assert "2 other jobs, of which 1 failed" in text.getvalue().partition("Watchdog caught")[0]


def test_runs_without_a_launcher_are_told_by_their_first_steps(tmp_path):
    files = {f"sft{n}.log": [f"2026-05-04 09:10:0{n} [rank 0] step 1 loss 2.3", traceback(CLOSED)] for n in (1, 2)}
    assert len(analyze(write(tmp_path, files)).other_jobs) == 1


def test_tasks_that_srun_kills_after_a_task_failure_are_not_its_cause():
    ended = [BANNER.format("STEP 41.0", "DUE TO TASK FAILURE "), "srun: error: gpu01: task 2: Killed"]
    assert (
        analyze_text("\n".join([*(timeout_line(rank, 808) for rank in (0, 1, 3)), *ended])).verdict.category
        == "straggler"
    )
    assert analyze_text("\n".join(ended)).verdict.cause == "task-failed-elsewhere"
    assert analyze_text("\n".join(reversed(ended))).verdict.cause == "killed-by-sigkill"


@pytest.mark.parametrize(("minute", "others"), [(10, 0), (30, 1)])
def test_steps_of_no_rank_are_another_runs_if_they_begin_at_another_time(minute, others, tmp_path):
    ranked = [f"2026-05-04 09:{minute}:5{n} [rank 0] step {n} loss 2.3" for n in range(1, 5)]
    assert len(analyze(write(tmp_path, {"sft1.log": steps(10), "sft2.log": ranked})).other_jobs) == others


def test_ranks_that_waited_before_a_launch_are_of_another_run(tmp_path):
    waited = [timeout_line(rank, 808) for rank in (0, 1)]
    later = f"{STALL + timedelta(minutes=35):%Y-%m-%d %H:%M:%S}"
    healthy = [f"{later} {LAUNCH}", f"{later} world size: 2", *(f"{later} [rank {r}] step 1 loss 2.3" for r in (0, 1))]
    report = analyze(write(tmp_path, {"sft1.log": waited, "sft2.log": healthy}))
    assert ([file.endswith("sft1.log") for file in report.job.files], len(report.other_jobs)) == ([True], 1)
