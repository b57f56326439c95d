"""All settings of one example, drawn from a seed."""

import math
from dataclasses import dataclass
from itertools import product

from tests.mesh.eras import ERAS

SLEEPS = ("sleep", "two-sleep", "host-sleeps")
FAULTS = (*SLEEPS, "extra-call", "other-op", "other-size", "out-of-data", "endless-kernel")
LOSSES = ("none", "aborts", "files")
"""Every waiter has its say; or the first abort cuts the others short; or files are lost and cut as well."""
_SHAPES = [shape for shape in product((1, 2, 3, 4), (1, 2, 3, 4, 6), (1, 2, 4, 8)) if 4 <= math.prod(shape) <= 48]


@dataclass(frozen=True)
class Scenario:
    version: str
    fault: str
    loss: str

    mesh: dict[str, int]
    """The size of `pp`, `dp` and `tp`, the outermost first."""
    even_hosts: bool
    naming: str
    """`plain` as by `new_group`, `described` as by a DeviceMesh, or `split`: siblings share a name where they can."""

    sharded: bool
    """All-gathers and reduce-scatters in the data-parallel group, instead of all-reduces."""
    layers: int
    uneven_stages: bool
    microbatches: int
    batched_transfers: bool
    reduces_metrics: bool
    """Whether each step ends with a call in the default group."""
    setup_barriers: int
    earlier_steps: int
    """They are not simulated, and show only in the counters."""
    sync_every: int
    """After this many steps the host waits for its GPU."""
    queue: int
    """How many calls the host can be ahead of its GPU."""
    kernel_seconds: float

    timeout: int
    dumps: bool
    timing: bool
    """TORCH_NCCL_ENABLE_TIMING, which tells a call that `started` from one that is `scheduled`."""
    progress: str
    """Who prints steps: `nobody`, `first` or `all`."""
    states_size: bool
    merged: bool
    """One file under srun, instead of one a host."""
    kills_job: bool
    """Whether srun ends all hosts when one launcher fails."""

    @property
    def era(self):
        return ERAS[self.version]


def draw(random, **fixed):
    """`fixed` overrides fields of Scenario."""

    def chance(share):
        return random.random() < share

    dimensions = list(zip(("pp", "dp", "tp"), random.choice(_SHAPES), strict=True))
    settings = {
        "version": random.choice(list(ERAS)),
        "fault": random.choice(("sleep", "sleep", *FAULTS)),
        "loss": random.choice(LOSSES),
        "mesh": dict(random.sample(dimensions, 3)),
        "even_hosts": chance(0.7),
        "naming": random.choice(("plain", "described", "split")),
        "sharded": chance(0.35),
        "layers": random.randint(1, 3),
        "uneven_stages": chance(0.3),
        "microbatches": random.randint(1, 2),
        "batched_transfers": chance(0.4),
        "reduces_metrics": chance(0.6),
        "setup_barriers": random.randint(0, 2),
        "earlier_steps": random.choice((0, random.randint(1, 5000))),
        "sync_every": random.choice((1, 1, 2, 3)),
        "queue": random.choice((1, 2, 4, 1000, 1000, 1000)),
        "kernel_seconds": random.choice((0.001, 0.01, 0.1)),
        "timeout": random.choice((120, 600, 600, 1800)),
        "dumps": chance(0.4),
        "timing": chance(0.4),
        "progress": random.choice(("nobody", "first", "first", "all")),
        "states_size": chance(0.5),
        "merged": chance(0.4),
        "kills_job": chance(0.5),
    } | fixed
    era = ERAS[settings["version"]]
    settings["dumps"] &= era.has_dumps
    settings["batched_transfers"] &= era.minor >= 6
    settings["kills_job"] &= settings["merged"]
    # Otherwise nothing need show that a silent last rank exists.
    settings["states_size"] = fixed.get("states_size", settings["states_size"] or settings["loss"] == "none")
    return Scenario(**settings)
