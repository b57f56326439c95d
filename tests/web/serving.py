"""A real server, and what the tests send to it."""

import gzip
import os
import subprocess
import sys
from contextlib import contextmanager
from datetime import timedelta
from itertools import chain

import httpx

from tests.nccl_job import OUT_OF_MEMORY, STALL, Job, traceback

OOM = traceback(OUT_OF_MEMORY, 5)
HOSTILE = "</textarea><img src=x onerror='document.title=1'><script>document.title=1</script>"


@contextmanager
def server(scratch, *options, **popen):
    """Its process and its address."""
    command = [sys.executable, "-m", "postmortem", "serve", "--port", "0", *options]
    environment = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment, **popen) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.terminate()


@contextmanager
def serving(scratch, *options):
    with server(scratch, *options) as (_, url):
        yield url


def endless_log():
    """Small to send, and slow to analyse."""
    return gzip.compress(b"step 1 loss 2.31 tokens/s 48211\n" * 10**6) * 300


def three_jobs():
    """Oldest first: 7301 ran out of memory, 7302 finished, and in 7303 a rank called another collective."""
    jobs = [
        Job(fault, job_id=7301 + n, stall=STALL + timedelta(days=n))
        for n, fault in enumerate(["oom", "healthy", "other-op"])
    ]
    return {
        f"slurm-{job.job_id}.out": [f"Namespace(lr=0.{n}, data='/home/alice/set{n}')", *chain(*job.by_host().values())]
        for n, job in enumerate(jobs, 1)
    }


def post(url, **options):
    return httpx.post(f"{url}api/analyze", timeout=120, trust_env=False, **options)
