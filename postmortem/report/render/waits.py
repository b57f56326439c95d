"""Who waits for whom, as a tree with the verdict at its root. A rank stands in one box at most."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from postmortem.report.render.boxes import Box, Boxes, Fate
from postmortem.report.schema import Group, Report

ABOUT_WAITING = ("straggler", "collective-mismatch", "collective-hang")
_MOST_UNFOLDED = 2
"""Groups that wait for one box. Beyond it, those that wait in the same call share a box."""
_MOST_ABREAST = 4
"""Boxes side by side, in the whole tree."""
_MOST_LEVELS = 5

Shape = Literal["culprit", "mismatch", "stalled-group", "circle", "no-root"]


@dataclass(frozen=True)
class Arrow:
    to: frozenset[int]
    is_shown: bool
    """Whether the logs put those ranks into the group of the waiters. Otherwise it is inferred."""
    is_later: bool = False
    """Whether they wait for those only in a call that is queued behind the one in their box."""


@dataclass
class Branch:
    box: Box
    arrow: Arrow
    """To ranks of the box above."""
    branches: list["Branch"] = field(default_factory=list)


@dataclass(frozen=True)
class Picture:
    shape: Shape
    root: list[Box]
    branches: list[Branch]
    untraced: list[Box]
    """The waiters from which no arrow leads to the root."""
    left_out: list[Fate]
    """The ranks in no box."""

    @property
    def arrows(self) -> list[Arrow]:
        return [branch.arrow for branch in descend(self.branches)]


@dataclass(frozen=True)
class _Waiters:
    """The ranks whose earliest wait is in one group, or whose group is unknown."""

    ranks: frozenset[int]
    group: Group | None
    shown: frozenset[int] = frozenset()
    """The members that the logs show not to have got to the call."""
    inferred: frozenset[int] = frozenset()

    def arrow_to(self, ranks: frozenset[int]) -> Arrow | None:
        if shown := self.shown & ranks:
            return Arrow(shown, is_shown=True)
        return Arrow(inferred, is_shown=False) if (inferred := self.inferred & ranks) else None


def descend(branches: Iterable[Branch]) -> Iterator[Branch]:
    for branch in branches:
        yield branch
        yield from descend(branch.branches)


def wait_picture(report: Report) -> Picture | None:
    """None if nobody waits, or the waits have nothing to do with the verdict."""
    verdict = report.verdict
    stopped_the_others = verdict.culprit_ranks and verdict.category != "numerics"  # a rank with a NaN trains on
    if not (stopped_the_others or verdict.category in ABOUT_WAITING):
        return None
    boxes, everyone = Boxes(report), list(_all_waiters(report))
    shape, root = _root(report, everyone, boxes)
    at_root = frozenset().union(*(box.ranks for box in root))
    others = [replace(each, ranks=rest) for each in everyone if (rest := each.ranks - at_root)]
    if not (others or report.sides or (root and everyone)):
        return None
    branches, untraced = _grow(at_root, others, boxes)
    later, untraced = _in_a_later_call(report, untraced, boxes, is_bare=not branches)
    branches += later
    _close_circle(branches, [each for each in everyone if each.ranks & at_root], at_root, boxes)
    loose = [_box(fold, boxes) for fold in _folded(untraced, boxes, _MOST_ABREAST)]
    drawn = at_root.union(*(box.ranks for box in loose), *(branch.box.ranks for branch in descend(branches)))
    return Picture(shape, root, branches, loose, boxes.fates_of(boxes.row_of.keys() - drawn))


def _all_waiters(report: Report) -> Iterator[_Waiters]:
    culprits = frozenset(report.verdict.culprit_ranks)
    grouped: set[int] = set()
    for group in report.groups:
        if first := frozenset(group.waiting).difference(group.queued):
            grouped |= first
            yield _in_group(first, group, culprits, is_sure=report.verdict.confidence == "high")
    # Stacks and broken connections name no group. If nothing else does, there is only the verdict to go by.
    awaited = frozenset() if report.groups else culprits
    for row in report.ranks:
        is_victim = row.state == "waiting" or (row.state == "lost-peer" and awaited)
        if is_victim and (ranks := frozenset(row.ranks) - grouped):
            yield _Waiters(ranks, None, inferred=awaited)


def _in_group(first: frozenset[int], group: Group, culprits: frozenset[int], *, is_sure: bool) -> _Waiters:
    """`first` are its waiters that no earlier call holds up. No arrow to a culprit is surer than the verdict."""
    behind = frozenset((*group.absent, *group.queued))
    inferred = frozenset(group.likely_absent)
    if (behind | inferred).isdisjoint(group.suspected):
        inferred = inferred.union(group.suspected)
    if group.state == "missed":
        behind |= culprits & first  # they came late, or their GPUs never got through it
        if culprits.isdisjoint(behind | inferred) and not group.members_stated:
            inferred |= culprits
    # A collective needs every member, but a transfer only its other end.
    needs_all = not group.transfers or (group.members_stated and len(group.members) == 2)
    # A rank that is queued has issued this call too, and which of its calls came first is only inferred.
    shown = behind - (set(group.queued) - culprits) if group.members and needs_all else frozenset()
    return _Waiters(first, group, shown if is_sure else shown - culprits, behind | inferred)


def _root(report: Report, everyone: list[_Waiters], boxes: Boxes) -> tuple[Shape, list[Box]]:
    if report.sides:
        return "mismatch", boxes.of_sides()
    if report.verdict.culprit_ranks:
        return "culprit", boxes.of_culprits(report.verdict.culprit_ranks)
    if stalled := [each for each in everyone if each.group and each.group.state == "all-entered"]:
        return "stalled-group", [replace(_box(stalled, boxes), kind="stalled")]
    if circle := [each for each in everyone if each.group and each.group.state == "deadlocked"]:
        return "circle", [_box(circle[:1], boxes)]
    return "no-root", []


def _grow(root: frozenset[int], waiters: list[_Waiters], boxes: Boxes) -> tuple[list[Branch], list[_Waiters]]:
    """Level by level, so that each box hangs as near to the root as it can. Returns also those that hang nowhere."""
    trunk: list[Branch] = []
    level, spare = [(root, trunk)], _MOST_ABREAST - 1
    for _ in range(_MOST_LEVELS):
        below: list[Branch] = []
        for ranks, branches in level:
            branches += _branches_under(ranks, waiters, boxes, room=1 + spare)
            spare -= len(branches[1:])
            waiters = [each for each in waiters if not each.arrow_to(ranks)]
            below += branches
        level = [(branch.box.ranks, branch.branches) for branch in below]
    return trunk, waiters


def _branches_under(ranks: frozenset[int], waiters: list[_Waiters], boxes: Boxes, room: int) -> list[Branch]:
    arrows = {each.ranks: arrow for each in waiters if (arrow := each.arrow_to(ranks))}
    hanging = [each for each in waiters if each.ranks in arrows]
    folds = _folded(hanging, boxes, room, lambda each: arrows[each.ranks].is_shown)
    return [Branch(_box(fold, boxes), _joined([arrows[each.ranks] for each in fold])) for fold in folds]


def _joined(arrows: list[Arrow]) -> Arrow:
    return Arrow(frozenset().union(*(arrow.to for arrow in arrows)), all(arrow.is_shown for arrow in arrows))


def _folded(
    waiters: list[_Waiters], boxes: Boxes, room: int, apart: Callable[[_Waiters], Hashable] = lambda each: None
) -> list[list[_Waiters]]:
    """Those that share a box. Two that differ in `apart` do so only if there is no `room` for both."""
    if len(waiters) <= min(room, _MOST_UNFOLDED):
        return [[each] for each in waiters]
    alike: dict[Hashable, list[_Waiters]] = defaultdict(list)
    for each in waiters:
        alike[apart(each), each.group and each.group.description, boxes.fates_of(each.ranks)[0].text].append(each)
    folds = list(alike.values())
    rest = [each for fold in folds[room - 1 :] for each in fold]
    return [*folds[: room - 1], *([rest] if rest else [])]


def _in_a_later_call(
    report: Report, untraced: list[_Waiters], boxes: Boxes, *, is_bare: bool
) -> tuple[list[Branch], list[_Waiters]]:
    """Those that the verdict names as waiters hang under it, even if their earliest call leads nowhere.

    If the root `is_bare`, so do all that are queued in a group that lacks a culprit.
    """
    culprits = frozenset(report.verdict.culprit_ranks)
    missed = (each for each in report.groups if each.state == "missed" or (is_bare and culprits & set(each.absent)))
    queued = {rank for group in missed for rank in group.queued}
    if not (culprits and (named := [each for each in untraced if each.ranks & queued])):
        return [], untraced
    box = boxes.of_waiters(_ranks_of(named) & queued, [each.group for each in named])
    rest = [replace(each, ranks=ranks) for each in untraced if (ranks := each.ranks - queued)]
    return [Branch(box, Arrow(culprits, is_shown=False, is_later=True))], rest


def _close_circle(branches: list[Branch], own: list[_Waiters], root: frozenset[int], boxes: Boxes) -> None:
    """In a deadlock the root waits too, in its `own` groups. It is named again under the box that it waits for."""
    for each in own:
        if each.group and each.group.state == "deadlocked":
            closing = ((branch, arrow) for branch in descend(branches) if (arrow := each.arrow_to(branch.box.ranks)))
            if found := next(closing, None):
                again = boxes.of_waiters(each.ranks & root, [each.group])
                found[0].branches.append(Branch(replace(again, kind="again"), found[1]))
                return


def _box(fold: list[_Waiters], boxes: Boxes) -> Box:
    return boxes.of_waiters(_ranks_of(fold), [each.group for each in fold])


def _ranks_of(waiters: list[_Waiters]) -> frozenset[int]:
    return frozenset().union(*(each.ranks for each in waiters))
