"""Flight Recorder dumps of PyTorch 2.2 and later, pickled or as JSON."""

import io
import json
import pickle
import re
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePath
from typing import Any, NoReturn, get_args

from postmortem.normalise.decode import one_line
from postmortem.normalise.line import Line, Writer
from postmortem.parse.events import FlightRecorderDump, Operation, State
from postmortem.parse.frames import Frame
from postmortem.read.sources import Dump
from postmortem.util import limits
from postmortem.util.errors import PostmortemError

_RECORDED_BY_HOOK = ("nccl2:", "nccl-lazy:")
"""From PyTorch 2.15 a hook records these backends. Its counters are ids of its own, and no SeqNums."""
_WITH_FRAMES = 32
"""Stacks are most of a dump. Those of pending operations and of this many last ones are kept."""
_STATES: dict[object, State] = {state: state for state in get_args(State)}
_RANK_SUFFIX = re.compile(r"(?<!\d)(\d{1,6})(?:\.[a-z]\w*)*$")


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise PostmortemError("a pickle that names a Python object, which no dump does")


def read_dump(dump: Dump) -> FlightRecorderDump:
    """Raises PostmortemError for a dump that is cut, malformed or unsafe."""
    if not (suffix := _RANK_SUFFIX.search(PurePath(dump.name).name)):
        raise PostmortemError("a Flight Recorder dump whose name does not end in its rank")
    try:
        content = _PlainUnpickler(io.BytesIO(dump.data)).load() if dump.data[:1] == b"\x80" else json.loads(dump.data)
        return _recording(dump.name, int(suffix[1]), {"entries": content} if isinstance(content, list) else content)
    except PostmortemError:
        raise
    except Exception as error:  # the unpickler documents no limit to what damaged input makes it raise
        raise PostmortemError("a Flight Recorder dump that is cut short or damaged") from error


def _recording(name: str, rank: int, content: dict[str, Any]) -> FlightRecorderDump:
    entries = content.get("entries") or []
    if any(entry.get("pg_id") and "process_group" not in entry for entry in entries):
        # Its groups' numbers differ between processes, and 2.2 names the file after the rank in whichever group dumps.
        raise PostmortemError("a Flight Recorder dump of PyTorch 2.2 or 2.3, which cannot tell a job's groups apart")
    gloo = any(entry["profiling_name"].startswith("gloo") for entry in entries[-1:])
    operations = [_operation(entry, is_recent=len(entries) - n <= _WITH_FRAMES) for n, entry in enumerate(entries)]
    configs = (content.get("pg_config") or {}).items()
    groups = {_plain(group or "0"): stated for group, config in configs if (stated := _group(config))[1]}
    # pg_status is keyed by a number that differs between processes; only the entries tie it to a group's name.
    by_id = {entry.get("pg_id", 0): operation.group for entry, operation in zip(entries, operations, strict=True)}
    names = {_plain(number): group for number, group in by_id.items()}
    status = content.get("pg_status") or {}
    completed = {number: int(counters["last_completed_collective"]) for number, counters in status.items()}
    idle = bool(status) and all(int(status[n]["last_enqueued_collective"]) == done for n, done in completed.items())
    counters = {names[number]: done for number, done in completed.items() if number in names}
    by_hook = any(entry["profiling_name"].startswith(_RECORDED_BY_HOOK) for entry in entries[-1:])
    summary = f"Flight Recorder dump of rank {rank}"
    return FlightRecorderDump(
        at=Line(name, None, 0, summary, summary, Writer(rank=rank)),
        gloo=gloo,
        groups=groups,
        local_ids={group: int(number) for number, group in names.items() if number.isdecimal()},
        operations=operations,
        completed=_completed(counters, operations, by_hook=by_hook),
        idle=idle,
    )


