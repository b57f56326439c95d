"""An Xid or an OOM kill that fits the job."""

from collections.abc import Iterator
from typing import Any

from postmortem.model.attempt import Attempt
from postmortem.rules.doubts import Reason, doubts_if
from postmortem.rules.findings import GpuFault, MemoryKill


def kernel_faults(attempt: Attempt) -> Iterator[GpuFault | MemoryKill]:
    for fault in attempt.kernel_faults:
        common: dict[str, Any] = {
            "evidence": (fault.at,),
            "ranks": () if fault.rank is None else (fault.rank,),
            "hosts": (fault.host,) if fault.host else (),
            "doubts": doubts_if({Reason.UNDATED: not fault.dated, Reason.UNTIED: not fault.tied}),
        }
        if fault.xid is None:
            yield MemoryKill(name=fault.process_name, **common)
        else:
            yield GpuFault(code=fault.xid, bus_id=fault.bus_id or "", **common)
