"""Hold the picture of waits against its report. Each function yields a sentence for each claim that is wrong."""

from collections import Counter

from postmortem.report.render.waits import descend

MOST_BOXES = 24


def boxes_of(picture):
    hanging = [branch.box for branch in descend(picture.branches) if branch.box.kind != "again"]
    return [*picture.root, *hanging, *picture.untraced]


def ranks_in(boxes):
    return {rank for box in boxes for rank in box.ranks}


def culprits_are_the_root(report, picture):
    blamed = ranks_in(box for box in boxes_of(picture) if box.kind == "culprit")
    if blamed != set(report.verdict.culprit_ranks) or not blamed <= ranks_in(picture.root):
        yield f"draws {sorted(blamed)} as culprits, and {sorted(ranks_in(picture.root))} at the root"


def each_rank_stands_once(report, picture):
    places = Counter(rank for each in (*boxes_of(picture), *picture.left_out) for rank in each.ranks)
    yield from (f"has rank {r} {places[r]} times" for row in report.ranks for r in row.ranks if places[r] != 1)
    waiting = {rank for row in report.ranks if row.state == "waiting" for rank in row.ranks}
    yield from (f"leaves out rank {rank}, which waits" for rank in waiting & ranks_in(picture.left_out))
    if len(boxes_of(picture)) > MOST_BOXES:
        yield f"has {len(boxes_of(picture))} boxes"


def fates_are_their_own(report, picture):
    own = {
        rank: {row.detail, row.detail.replace(f" ({row.group})", "")} for row in report.ranks for rank in row.ranks
    } | {rank: {f"called {side.call}"} for side in report.sides for rank in side.ranks}
    for fate in (fate for box in boxes_of(picture) for fate in box.fates):
        yield from (f"says of rank {rank}: {fate.text}" for rank in fate.ranks if fate.text not in own[rank])


def arrows_point_at_the_box_above(report, picture):
    families = [(ranks_in(picture.root), picture.branches)]
    families += [(branch.box.ranks, branch.branches) for branch in descend(picture.branches)]
    for above, branches in families:
        yield from (f"points past {sorted(above)}" for each in branches if not set() < each.arrow.to <= above)


def missed_call_hangs_under_the_culprit(report, picture):
    culprits = set(report.verdict.culprit_ranks)
    direct = ranks_in(branch.box for branch in picture.branches) | culprits
    for group in report.groups:
        names_one = culprits & {*group.absent, *group.suspected}
        if group.state == "missed" and names_one and (astray := set(group.waiting) - set(group.queued) - direct):
            yield f"does not hang {sorted(astray)} under the culprit"


def wrong(report, picture):
    checks = (
        culprits_are_the_root,
        each_rank_stands_once,
        fates_are_their_own,
        arrows_point_at_the_box_above,
        missed_call_hangs_under_the_culprit,
    )
    return [claim for check in checks for claim in check(report, picture)] if picture else []


def is_true(branch, example):
    """Whether each rank at the arrow's head is needed for a call of a rank in its box, and keeps that from ending."""
    groups = {call.group for rank in branch.box.ranks for call in example.waits[rank]}

    def holds_up(rank, group):
        if rank not in group.members:
            return False
        return rank in example.guilty or group not in [call.group for call in example.waits[rank][:1]]

    return all(any(holds_up(rank, group) for group in groups) for rank in branch.arrow.to)
