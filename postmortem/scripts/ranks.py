"""Run a function as several ranks, and tell a fault from a failure to start."""

import os
import re
import resource
import signal
import tempfile
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from multiprocessing.connection import Connection
from typing import IO, Any, NamedTuple

from postmortem.scripts.children import START, START_SECONDS, Child, first_to_fail

SET_UP = "the set-up"
FAULTS = ("wrong", "failed", "hung")
"""The states that show a fault of the machine. `wrong` means that the ranks finished, but with wrong values."""
QUICK_END = {
    "TORCH_NCCL_DUMP_ON_TIMEOUT": "0",
    "TORCH_FR_DUMP_ON_TIMEOUT": "0",
    "TORCH_NCCL_WAIT_TIMEOUT_DUMP_MILSEC": "500",
    "TORCH_SYMBOLIZE_MODE": "dladdr",
    "TORCH_NCCL_ASYNC_ERROR_HANDLING": "3",  # 1, which torchrun sets, lets a failed call return with garbage
}
NO_ROOM = re.compile(r"out of memory|ALLOC_FAILED|busy or unavailable|invalid usage|ncclInvalidUsage|SIGKILL")
"""Errors that mean that another process, perhaps another rank, holds the GPU or the memory."""
OF_A_LIBRARY = re.compile(r"(?i)nccl.*(error|fail)|(cuda|hip) error(?!: no kernel image)|gloo/transport|died of")
"""Any other error is the script's or the installation's, such as an op that this release lacks."""
LAST_ERROR = re.compile(r"(?:NCCL|CUDA) error.*|nccl hit async error.*|(?<=Last error:\n)\S.*")


class Place(NamedTuple):
    rank: int
    size: int
    gpu: int | None
    """None on the CPU."""
    address: str
    port: int
    key: str
    """Keeps this group apart from others in the store at that address."""


class Ending(NamedTuple):
    state: str
    """`passed`, `hung` or `failed`; or, if it says nothing about the machine, `unstarted` or `erred`."""
    detail: str
    results: list[Any]
    """The results of the ranks that returned."""


class Rank:
    """One of the processes of `run_ranks`. It exists once all of them have their device."""

    def __init__(self, place: Place, pipe: Connection) -> None:
        import torch
        import torch.distributed as dist

        self.number, self.size, self._pipe = place.rank, place.size, pipe
        self.device = torch.device("cpu" if place.gpu is None else f"cuda:{place.gpu}")
        store = dist.TCPStore(place.address, place.port, is_master=False, timeout=timedelta(seconds=START_SECONDS))
        self._store = dist.PrefixStore(place.key, store)
        try:
            if place.gpu is not None:
                torch.cuda.set_device(self.device)
            torch.ones(1).to(self.device).cpu()
        except RuntimeError:
            self._store.set("started", "no")
            raise
        self.meet("started")

    def meet(self, name: str) -> None:
        """Wait for all ranks, without the backend that is under test."""
        if self._store.add(f"{name}/count", 1) == self.size:
            self._store.set(name, "yes")
        if self._store.get(name) != b"yes":
            raise RuntimeError("another rank could not start")

    def begin(self, step: str, seconds: float) -> None:
        """If the next call does not come within `seconds`, this step has hung."""
        self._pipe.send({"step": step, "seconds": seconds})
        signal.alarm(int(seconds) + START_SECONDS)  # in case the parent is gone

    def join(self, timeout: float) -> None:
        import torch.distributed as dist

        backend = "nccl" if self.device.type == "cuda" else "gloo"
        limit = timedelta(seconds=timeout)
        dist.init_process_group(backend, store=self._store, rank=self.number, world_size=self.size, timeout=limit)

    def leave(self) -> None:
        """Wait until no peer needs this rank. The group is not destroyed, which can deadlock in older releases."""
        import torch

        if self.device.type == "cuda":
            torch.cuda.synchronize()
        self.meet("done")


def run_ranks(work: Callable[[Rank], Any], places: list[Place], quiet: bool = True, **settings: str) -> Ending:
    """Fork a rank for each place. Other processes may fill further places of the same group."""
    with tempfile.TemporaryFile("a+", errors="replace") as log:
        be_rank = partial(_be_rank, work, log if quiet else None, settings)
        children = [Child(partial(be_rank, place), f"[rank{place.rank}]: ") for place in places]
        failed = first_to_fail(children)
        log.seek(0)
        results = [child.result for child in children if child.result is not None]
        if failed is None:
            return Ending("passed", "passed", results)
        return Ending(*_how_it_failed(failed, log.read(), on_gpu=places[0].gpu is not None), results)


def _be_rank(
    work: Callable[[Rank], Any], log: IO[str] | None, settings: dict[str, str], place: Place, pipe: Connection
) -> Any:
    import torch

    if log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # nccl2 ignores set_device, and binds a group to the GPU that LOCAL_RANK names.
    own = {"RANK": str(place.rank), "WORLD_SIZE": str(place.size), "LOCAL_RANK": str(place.gpu or 0)}
    os.environ.update({**QUICK_END, **own, **settings})
    torch.distributed.set_debug_level_from_env()
    torch.set_num_threads(1)
    return work(Rank(place, pipe))


def _how_it_failed(child: Child, log: str, on_gpu: bool) -> tuple[str, str]:
    # Gloo only stands in for NCCL, so the job never needed the settings that its set-up does.
    had_started = child.step != START and (on_gpu or child.step != SET_UP)
    if not child.error and had_started:
        return "hung", f"hung in {child.step} for {child.seconds:.0f} s"
    if not child.error:
        return "unstarted", f"did not get past {child.step} within {child.seconds:.0f} s"
    said = [*LAST_ERROR.findall(child.error), *LAST_ERROR.findall(log)[:2]]
    error = "; ".join(line[:200] for line in list(dict.fromkeys(said))[:2] or child.error.splitlines()[:1])
    is_fault = OF_A_LIBRARY.search(child.error) and not NO_ROOM.search(f"{child.error} {error}")
    return "unstarted" if not had_started else "failed" if is_fault else "erred", f"failed in {child.step}: {error}"
