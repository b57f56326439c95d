"""Flight Recorder's dump of one rank."""

import pickle
from datetime import timezone

from tests.mesh.execution import last

_C10D = "/opt/venv/lib/python3.11/site-packages/torch/distributed/distributed_c10d.py"
_SITES = ("barrier", "gather_weights", "forward", "backward", "average_gradients", "log_metrics", "share_state")
_NAMES = {
    "ALLREDUCE": ("all_reduce", "all_reduce"),
    "BROADCAST": ("broadcast", "broadcast"),
    "_ALLGATHER_BASE": ("all_gather_into_tensor", "_all_gather_base"),
    "_REDUCE_SCATTER_BASE": ("reduce_scatter_tensor", "_reduce_scatter_base"),
    "SEND": ("isend", "send {}->{}"),
    "RECV": ("irecv", "recv {}<-{}"),
}
"""Python's function, and the recorder's name."""


def stack(call):
    """The frames that made a call, the innermost first."""
    if call.site == "barrier":
        frames = [("barrier", _C10D, 4811)]
    else:
        frames = [(_NAMES[call.op][0], _C10D, 2806), (call.site, "/app/train.py", 20 + 11 * _SITES.index(call.site))]
    frames += [("main", "/app/train.py", 120 + _SITES.index(call.site)), ("<module>", "/app/train.py", 140)]
    return [{"name": name, "filename": path, "line": line} for name, path, line in frames]


def counter(scenario, calls, group, moment):
    call = last(calls, group, moment) if moment != "started" or scenario.timing else None
    return scenario.era.seq(call) if call else -1


def dump(scenario, rank, calls, clock):
    issued = [call for call in calls if call.issued is not None]
    groups = sorted({call.group for call in issued}, key=lambda group: group.local_id)
    in_ring = [call for call in issued if call.step or not scenario.earlier_steps]
    entries = [entry for call in in_ring for entry in _entries(scenario, rank, call, clock)]
    moments = {"enqueued": "issued", "started": "started", "completed": "completed"}
    content = {
        "version": {6: "2.4", 8: "2.9"}.get(scenario.era.minor, "2.10"),
        "pg_config": {
            group.name: {"name": group.name, "desc": group.description or "undefined", "ranks": str([*group.members])}
            for group in groups
        },
        "pg_status": {
            str(group.local_id): {
                f"last_{word}_collective": counter(scenario, calls, group, moment) for word, moment in moments.items()
            }
            for group in groups
        },
        "entries": [entry | {"record_id": number} for number, entry in enumerate(entries, scenario.earlier_steps)],
    }
    return pickle.dumps(content, protocol=2)


def _entries(scenario, rank, call, clock):
    def nanoseconds(seconds):
        return None if seconds is None else int(clock.at(seconds).replace(tzinfo=timezone.utc).timestamp() * 1e9)

    ends = [call.group.members.index(end) for end in (rank, call.peer) if end is not None]
    started = call.started if scenario.timing else None
    entry = {
        "frames": stack(call),
        "pg_id": call.group.local_id,
        "process_group": (call.group.name, call.group.description or "undefined"),
        "collective_seq_id": call.collectives,
        "p2p_seq_id": call.transfers,
        "op_id": call.collectives + call.transfers,
        "profiling_name": "nccl:"
        + ("all_reduce_barrier" if call.site == "barrier" else _NAMES[call.op][1].format(*ends)),
        "time_created_ns": nanoseconds(call.issued),
        "input_sizes": [[call.numel_in]],
        "input_dtypes": ["Float"],
        "output_sizes": [[call.numel_out]],
        "output_dtypes": ["Float"],
        "state": "completed" if call.completed else "started" if started else "scheduled",
        "time_discovered_started_ns": nanoseconds(started),
        "time_discovered_completed_ns": nanoseconds(call.completed),
        "retired": call.completed is not None,
        "timeout_ms": 1000 * scenario.timeout,
        "is_p2p": call.peer is not None,
    }
    if call.peer is None or not scenario.batched_transfers:
        return [entry]
    # Of a batch's entries only the last, which stands for all, ever changes its state.
    untouched = {"state": "scheduled", "time_discovered_started_ns": None, "time_discovered_completed_ns": None}
    tensors = dict.fromkeys(("input_sizes", "input_dtypes", "output_sizes", "output_dtypes"), ())
    return [
        entry | untouched | {"retired": False},
        entry | tensors | {"profiling_name": "nccl:coalesced", "is_p2p": False},
    ]
