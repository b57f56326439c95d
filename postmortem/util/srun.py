"""Steps that run beside those of a SLURM job."""

import os
from collections.abc import Sequence


def overlapping_step(job: str, nodes: Sequence[str], minutes: int) -> list[str]:
    """srun's options for one task on each of these nodes, whatever else runs there."""
    where = [f"--jobid={job}", f"--nodelist={','.join(nodes)}", f"--nodes={len(nodes)}", f"--ntasks={len(nodes)}"]
    how = ["--overlap", "--whole", "--ntasks-per-node=1", "--cpu-bind=none", "--mpi=none", f"--time={minutes}"]
    return [*where, *how, "--job-name=postmortem", "--kill-on-bad-exit=0", "--wait=0"]


def step_environment() -> dict[str, str]:
    """The environment for srun, without the variables through which our own allocation would change the step."""
    inherited = (name for name in os.environ if name == "SLURM_CONF" or not name.startswith(("SLURM", "SRUN_", "PMI")))
    return {name: os.environ[name] for name in inherited}
