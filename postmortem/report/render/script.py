"""Write a replay as a program that needs only torch."""

import textwrap
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from postmortem.parse.functions import Dtype, Function
from postmortem.report.schema import Fault, Replay, ReplayCall, ReplayGroup
from postmortem.util.ranges import name_ranks

TIMEOUT = 10
"""Seconds, unless the script is given others."""
_WIDTH = 100
_FAULTS = {
    Fault.STAYS_AWAY: "{odd} stay{s} away, and hold{s} up {others}",
    Fault.LEAVES: "{odd} leave{s} early, and so hold{s} up {others}",
    Fault.OTHER_CALL: "{odd} enter{s} another collective than {its} peers",
    Fault.OTHER_TENSOR: "{odd} give{s} a collective another tensor than {its} peers",
    Fault.OTHER_ORDER: "{odd} and {its} peers wait for one another in different groups",
    Fault.ONE_WAY: "every rank waits in a {op}, so none gets to the other end of one",
}
_ON_GLOO = {
    Function.ALL_GATHER_INTO_TENSOR: Function.ALL_GATHER,
    Function.REDUCE_SCATTER: Function.ALL_REDUCE,
    Function.REDUCE_SCATTER_TENSOR: Function.ALL_REDUCE,
}
"""What the script calls instead, since Gloo lacks these in some releases."""


def to_script(replay: Replay, world_size: int | None) -> str:
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    template = environment.from_string(Path(__file__).with_name("replay.py.jinja").read_text())
    names = _group_names(replay)
    notes = [*_cuts(replay, world_size), *_assumptions(replay), *_backend_notes(replay)]
    return template.render(
        title=textwrap.fill(f"A hang in torch.distributed: {what_hangs(replay)}.", _WIDTH),
        notes=[textwrap.fill(note, _WIDTH, initial_indent="- ", subsequent_indent="  ") for note in notes],
        ranks=replay.ranks,
        groups=[(name, group, _about_group(group)) for name, group in zip(names, replay.groups, strict=True)],
        written=lambda call: _written(call, names),
        about=_about_call,
        ops={call.op.value for call in _calls(replay)},
        floats_on_gloo=_floats_on_gloo(replay),
        fault=replay.fault.value,
        timeout=TIMEOUT,
    )


def what_hangs(replay: Replay, *, in_the_job: bool = False) -> str:
    """By the script's ranks, or by those that they stand for."""
    ranks = {rank.stands_for if in_the_job else place: rank for place, rank in enumerate(replay.ranks)}
    odd = {number for number, rank in ranks.items() if rank.fixed is not None}
    s, its = ("s", "its") if len(odd) == 1 else ("", "their")
    names = {"odd": name_ranks(odd), "others": name_ranks(ranks.keys() - odd), "op": _calls(replay)[0].op.value}
    return _FAULTS[replay.fault].format(s=s, its=its, **names)


def needs_nccl(replay: Replay) -> bool:
    """Gloo does not hang when one of its collectives gets different tensors: it aborts, or goes on."""
    stuck = [rank.calls[0] for rank in replay.ranks if rank.calls]
    tensors = {(call.group, _ON_GLOO.get(call.op, call.op), call.numel, call.dtype) for call in stuck}
    is_mismatch = replay.fault in (Fault.OTHER_CALL, Fault.OTHER_TENSOR)
    return is_mismatch and len({each[:2] for each in tensors}) < len(tensors)


def _calls(replay: Replay) -> list[ReplayCall]:
    return [call for rank in replay.ranks for call in rank.calls]


def _floats_on_gloo(replay: Replay) -> bool:
    """In some releases it cannot reduce these types."""
    return any(call.dtype in (Dtype.BFLOAT16, Dtype.BOOL) for call in _calls(replay))


def _group_names(replay: Replay) -> list[str]:
    """Subgroups get the numbers that torch will give them. A script with one group needs none."""
    if len(replay.groups) == 1 and len(replay.groups[0].members) == len(replay.ranks):
        return ["world"]
    numbers = count(1)
    return ["world" if group.is_default else f"group {next(numbers)}" for group in replay.groups]


