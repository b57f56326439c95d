"""What the last lines of a log do and do not show."""

import pytest

from postmortem import analyze_text
from tests.nccl_job import CLOSED, timeout_line, traceback

STEPS = "step 1 loss 2.31\nstep 2 loss 2.27\n"
BAD_OPTION = "evaluate.py: error: the following arguments are required: --model\n"
TORCHRUN = """Traceback (most recent call last):
  File "/opt/venv/lib/python3.11/site-packages/torch/distributed/run.py", line 892, in run
torch.distributed.elastic.rendezvous.api.RendezvousConnectionError: The connection to the C10d store has failed.
"""
TASK_EXIT = "srun: error: gpu01: task 3: Exited with exit code 1\n"
INTERNAL = traceback("torch.distributed.DistBackendError: NCCL error\nncclInternalError: Internal check failed.")
WARN = "gpu01:4711:4790 [0] net.cc:12 NCCL WARN "


@pytest.mark.parametrize(
    ("log", "cause", "ranks"),
    [
        (f"{STEPS}Training finished\n{BAD_OPTION}", "bad-command-line", []),
        (f"{BAD_OPTION}{STEPS}Training finished\n", "finished", []),
        (f"{STEPS}Training finished\n{WARN}socketProgress: Connection closed by remote peer gpu02<4021>", "finished", []),
        (f"{STEPS}[09:12:30.118] Training time 2:01:18", "finished", []),
        (f"{STEPS}Total training time 2:01:18", "no-failure-shown", []),
        ("2026-05-04 09:12:30 | ERROR | stderr | INFO: Application startup complete.", "no-failure-shown", []),
        (TASK_EXIT, "exited-without-error", [3]),
        (f"[WARNING] master_addr is only used for static rdzv_backend\n{TASK_EXIT}", "exited-without-error", []),
        (TORCHRUN + TASK_EXIT, "rendezvous-store-lost", []),
        ("mpirun noticed that process rank 1 with PID xxx on node xxx exited on signal 9", "killed-by-sigkill", [1]),
        ('srun: error: Invalid numeric value "" for --gpus.', "job-step-not-started", []),
        ("NCCL INFO socketPollConnect: connect returned No route to host, retrying (9/34) after sleep for 900 msec", "no-failure-shown", []),
        ("NCCL INFO socketPollConnect: connect returned No route to host, retrying (34/34) after sleep for 3400 msec", "nccl-connect-refused", []),
        ("[c10d] The IPv6 network addresses of ([fd00::7], 29500) cannot be retrieved (gai error: -2)", "master-name-unresolved", []),
        ('    "message": "RendezvousClosedError: ",', "rendezvous-closed", []),
        ("ncclUnhandledCudaError: Call to CUDA function failed.\nLast error:\nCuda failure 3 'initialization error'", "cuda-init-failed", []),
    ],
    ids=lambda value: value if isinstance(value, str) and " " not in value else "",
)  # fmt: skip
def test_ending(log, cause, ranks):
    verdict = analyze_text(log).verdict
    assert (verdict.cause, verdict.culprit_ranks) == (cause, ranks)


@pytest.mark.parametrize(
    ("log", "reason"),
    [
        (f"{INTERNAL}\nLast error:\nring 0 does not loop back to start", "ring 0 does not loop back to start"),
        (f"{WARN}no such widget\n{WARN}and so it failed\n{INTERNAL}\nLast error:\n\n", "no such widget"),
        (f"{INTERNAL}\nLast error:\nException raised from checkForNCCLErrors\nCleaning up", None),
    ],
    ids=["last-error", "first-warning", "none"],
)
def test_nccl_error_of_no_known_cause_quotes_its_reason(log, reason):
    verdict = analyze_text(log).verdict
    assert verdict.cause == "nccl-internal-error"
    assert verdict.summary.endswith(f"“{reason}”." if reason else "no known cause.")
    assert not reason or any(reason in citation.text for citation in verdict.evidence)


def launcher(code, culprit=2, start="Setting OMP_NUM_THREADS environment variable for each process", own=""):
    """Of four ranks under torchrun, 1 and 3 lose their connections. With code 0, the summary omits the culprit."""
    codes = dict.fromkeys(range(4), -15) | ({culprit: code} if code else {1: 1})
    entries = [
        f"  host      : gpu01\n  rank      : {rank} (local_rank: {rank})\n  exitcode  : {codes[rank]} (pid: 470{rank})"
        for rank in range(4)
        if code or rank != culprit
    ]
    stopped = [f"Sending process 470{rank} closing signal SIGTERM" for rank in (0, 3)]
    return "\n".join([start, own, traceback(CLOSED, 1), traceback(CLOSED, 3), *stopped, *entries])


LOGGED = 'Traceback (most recent call last):\n  File "/app/train.py", line 9, in main\nKeyError: 7\n'


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (launcher(0), "rank-finished-early"),
        (launcher(1), "program-exited"),
        (launcher(1, start=""), "exited-without-error"),
        (launcher(1, own=LOGGED), "uncaught-exception"),
    ],
    ids=["code-0", "code-1", "code-1-in-an-excerpt", "logged-then-code-1"],
)
def test_rank_that_leaves_without_a_line_of_its_own(log, cause):
    verdict = analyze_text(log).verdict
    assert (verdict.cause, verdict.culprit_ranks) == (cause, [2])


def test_caught_exception_is_offered_as_why_a_rank_stalled():
    verdict = analyze_text(LOGGED + "\n".join(timeout_line(rank, 808) for rank in (0, 1, 3))).verdict
    assert verdict.cause == "straggling-rank"
    assert verdict.reasoning[-1].endswith("may be why: KeyError: 7")


def test_error_that_a_bar_outlived_is_no_ending():
    bars = "".join(f"Evaluating:  {n}%|#  | {n}/100 [00:{n}<01:00,  1.00it/s]\n" for n in range(10, 15))
    assert analyze_text(f"ERROR upload failed, will retry\n{bars}").verdict.category == "none"


def test_loop_that_took_no_time_is_no_step():
    assert analyze_text("100%|####| 1500/1500 [00:00<00:00, 22350.15it/s]\nloading").job.last_step is None
