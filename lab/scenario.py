"""What one job is: its layout, its hosts, its faults, and how it logs. The ranks read this module too."""

import json
import math
from dataclasses import asdict, dataclass, field
from itertools import accumulate, pairwise


@dataclass(frozen=True)
class Scenario:
    name: str
    torch: str
    layout: str
    """A key of `lab.job.train.LAYOUTS`."""
    mesh: dict[str, int]
    """The size of each axis, outermost first: neighbouring ranks differ in the last."""
    faults: dict[str, list[int]] = field(default_factory=dict)
    """The global ranks that each fault strikes, all in the same step."""
    step: int = 4
    hosts: list[int] = field(default_factory=list)
    """How many ranks each host has. By default there is one host."""
    timeout: int = 30

    layers: int = 3
    """Collectives in the innermost group in each step. With 1, all groups have the same SeqNum."""
    kernels: int = 0
    """Further launches in each layer. More than 1,000 behind a stuck collective block the host."""
    device_mesh: bool = False
    """Make the groups of the `manual` layout with init_device_mesh, not with new_group."""
    eager: bool = False
    """Pass device_id to init_process_group, and batch the pipeline's transfers."""
    long_group_timeout: bool = False
    """Leave every group but the default one at PyTorch's ten minutes, as init_device_mesh does."""

    progress: str = "first"
    """Who prints steps: all, first or none."""
    checkpoint_every: int = 0
    dumps: bool = False
    """Turn Flight Recorder on, and keep its dumps."""
    merged: bool = False
    """One log file for all hosts."""
    sockets: bool = False
    """Let ranks notice a dead neighbour on another host."""
    patient: bool = False
    """Let the other hosts run on after one has failed. By default they are ended, as by `srun --kill-on-bad-exit`."""
    default_pause: bool = False
    """Keep PyTorch's pause between timeout and abort, which is a minute in new versions."""
    env: dict[str, str] = field(default_factory=dict)

    category: list[str] = field(default_factory=list)
    """The right categories, where the logs allow others than the fault's own."""
    suspects: list[int] = field(default_factory=list)
    """Where no reader could single out the planted ranks: those that may be blamed."""
    note: str = ""
    """What in the logs justifies `category` and `suspects`."""

    def __post_init__(self) -> None:
        if self.hosts and sum(self.hosts) != self.world_size:
            raise ValueError(f"{self.name}: the hosts have {sum(self.hosts)} ranks, the mesh has {self.world_size}")
        if not set(self.planted) <= set(range(self.world_size)):
            raise ValueError(f"{self.name}: a fault strikes a rank that the mesh does not have")
        if (self.category or self.suspects) and not self.note:
            raise ValueError(f"{self.name}: a label that differs from what was planted needs a note")

    @property
    def world_size(self) -> int:
        return math.prod(self.mesh.values())

    @property
    def planted(self) -> list[int]:
        return sorted({rank for ranks in self.faults.values() for rank in ranks})

    @property
    def placement(self) -> dict[str, list[int]]:
        """Each host's global ranks."""
        bounds = pairwise(accumulate(self.hosts or [self.world_size], initial=0))
        return {f"gpu{number:02}": list(range(*bound)) for number, bound in enumerate(bounds, 1)}

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "Scenario":
        return cls(**json.loads(text))
