"""A running rank's Flight Recorder dump: from the thread that `watch` adds, or through the job's own pipe."""

import os
import stat
import time
from contextlib import suppress
from pathlib import Path

from postmortem.live.armed import ask
from postmortem.live.deadlines import Unavailable
from postmortem.live.ranks import RankProcess

SECONDS = 10
_PREFIXES = ("TORCH_FR_DUMP_TEMP_FILE", "TORCH_NCCL_DEBUG_INFO_TEMP_FILE")


def dump_of(rank: RankProcess) -> bytes:
    if rank.armed:
        try:
            dump = ask(rank.armed, "dump", SECONDS - 1)[1]
        except OSError:
            raise Unavailable("the rank did not answer") from None
        if not dump:
            raise Unavailable("it has recorded no collective", "It takes PyTorch 2.2 for NCCL, and 2.8 for Gloo.")
        return dump
    if stem := rank.process.environment.get("TORCH_NCCL_DEBUG_INFO_PIPE_FILE"):
        return _through_pipe(rank, Path(rank.process.link("cwd"), f"{stem}{rank.rank}.pipe"))
    raise Unavailable("the job offers no way to ask for it", "Start it with `postmortem watch --` in front.")


def _through_pipe(rank: RankProcess, pipe: Path) -> bytes:
    """The dump that the rank writes after any byte on its pipe. There is no reply, so wait until it stops growing."""
    before = _sizes(rank)
    if not (pipe.exists() and stat.S_ISFIFO(pipe.stat().st_mode)):
        raise Unavailable("the job made no pipe", "Up to PyTorch 2.10 it also takes TORCH_NCCL_TRACE_BUFFER_SIZE.")
    with os.fdopen(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK), "wb") as file:
        file.write(b"1")
    last, deadline = before, time.monotonic() + SECONDS - 1
    while time.monotonic() < deadline:
        time.sleep(0.4)
        now = _sizes(rank)
        for path, (_, size) in now.items():
            if size and before.get(path) != now[path] == last.get(path):
                return path.read_bytes()
        last = now
    raise Unavailable("the rank wrote none when asked through its pipe")


def _sizes(rank: RankProcess) -> dict[Path, tuple[int, int]]:
    """The time and size of each file of the rank's user that its dump may go to. The default differs by release."""
    environment = rank.process.environment
    cache = environment.get("XDG_CACHE_HOME") or f"{environment.get('HOME', '')}/.cache"
    defaults = [f"{cache}/torch/comm_lib_trace_rank_", f"{cache}/torch/nccl_trace_rank_", "/tmp/nccl_trace_rank_"]
    found = {}
    for prefix in [environment[name] for name in _PREFIXES if name in environment] or defaults:
        path = Path(rank.process.link("cwd"), f"{prefix}{rank.rank}")
        with suppress(OSError):
            if (status := path.stat()).st_uid == rank.process.owner:
                found[path] = status.st_mtime_ns, status.st_size
    return found
