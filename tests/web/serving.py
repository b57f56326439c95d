"""A real server, and what the tests send to it."""

import os
import subprocess
import sys
from contextlib import contextmanager

import httpx

from tests.nccl_job import OUT_OF_MEMORY, traceback

OOM = traceback(OUT_OF_MEMORY, 5)
HOSTILE = "</textarea><img src=x onerror='document.title=1'><script>document.title=1</script>"


@contextmanager
def serving(scratch, *options):
    command = [sys.executable, "-m", "postmortem", "serve", "--port", "0", *options]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | {"TMPDIR": str(scratch)}
    ) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


def post(url, **options):
    return httpx.post(f"{url}api/analyze", timeout=120, trust_env=False, **options)
