"""Notice that a job stood still in the set-up of an NCCL communicator, where no watchdog times it out."""

from collections import defaultdict

from postmortem.model.build import Scene
from postmortem.model.logfile import precedes
from postmortem.parse.events import Cancelled, Communicator, Progress
from postmortem.rules.findings import StalledSetup, Straggler
from postmortem.util.ranges import name_ranks


def stalled_setup(scene: Scene) -> StalledSetup | Straggler | None:
    """Only a time limit shows that the set-up would never have ended. Otherwise the job may just have been slow."""
    if scene.waits or not (begun := _unfinished(scene)):
        return None
    size, seats = begun[0].size, {line.group_rank for line in begun}
    is_world = size == scene.roster.world_size
    waiters = name_ranks(seats) if is_world else f"{len(seats)} of its {size} members"
    absent = set(range(size)) - seats if is_world else set()
    reasoning = [f"NCCL's set-up of a communicator, begun by {waiters}, never ended."]
    reasoning += [f"The logs do not show that {name_ranks(absent)} began it."] if absent else []

    limits = [stop.at for stop in scene.events.of(Cancelled) if stop.reason.upper() == "TIME LIMIT"]
    evidence = (begun[0].at, *limits[:1])
    if limits and _stand_out(absent, seats, scene):
        return Straggler(
            evidence=evidence,
            ranks=tuple(sorted(absent)),
            confidence="medium",
            reasoning=tuple(reasoning),
            op="NCCL's set-up",
            waiters=waiters,
        )
    return StalledSetup(evidence=evidence, reasoning=tuple(reasoning), waiters=waiters, until_time_limit=bool(limits))


def _unfinished(scene: Scene) -> list[Communicator]:
    """The `Init START` lines of a communicator that no member completed, if they are its members' last word on any."""
    lines = scene.events.of(Communicator)
    last_of_process = {(line.at.writer.host, line.at.writer.pid): line for line in lines}
    begun: dict[str, list[Communicator]] = defaultdict(list)
    for line in last_of_process.values():
        if line.stage == "START" and line.comm_id:
            begun[line.comm_id].append(line)
    ended = {line.comm_id for line in lines if line.stage == "COMPLETE"} if begun else set()
    largest = max((starts for key, starts in begun.items() if key not in ended), key=len, default=[])
    went_on = largest and any(precedes(largest[-1].at, step.at) for step in scene.events.of(Progress))
    return [] if went_on else largest


def _stand_out(absent: set[int], present: set[int], scene: Scene) -> bool:
    """Many absent ranks are more likely a node whose log is not here, unless they printed something else."""
    if not absent or scene.hidden or scene.overwritten:
        return False
    all_heard = all(rank in scene.lives and scene.lives[rank].printed for rank in absent)
    return all_heard or (len(absent) == 1 and len(present) > 1)
