"""Where each process stood: by a snapshot, py-spy, pystack or faulthandler, or by the traceback of a Ctrl-C."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from postmortem.model.attempt import Attempt
from postmortem.model.identity import Roster
from postmortem.model.logfile import Events
from postmortem.model.observation import Observation, Sample, observe
from postmortem.parse.events import Raised, Stack, WorkerStopped
from postmortem.parse.holds import Hold
from postmortem.parse.stacks import Thread, is_helper, is_loader_worker, without_inherited


def read(events: Events, roster: Roster, attempt: Attempt) -> None:
    """Needs the attempt's steps: a stack after which training went on shows nothing of its end."""
    last_steps = {step.at.file: step.at.order for step in attempt.steps if step.advances > 2 and not step.activity}
    processes: dict[Hashable, list[Stack]] = defaultdict(list)
    for stack in events.of(Stack):
        if stack.at.order > last_steps.get(stack.at.file, -1) and (stack.usage or not is_helper(stack.frames)):
            processes[_process_of(stack, roster)].append(stack)
    _share_native_frames(list(processes.values()))

    workers: dict[Hashable, list[Observation]] = defaultdict(list)
    for stacks in processes.values():
        seen, last = _observe(stacks, roster), stacks[-1]
        if _is_worker(last):
            seen.frames = without_inherited(seen.frames)
            workers[(last.at.writer.host, last.parent) if seen.rank is None else seen.rank].append(seen)
        else:
            attempt.observations.append(seen)
    for seen in attempt.observations:
        seen.workers = workers.get(seen.rank) or workers.get((seen.at.writer.host, seen.pid or -1), ())
        if seen.hold is Hold.DATALOADER and seen.worker and seen.worker.moved is False and not seen.worker.active:
            seen.moved = False  # its other workers may still be fetching ahead
    attempt.observations = attempt.observations or list(_interrupted(events, roster))


def _is_worker(stack: Stack) -> bool:
    return is_loader_worker(stack.frames) or bool(stack.usage and stack.parent)


def _process_of(stack: Stack, roster: Roster) -> Hashable:
    """faulthandler names no process, so each of its stacks without a rank stands alone."""
    if (rank := roster.rank_of(stack)) is not None and not _is_worker(stack):
        return rank
    return (stack.at.writer.host, stack.pid) if stack.pid else stack


def _share_native_frames(processes: list[list[Stack]]) -> None:
    """A snapshot takes them of only one of the processes that stand alike."""
    alike: dict[Hashable, list[Stack]] = defaultdict(list)
    for *_, last in processes:
        if last.usage:
            places = tuple((frame.path, frame.number) for frame in last.frames)
            alike[places, last.usage.state, last.usage.wchan].append(last)
    for stacks in alike.values():
        taken = {
            thread.places: thread.native for each in stacks for thread in each.threads if thread.native is not None
        }
        for stack in stacks if taken else ():
            stack.threads = tuple(
                thread._replace(native=taken.get(thread.places)) if thread.native is None else thread
                for thread in stack.threads
            )


def _observe(stacks: list[Stack], roster: Roster) -> Observation:
    last = stacks[-1]
    samples = [Sample(stack.threads, stack.usage) for stack in stacks]
    seen = observe(last.at, samples, answered=last.answered, groups=last.groups)
    seen.rank, seen.pid, seen.rank_guessed = roster.rank_of(last), last.pid, last.rank_guessed
    if seen.site and seen.site.at:
        seen.at = seen.site.at
    if seen.rank is not None and not _is_worker(last):
        rank = roster.rank(seen.rank)
        rank.pid = rank.pid or last.pid
        if last.gpu:
            rank.gpu, rank.bus_id, seen.gpu_utilization = last.gpu.number, last.gpu.bus_id, last.gpu.utilization
    return seen


def _interrupted(events: Events, roster: Roster) -> Iterator[Observation]:
    """A rank that waits in C++ notices no signal. It tells of a lost connection later, or must be killed."""
    raised = [each for each in events.of(Raised) if each.frames and not is_helper(each.frames)]
    if not any(link.kind == "KeyboardInterrupt" for each in raised for link in each.links):
        return
    for number, each in {roster.rank_of(each): each for each in raised}.items():
        seen = observe(each.at, [Sample([Thread(each.frames)])])
        seen.rank, seen.interrupted = number, True
        is_interrupt = any(link.kind == "KeyboardInterrupt" for link in each.links)
        if number is not None and (is_interrupt or roster.rank(number).lost_peer):
            seen.at = (seen.site and seen.site.at) or seen.at
            yield seen
    for stop in events.of(WorkerStopped):
        if stop.forced:
            yield Observation(stop.at, interrupted=True, rank=roster.rank_of(stop), pid=stop.pid)
