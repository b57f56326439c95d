"""Run the ranks' programs until nothing moves, and note on each call when it was issued, started and completed.

A rank's calls run one after another, whatever their groups. A call ends when all who take part have it at the head of
their queues and agree on it. The host runs ahead of its GPU until a sync, or until the launch queue is full.
"""

_LAUNCH_SECONDS = 0.0005
_COUNTERPART = {"SEND": "RECV", "RECV": "SEND"}


def execute(scenario, calls, random):
    processes = [_Process(own, scenario, random) for own in calls]
    moved = True
    while moved:
        for process in processes:
            process.run_ahead()
        moved = [rank for rank in range(len(processes)) if _complete_head(rank, processes)]


class _Process:
    def __init__(self, calls, scenario, random):
        self._calls, self._scenario, self._random = calls, scenario, random
        self._issued = self._completed = 0
        self._host_time = self._gpu_time = 0.0

    @property
    def running(self):
        """The call that its GPU is in."""
        head = self._calls[self._completed] if self._completed < self._issued else None
        return head if head and head.started is not None else None

    def run_ahead(self):
        while self._issued < len(self._calls) and self._issue(self._calls[self._issued]):
            self._issued += 1
        head = self._calls[self._completed] if self._completed < self._issued else None
        if head and head.started is None and not head.kernel_hangs_first:
            head.started = max(head.issued, self._gpu_time) + self._about(self._scenario.kernel_seconds)

    def complete(self, time):
        self._gpu_time = self.running.completed = time
        self._completed += 1

    def _issue(self, call):
        after_sync = self._issued and self._calls[self._issued - 1].then_sync
        awaited = self._issued - (1 if after_sync else self._scenario.queue)
        if call.host_sleeps_first or awaited >= self._completed:
            return False
        free = self._calls[awaited].completed if awaited >= 0 else 0
        self._host_time = call.issued = max(self._host_time, free) + self._about(_LAUNCH_SECONDS)
        return True

    def _about(self, seconds):
        return seconds * self._random.uniform(0.5, 1.5)


def _complete_head(rank, processes):
    if not (call := processes[rank].running):
        return False
    others = [member for member in call.group.members if member != rank] if call.peer is None else [call.peer]
    if not all(_agree(call, rank, processes[other].running) for other in others):
        return False
    end = max(processes[member].running.started for member in (rank, *others)) + _LAUNCH_SECONDS
    for member in (rank, *others):
        processes[member].complete(end)
    return True


def _agree(call, rank, other):
    """NCCL compares no SeqNums: after an extra call, equal calls pair up one apart."""
    wanted = (call.group, _COUNTERPART.get(call.op, call.op), call.numel_in, None if call.peer is None else rank)
    return other is not None and (other.group, other.op, other.numel_in, other.peer) == wanted


def waits(calls):
    """The oldest unfinished call of each group, in the order issued: those on which a rank's watchdogs time out."""
    oldest = {}
    for call in calls:
        if call.issued is not None and call.completed is None:
            oldest.setdefault(call.group, call)
    return list(oldest.values())


def last(calls, group, moment):
    """A group's latest call that was `issued`, `started` or `completed`."""
    return next((call for call in reversed(calls) if call.group is group and getattr(call, moment) is not None), None)
