"""Synthetic logs of hung NCCL jobs on random meshes, each with its truth. No line here comes from a real run.

    job = example(7)                                   # or example(7, version="2.6", fault="sleep", loss="none")
    report = postmortem.analyze(job.write(folder))     # folder/logs, beside folder/case.json
    claims.wrong(job, report)

`scenario` draws the settings, `layout` the groups and hosts, and `program` each rank's calls. `execution` runs them
until nothing moves. `watchdog`, `torchrun` and `dumps` print what PyTorch would, in the wording of `eras`.
"""

from tests.mesh import claims
from tests.mesh.examples import Example, example

__all__ = ["Example", "claims", "example"]