def _group(config: dict[str, str] | list[int]) -> tuple[str, tuple[int, ...]]:
    """Its description and its members. PyTorch 2.3 gives only the latter."""
    if isinstance(config, list):
        return "", _members(json.dumps(list(map(int, config))))
    return _plain(config.get("desc", "")).replace("undefined", ""), _members(config["ranks"])


def _completed(counters: dict[str, int], operations: list[Operation], *, by_hook: bool) -> dict[str, int]:
    """A group's counter follows its sends and receives too, which are numbered apart. Then only the entries tell."""
    mixed = dict.fromkeys({operation.group for operation in operations if operation.p2p or by_hook}, -1)
    done = (op for op in operations if op.group in mixed and op.done and not op.p2p) if mixed else ()
    return counters | mixed | {operation.group: operation.seq for operation in done}


def _operation(entry: dict[str, Any], *, is_recent: bool) -> Operation:
    op, is_transfer, gloo = _kind(entry["profiling_name"])
    p2p = is_transfer or bool(entry.get("is_p2p"))
    group = entry["process_group"][0] if "process_group" in entry else entry.get("pg_id", 0)
    seq = entry.get("p2p_seq_id" if p2p else "collective_seq_id", entry.get("seq_id", 0))
    # Gloo never moves an entry's state, but retires it.
    state = "completed" if gloo and entry.get("retired") else _STATES.get(entry.get("state"), "scheduled")
    created = entry.get("time_created_ns") or 1000 * entry.get("time_created_us", 0)
    sizes = _sizes(*map(tuple, entry.get("input_sizes", ())))
    dtypes = _plain(" ".join(entry.get("input_dtypes", ())))
    frames = entry.get("frames") if is_recent or state != "completed" else None
    return Operation(_plain(group), int(seq), op, sizes, dtypes, p2p, state, int(created), frames)


@lru_cache(maxsize=4096)
def _sizes(*shapes: tuple[int, ...]) -> str:
    return str([[int(length) for length in shape[:16]] for shape in shapes[:16]])


@lru_cache(maxsize=4096)
def _kind(profiling_name: str) -> tuple[str, bool, bool]:
    """The operation, whether it is a send or a receive, and whether it is Gloo's."""
    op = _plain(profiling_name.rpartition(":")[2])
    return op, op.startswith(("send", "recv")), profiling_name.startswith("gloo")


@lru_cache(maxsize=4096)
def _plain(value: object) -> str:
    if not isinstance(value, str | int):
        raise TypeError  # a pickle's shared references can make a few bytes print as terabytes
    return one_line(str(value), 200)


@lru_cache(maxsize=4096)
def _members(ranks: str) -> tuple[int, ...]:
    return tuple(rank for rank in map(int, json.loads(ranks)) if 0 <= rank < limits.RANKS)


def frames_of(operation: Operation) -> tuple[Frame, ...]:
    """The stack that issued an operation, outermost first; empty where the dump has none that can be read."""
    try:
        return tuple(Frame(_plain(f["filename"]), int(f["line"]), _plain(f["name"])) for f in operation.frames[::-1])
    except (TypeError, KeyError, ValueError):
        return ()


def quote_entry(dump: FlightRecorderDump, operation: Operation) -> Line:
    """A dump has no lines, so a citation spells out one of its entries."""
    return _quote(dump.at, describe_entry(dump, operation))


def describe_entry(dump: FlightRecorderDump, operation: Operation) -> str:
    tensors = f" on {operation.sizes} {operation.dtypes}".rstrip() if operation.sizes != "[]" else ""
    state = "retired" if dump.gloo and operation.done else operation.state
    return f"{operation.op} #{operation.seq} of group {operation.group}{tensors} is {state}"


def quote_idleness(dump: FlightRecorderDump) -> Line:
    last = "".join(f" after {op.op} #{op.seq} of group {op.group}" for op in dump.operations[-1:])
    return _quote(dump.at, f"nothing is pending{last}")


def _quote(dump: Line, fact: str) -> Line:
    text = f"rank {dump.writer.rank}: {fact}"
    return replace(dump, quote=text, text=text)
