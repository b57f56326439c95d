"""Calls and groups, as a cause's sentences and a report name them."""

from collections import defaultdict
from collections.abc import Iterable

from postmortem.model.attempt import Copy
from postmortem.model.checkpoints import Save
from postmortem.model.curve import Curve
from postmortem.model.group import Group
from postmortem.model.wait import Wait
from postmortem.parse.readings import Reading
from postmortem.rules.findings import Aspect, Side
from postmortem.util.ranges import name_ranks


def name_call(wait: Wait) -> str:
    return (wait.op.name if wait.op else "a collective") + ("" if wait.seq is None else f" #{wait.seq}")


def name_group(group: Group) -> str:
    """Empty for the default group, and for one without a name."""
    if group.name is None or group.is_default:
        return ""
    return group.description or f"group {group.name}"


def name_calls(groups: Iterable[Group]) -> str:
    """Such as `ALLREDUCE #808 (mesh_tp)`. Where sources spell one call differently, the watchdog's word stands."""
    groups = list(groups)
    waits = [wait for group in groups for wait in group.waits]
    waits = [wait for wait in waits if not wait.late] or waits
    best = [w for w in waits if w.op and w.source == "watchdog"] or [w for w in waits if w.op] or waits
    labels = list(dict.fromkeys(map(name_call, best))) or ["a collective"]
    titles = set(map(name_group, groups))
    title = (
        "" if "" in titles or not titles else f" ({min(titles)})" if len(titles) == 1 else f" ({len(groups)} groups)"
    )
    return (" or ".join(labels) if len(labels) <= 2 else f"{labels[0]} and other operations") + title


def name_size(size: int | str) -> str:
    return size if isinstance(size, str) else f"{size} element{'s' * (size != 1)}"


def name_side(side: Side, aspect: Aspect) -> str:
    return f"{name_ranks(side.ranks)} called {name_call_of(side, aspect)}"


def name_call_of(side: Side, aspect: Aspect) -> str:
    line = f" on line {side.site.number}" if aspect == "site" and side.site else ""
    number = "" if side.seq is None else f" #{side.seq}"
    size = name_size(side.size) if side.size is not None else None
    detail = {"size": f" with {size}", "dtype": f" with {side.dtype}"}.get(aspect, "")
    return f"{side.op}{line}{number}{detail}"


def name_step(reading: Reading, curve: Curve) -> str:
    """As exactly as its line allows."""
    epoch = None if reading.epoch is None else f"epoch {reading.epoch:g}"
    if reading.step is None:
        return epoch or f"line {reading.at.number}"
    return f"step {reading.step}" + (f" of {epoch}" if epoch and curve.counts_by_epoch else "")


def name_save(save: Save, others: Iterable[Save]) -> str:
    """By its path, and by its step where that alone does not tell it from the others."""
    if save.path is None:
        return (
            f"the checkpoint at line {save.at.number}" if save.step is None else f"the checkpoint of step {save.step}"
        )
    is_shared = any(other.path == save.path and other.step != save.step for other in others)
    return f"{save.path} (step {save.step})" if is_shared and save.step is not None else save.path


def name_copies(copies: Iterable[Copy]) -> str:
    targets: dict[str, set[str]] = defaultdict(set)
    for copy in copies:
        targets[copy.source].add(copy.target)
    return "; ".join(f"{source} to {', '.join(sorted(names))}" for source, names in sorted(targets.items()))
