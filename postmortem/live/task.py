"""What srun starts on each node: gather, and print the files. So the nodes need share no folder.

python -m postmortem.live.task JOB RAS_HOSTS TOKEN
"""

import base64
import os
import sys
import time
import zlib
from collections.abc import Iterator

from postmortem.live.armed import token_of
from postmortem.live.deadlines import Unavailable
from postmortem.live.node import Files, gather, ranks_among
from postmortem.live.proc import Process, Tree
from postmortem.parse.events import Gap
from postmortem.parse.snapshots import NodeSnapshot
from postmortem.util.hostlists import this_host

_CHUNK = 600
"""srun may mix the output of its tasks within any line longer than 1 kB."""
END = "."
"""Stands in place of a file's name in a node's last line."""


def _processes_of(job: str, token: str, tree: Tree) -> list[Process]:
    """The job's Python processes on this node. The node's name is checked, since several nodes can be one machine."""
    own = Process(os.getpid())
    marks = {"SLURM_JOB_ID": job, "SLURMD_NODENAME": own.environment.get("SLURMD_NODENAME")}
    users = (each for each in tree.all if each.owner == os.getuid() and each.is_python and each != own)
    found = [each for each in users if all(each.environment.get(name) == value for name, value in marks.items())]
    return [each for each in found if token_of(each) == token] or found


def _gather(job: str, ras_hosts: str, token: str) -> Files:
    try:
        if not (jobs := ranks_among(lambda tree: _processes_of(job, token, tree))):
            raise Unavailable("no Python of the job runs there")
        return gather(jobs, this_host(), asks_ras=this_host() in ras_hosts.split(","))
    except Exception as error:  # a failed step would count as the job's own failure
        reason = error.reason if isinstance(error, Unavailable) else repr(error)
        node = NodeSnapshot(host=this_host(), job=job, taken=time.time(), gaps=[Gap("The ranks", reason)])
        return {f"snapshot-{this_host()}.json": node.model_dump_json().encode()}


def _lines(files: Files) -> Iterator[str]:
    for name, data in files.items():
        text = base64.b64encode(zlib.compress(data)).decode()
        yield from (f"{this_host()} {name} {text[start : start + _CHUNK]}\n" for start in range(0, len(text), _CHUNK))
    yield f"{this_host()} {END} \n"


if __name__ == "__main__":
    sys.stdout.writelines(_lines(_gather(*sys.argv[1:])))
