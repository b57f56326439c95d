"""Sentences on what stacks, a snapshot and NCCL's RAS show of a job that still ran."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from postmortem.knowledge.names import name_calls
from postmortem.knowledge.whereabouts import name_crowd, name_launchers, name_processes, name_standing
from postmortem.model.attempt import Attempt
from postmortem.model.live import Gap
from postmortem.model.observation import Observation
from postmortem.parse.holds import Hold
from postmortem.report import schema
from postmortem.rules.findings import HeldUp, SilentNode, StandingStill, UnequalLaunches, Unresponsive
from postmortem.rules.standstill import crowds
from postmortem.rules.waitgraph import waiters_of
from postmortem.util.ranges import name_duration, name_ranks

_MOST_CROWDS = 3
_IDLE_GPU, _BUSY_GPU = 5, 90
"""Per cent. A GPU that waits in a collective is fully in use."""


def explain_held_up(finding: HeldUp, attempt: Attempt) -> Iterator[str]:
    first, who = finding.suspects[0], name_processes(finding.suspects)
    if len(crowds(finding.suspects)) > 1:
        yield from _places(finding.suspects)
    yield from what_holds(first)
    if finding.missed and (waiters := waiters_of(finding.missed) - set(finding.ranks)):
        verb = "waits" if len(waiters) == 1 else "wait"
        yield f"{name_ranks(waiters).capitalize()} {verb} in {name_calls(finding.missed)} for {who}."
    if len(crowds(finding.waiters)) > 1:
        yield from _places(finding.waiters)
    yield from _how_it_waits(finding.waiters)
    used = [seen.gpu_utilization for seen in finding.waiters if seen.gpu_utilization is not None]
    if first.gpu_utilization is not None and first.gpu_utilization <= _IDLE_GPU and used and min(used) >= _BUSY_GPU:
        yield f"The GPU of {name_processes([first])} is idle, and those of the waiting ranks are in full use."
    yield from _how_long(first, attempt)


def explain_standing_still(finding: StandingStill, attempt: Attempt) -> Iterator[str]:
    largest, *others = crowds(finding.standing)
    if len(others) > 1:
        yield from _places(finding.standing)
    yield from what_holds(largest[0])
    yield from _how_it_waits(finding.standing)
    yield from _how_long(largest[0], attempt, everyone=True)


def explain_silent_node(finding: SilentNode, attempt: Attempt) -> Iterator[str]:
    if finding.unseen:
        yield f"No node that answered has {name_ranks(finding.unseen)}."
    yield from _places(finding.waiters)


def explain_unresponsive(finding: Unresponsive, attempt: Attempt) -> Iterator[str]:
    for peer in finding.peers[:_MOST_CROWDS]:
        if peer.pid and peer.rank is not None:
            yield f"Rank {peer.rank} is process {peer.pid} on {peer.address}."
    yield "RAS answers from a thread of its own, so such a process is dead, stopped or cut off, and not merely busy."


def explain_launches(finding: UnequalLaunches, attempt: Attempt) -> Iterator[str]:
    dispute = finding.dispute
    for side in (dispute.ahead, *dispute.behind[: _MOST_CROWDS - 1]):
        yield f"{name_launchers(side).capitalize()} launched {dispute.op} {side.number} time{'s' * (side.number != 1)}."
    if finding.ahead:
        yield "Those that are ahead made a call that the rest did not, or else the rest are all held up."
    if attempt.live.ras.reports > 1:
        yield f"The counts are the same in the last {attempt.live.ras.reports} reports."


def what_holds(seen: Observation) -> Iterator[str]:
    """Beyond the few words of the summary."""
    if seen.hold is Hold.DATALOADER and (worker := seen.worker):
        pid = f" (pid {worker.pid})" if worker.pid else ""
        yield f"A worker of that DataLoader{pid} {name_standing([worker]) or 'shows no stack'}."
    elif seen.hold is Hold.DATALOADER and seen.workers:
        yield "Its DataLoader's workers all wait for work, so a batch was lost on its way from them."
    elif seen.hold is Hold.UNINTERRUPTIBLE and seen.usage and seen.usage.wchan:
        file = f", on {seen.usage.file}" if seen.usage.file else ""
        yield f"The kernel holds it in {seen.usage.wchan}{file}. No signal reaches it there."
    elif seen.hold is Hold.GIL:
        yield "While it holds the GIL, no other Python code of that process can run."


def _places(observations: Sequence[Observation]) -> Iterator[str]:
    for crowd in crowds(observations)[:_MOST_CROWDS]:
        words = name_crowd(crowd)
        yield f"{words[0].upper()}{words[1:]}."


def _how_it_waits(observations: Sequence[Observation]) -> Iterator[str]:
    if any(seen.hold is Hold.GPU for seen in observations):
        yield "Under NCCL a rank waits for its peers where it next needs its GPU, which can be well after the call."


def _how_long(seen: Observation, attempt: Attempt, *, everyone: bool = False) -> Iterator[str]:
    if seen.moved is not None and seen.hold is not Hold.GONE:
        span = f"{seen.samples} samples" + (f" over {name_duration(seen.seconds)}" if seen.seconds else "")
        who = "No process" if everyone else name_processes([seen]).capitalize()
        yield f"{who} {'moved' if everyone else 'got on' if seen.moved else 'stayed at that line'} in {span}."
    if age := attempt.live.last_call_age:
        yield f"When the snapshot began, the newest collective in the dumps was {name_duration(age)} old."
    elif (quiet := attempt.live.quiet_for or 0) >= 1:
        yield f"When the snapshot began, the job's log had not grown for {name_duration(quiet)}."


def without_a_stall(attempt: Attempt) -> str | None:
    """The summary of a snapshot that shows no failure."""
    live, seen = attempt.live, attempt.observations
    if not live.taken or not seen:
        return None
    if live.advancing:
        return "No hang shows: the job got through collectives while the snapshot was taken."
    if len(alike := crowds(seen)) == 1 and seen[0].frames:
        return f"No hang shows: {name_crowd(alike[0])}, and no rank is seen to wait for another."
    if any(each.moved or each.hold is Hold.COMPUTING for each in seen):
        return "No hang shows: ranks are at work, and none is seen to hold up the others."
    return "The job runs, and the snapshot does not show whether it hangs."


def gaps_of(attempt: Attempt) -> list[schema.Gap]:
    alike: dict[tuple[str, str, str], list[Gap]] = defaultdict(list)
    for gap in attempt.live.gaps:
        alike[gap.what, gap.reason, gap.remedy].append(gap)
    return [
        schema.Gap(
            what=what,
            reason=reason,
            remedy=remedy,
            hosts=sorted({gap.host for gap in gaps}),
            ranks=sorted({gap.rank for gap in gaps if gap.rank is not None}),
        )
        for (what, reason, remedy), gaps in alike.items()
    ]
