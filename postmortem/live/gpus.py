"""The state of this node's GPUs, by nvidia-smi."""

import csv
from contextlib import suppress
from typing import NamedTuple

from postmortem.live.deadlines import Unavailable, output_of
from postmortem.parse.events import Gpu

_EACH = 6
SECONDS = 2 * _EACH + 1
_FIELDS = (
    "index", "uuid", "pci.bus_id", "utilization.gpu", "memory.used", "power.draw", "power.limit", "temperature.gpu",
    "ecc.errors.uncorrected.volatile.total",
)  # fmt: skip
"""Only those that every driver knows: one unknown name fails the whole query."""


class Gpus(NamedTuple):
    rows: list[dict[str, str]]
    by_pid: dict[int, Gpu]
    """The GPU of each process that uses exactly one."""


def read_gpus() -> Gpus:
    rows = _query("gpu", _FIELDS)
    used: dict[int, list[Gpu]] = {}
    with suppress(Unavailable):
        by_uuid = {row["uuid"]: _gpu(row) for row in rows}
        for app in _query("compute-apps", ("pid", "gpu_uuid")):
            if app["pid"].isdecimal() and app["gpu_uuid"] in by_uuid:
                used.setdefault(int(app["pid"]), []).append(by_uuid[app["gpu_uuid"]])
    return Gpus(rows, {pid: gpus[0] for pid, gpus in used.items() if len(gpus) == 1})


def _query(subject: str, fields: tuple[str, ...]) -> list[dict[str, str]]:
    text = output_of(["nvidia-smi", "--format=csv,noheader,nounits", f"--query-{subject}={','.join(fields)}"], _EACH)
    rows = csv.reader(text.splitlines(), skipinitialspace=True)
    return [dict(zip(fields, row, strict=True)) for row in rows if len(row) == len(fields)]


def _gpu(row: dict[str, str]) -> Gpu:
    utilization = row["utilization.gpu"]
    return Gpu(int(row["index"]), row["pci.bus_id"], int(utilization) if utilization.isdecimal() else None)
