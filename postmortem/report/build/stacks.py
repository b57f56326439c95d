"""Fold like stacks into one tree."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from postmortem.decide.decision import Decision
from postmortem.knowledge.whereabouts import name_hold
from postmortem.model.observation import Observation
from postmortem.parse.frames import outline
from postmortem.parse.holds import Hold, inner_frames
from postmortem.report.schema import StackNode
from postmortem.rules.findings import HeldUp
from postmortem.rules.standstill import ranks_of

_DEEPEST = 40
"""Of the user's frames. A deep recursion loses its middle."""


class _Path(NamedTuple):
    frames: tuple[str, ...]
    detail: str
    seen: Observation
    is_odd: bool


def stack_tree(decision: Decision) -> list[StackNode]:
    """Each node before those under it. The odd branch comes first, and then the larger."""
    winners = (candidate.first.finding for candidate in decision.candidates[:1])
    odd = {seen for finding in winners if isinstance(finding, HeldUp) for seen in finding.suspects}
    shown = (seen for seen in decision.attempt.observations if seen.frames or seen.hold)
    paths = [_Path(_frames(seen), name_hold(seen), seen, seen in odd) for seen in shown]
    blamed = set(decision.blame.ranks)
    common = {path[:2] for path in paths if path.seen.rank not in blamed}
    paths = [path._replace(is_odd=path.is_odd or path[:2] not in common) for path in paths]
    return list(_branches(paths, 0, 0))


def _frames(seen: Observation) -> tuple[str, ...]:
    """The user's frames, and then in one piece the libraries' that the last of them called."""
    own = [str(frame) for frame in seen.frames if not frame.is_library]
    own = own if len(own) <= _DEEPEST else [own[0], "…", *own[-_DEEPEST:]]
    inner = outline(seen.frames).partition(" → ")[2] if own and inner_frames(seen.frames) else ""
    return (*own, *filter(None, [inner])) if own else (outline(seen.frames) or "no stack",)


def _branches(paths: Sequence[_Path], start: int, depth: int) -> Iterator[StackNode]:
    """Of paths that agree in their frames before `start`."""
    alike: dict[tuple[object, ...], list[_Path]] = defaultdict(list)
    for path in paths:
        alike[path.frames[start : start + 1] or (None, path.detail, path.is_odd)].append(path)
    for branch in sorted(alike.values(), key=lambda each: (not any(path.is_odd for path in each), -len(each))):
        first, end = branch[0], start
        while end < len(first.frames) and all(path.frames[end : end + 1] == (first.frames[end],) for path in branch):
            end += 1
        is_leaf = len({(path.frames, path.detail, path.is_odd) for path in branch}) == 1
        yield StackNode(
            depth=depth,
            frames=list(first.frames[start:end]),
            ranks=list(ranks_of(path.seen for path in branch)),
            pids=[path.seen.pid for path in branch if path.seen.rank is None and path.seen.pid],
            processes=len(branch),
            detail=first.detail if is_leaf else "",
            odd=is_leaf and first.is_odd,
        )
        yield from _worker(first, depth + 1) if is_leaf else _branches(branch, end, depth + 1)


def _worker(path: _Path, depth: int) -> Iterator[StackNode]:
    if path.seen.hold is Hold.DATALOADER and (worker := path.seen.worker):
        frames = [outline(worker.frames) or "no stack"]
        pids = [worker.pid] if worker.pid else []
        yield StackNode(depth=depth, frames=frames, pids=pids, detail=name_hold(worker), odd=path.is_odd, worker=True)
