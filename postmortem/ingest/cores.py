"""Spread work over the cores that this process may use."""

import multiprocessing
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from postmortem.util.errors import PostmortemError

Task = TypeVar("Task")
Result = TypeVar("Result")

_ON_A_LOGIN_NODE = 4
_work: Callable[[Any], Any]


def allowed_cores() -> int:
    """Those of the affinity mask and the container's quota; only a few on a cluster's machine outside any job."""
    if (chosen := os.environ.get("POSTMORTEM_CORES", "")).isdecimal():
        return max(1, int(chosen))
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, max(1, quota // period))
    in_job = any(name in os.environ for name in ("SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID"))
    is_shared = not in_job and any(map(shutil.which, ("sbatch", "qsub", "bsub")))
    return min(cores, _ON_A_LOGIN_NODE) if is_shared else cores


def spread(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    """The results in order. Workers are forked, so `work` brings its compiled searcher and parsers with it."""
    workers = min(allowed_cores(), len(tasks))
    may_fork = threading.active_count() == 1 and not multiprocessing.current_process().daemon
    if workers < 2 or not may_fork:
        yield from map(work, tasks)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker, (work,))
    try:
        yield from pool.map(_do, tasks)
    except BrokenExecutor as error:
        raise PostmortemError("a worker process was killed, perhaps for memory; try POSTMORTEM_CORES=1") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # as it is for a script's background jobs
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(task: Any) -> Any:
    return _work(task)