def _about_group(group: ReplayGroup) -> str:
    name = "a group of the job" if group.number is None else f"the job's group {group.number}"
    size = f", of {group.size} ranks" if group.size else ""
    assumed = f"; {name_ranks(group.assumed)} assumed" if group.assumed else ""
    return ("the job's default group" if group.is_default else name) + size + assumed


def _written(call: ReplayCall, names: list[str]) -> str:
    dtype = f", torch.{call.dtype.value}" if call.dtype else ""
    peer = "" if call.peer is None else f", peer={call.peer}"
    return f'Call("{call.op.value}", "{names[call.group]}", {call.numel}{dtype}{peer})'


def _about_call(call: ReplayCall) -> str:
    facts = ["assumed"] if not call.logged else [] if call.seq is None else [f"SeqNum {call.seq}"]
    facts += [f"{call.logged_numel} elements in the job"] if call.logged_numel not in (None, call.numel) else []
    return f"  # {', '.join(facts)}" if facts else ""


def _cuts(replay: Replay, world_size: int | None) -> Iterator[str]:
    kept = [rank.stands_for for rank in replay.ranks]
    if len(kept) != world_size:
        job = f"The job had {world_size} ranks" if world_size else "The logs do not state the job's size"
        here = f"Ranks 0-{len(kept) - 1} here stand for its ranks {', '.join(map(str, kept))}"
        yield f"{job}. {here}. Groups are cut down to these, and the calls of all others are left out."
    if replay.partial:
        yield "The first call that was missed is left out, since the logs say too little of it. These are later ones."
    yield "Of a rank's pending calls, at most the oldest in each group is here. Tensors are flat zeros."
    if any(call.logged_numel not in (None, call.numel) for call in _calls(replay)):
        yield "Large tensors are cut down. The job's sizes stand beside the calls."
    ops = {call.op for call in _calls(replay)}
    if ops & {Function.ALL_TO_ALL_SINGLE, Function.REDUCE_SCATTER, Function.REDUCE_SCATTER_TENSOR}:
        yield "Where an input is split among a group, all members take one size, rounded so that it splits evenly."


def _assumptions(replay: Replay) -> Iterator[str]:
    calls = _calls(replay)
    sized = [call for call in calls if call.op is not Function.BARRIER]
    odd = name_ranks(place for place, rank in enumerate(replay.ranks) if rank.fixed is not None)
    notes = {
        "The logs do not list every group's members. Those marked as assumed follow from the diagnosis.": any(
            group.assumed for group in replay.groups
        ),
        "The logs name no group. Ranks that wait at one SeqNum are taken to share one.": all(
            group.number is None and not group.is_default and not group.size for group in replay.groups
        ),
        "Only dumps state the order of a rank's calls. Without them it is inferred from the timeouts.": any(
            call.logged and not call.dtype for rank in replay.ranks for call in rank.calls[1:]
        ),
        "A call marked as assumed is in the logs only for the rank's peers.": not all(call.logged for call in calls),
        "The logs do not name the root or the peer of every call. It is taken to be a rank that does not come.": any(
            call.peer_assumed for call in calls
        ),
        "Where the logs give no size, a small one is used.": not all(call.logged_numel for call in sized),
        "Where the logs give no dtype, it is float32.": not all(call.dtype for call in sized),
        f"The logs do not show which side is wrong. For --fixed, {odd} is taken to be.": not replay.blamed,
    }
    return (note for note, holds in notes.items() if holds)


def _backend_notes(replay: Replay) -> Iterator[str]:
    for op in sorted({call.op for call in _calls(replay)} & _ON_GLOO.keys(), key=str):
        yield f"On Gloo, {_ON_GLOO[op].value} stands in for {op.value}."
    if _floats_on_gloo(replay):
        yield "On Gloo, all tensors are float32."
    if needs_nccl(replay):
        yield "The hang needs NCCL. With these calls Gloo aborts, or goes on with wrong data."
    if replay.fault is Fault.LEAVES:
        yield "On Gloo a rank that has left stays alive, since its exit would be an error there and no hang."
