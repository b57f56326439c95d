"""What each rank would print if nobody ended it: its steps, and what ProcessGroupNCCL says of its waits."""

import math
from dataclasses import dataclass, field

from tests.mesh import dumps
from tests.mesh.execution import last, waits

_PAUSE = 60
_SIGNAL_POLL = 1.0
_NATIVE_STACK = (
    "Exception raised from checkTimeout at /pytorch/torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:635 (most recent call first):\n"
    "frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7ff80276c1b6 in /opt/venv/lib/libc10.so)\n"
)


@dataclass
class Output:
    """Of one rank. Times are seconds since the simulation's start."""

    lines: list[tuple[float, str]] = field(default_factory=list)
    aborts: float = math.inf
    last_words: str = ""
    """What the C++ runtime prints as it aborts."""
    dumps: float = math.inf


def outputs(scenario, layout, calls, random):
    """Each group has a watchdog thread of its own that polls, so timeouts need not come in the order of their calls."""
    timeouts = [
        {
            call: call.issued + scenario.timeout + random.uniform(0.001, scenario.era.watchdog_poll)
            for call in waits(own)
        }
        for own in calls
    ]
    everyone = sorted((time, rank) for rank in layout.ranks for time in timeouts[rank].values())
    spread = everyone[-1][0] - everyone[0][0]
    result = []
    for rank in layout.ranks:
        printer = _Printer(scenario, layout, rank, calls[rank], random)
        printer.steps()
        for call, time in sorted(timeouts[rank].items(), key=lambda pair: pair[1]):
            printer.timeout(call, time, _seconds_to_abort(scenario, spread, random))
        if scenario.dumps or scenario.era.pauses:
            printer.dump_signal(everyone)
        result.append(printer.output)
    return result


def _seconds_to_abort(scenario, spread, random):
    """Where no line may be lost, a process takes so long to abort that all others have had their say."""
    usual = _PAUSE if scenario.era.pauses else random.uniform(0.5, 2) if scenario.dumps else random.uniform(0.003, 0.02)
    return max(usual, spread + 2 * _SIGNAL_POLL) if scenario.loss == "none" else usual


class _Printer:
    def __init__(self, scenario, layout, rank, calls, random):
        self._scenario, self._era, self._rank, self._calls, self._random = scenario, scenario.era, rank, calls, random
        self._world, self._clock = layout.world, layout.host_of(rank).clock
        self._first_group = None
        self.output = Output()

    def steps(self):
        scenario = self._scenario
        if self._rank == 0 and scenario.states_size:
            self.output.lines.append((0, f"torch {self._era}.0, world size {len(self._world.members)}"))
        if scenario.progress == "all" or (scenario.progress == "first" and self._rank == 0):
            who = f"[rank {self._rank}] " if scenario.progress == "all" else ""
            for call in self._calls:
                if call.then_sync and call.completed and call.site != "barrier":
                    step = scenario.earlier_steps + call.step
                    text = f"{self._clock.at(call.completed):%F %T} {who}step {step} loss {2 + 9 / (step + 4):.4f}"
                    self.output.lines.append((call.completed, text))

    def timeout(self, call, time, seconds_to_abort):
        is_first = self._first_group is None
        self._first_group = self._first_group or call.group
        work_tag = self._era.work_tag(call.group, self._rank, self._first_group)
        tag = self._era.group_tag(call.group, self._rank)
        caught = (
            f"{work_tag} Watchdog caught collective operation timeout: {self._work(call)} "
            f"ran for {int(1000 * (time - call.issued))} milliseconds before timing out."
        )
        self._log(time, caught)
        said = time
        for text in self._after_timeout(call, tag, is_first):
            said += self._random.uniform(0.00005, 0.002)
            self._log(said, text)
        self._abort(said + seconds_to_abort, tag, work_tag, caught)

    def dump_signal(self, timeouts):
        """The default group's monitor prints it, with that group's counters, whichever group hung."""
        time = timeouts[0][0] + self._random.uniform(0.01, _SIGNAL_POLL)
        signalled = [rank for at, rank in timeouts if at < time]
        tag = self._era.group_tag(self._world, self._rank)
        if self._rank not in signalled:
            self._log(time, f"{tag} Observed flight recorder dump signal from another rank via TCPStore.")
        enqueued, completed = self._counters(self._world)
        self._log(
            time + 0.002,
            f"{tag} Received a dump signal due to a collective timeout from "
            f"{'this local rank' if self._rank in signalled else f' rank {signalled[-1]}'} and we will try our best to "
            f"dump the debug info. Last enqueued NCCL work: {enqueued}, last completed NCCL work: {completed}."
            "This is most likely caused by incorrect usages of collectives, e.g., wrong sizes used across ranks",
        )
        self._log(time + 0.003, f"{tag} ProcessGroupNCCL preparing to dump debug info. Include stack trace: 1")
        self.output.dumps = time + 0.1 if self._scenario.dumps else math.inf

    def _log(self, time, text):
        self.output.lines.append((time, self._clock.cpp_header(self._era, time, self._rank) + text))

    def _op(self, call):
        return "COALESCED" if call.peer is not None and self._scenario.batched_transfers else call.op

    def _work(self, call):
        unset = 2**64 - 1 if self._era.minor <= 8 else 0
        numel_in, numel_out = (unset, unset) if self._op(call) == "COALESCED" else (call.numel_in, call.numel_out)
        return (
            f"WorkNCCL(SeqNum={self._era.seq(call)}, OpType={self._op(call)}, NumelIn={numel_in}, "
            f"NumelOut={numel_out}, Timeout(ms)={1000 * self._scenario.timeout})"
        )

    def _counters(self, group):
        enqueued, completed = (dumps.counter(self._scenario, self._calls, group, m) for m in ("issued", "completed"))
        return enqueued, max(completed, 0) if self._era.minor == 3 else completed

    def _after_timeout(self, call, tag, is_first):
        seq, (enqueued, completed) = self._era.seq(call), self._counters(call.group)
        if self._era.minor >= 6:
            status = f"last enqueued work: {enqueued}, {self._started(call.group)}last completed work: {completed}"
            yield f"{tag}  failure detected by watchdog at work sequence id: {seq} PG status: {status}"
            yield self._call_site(call)
        status = f"{seq}, last enqueued NCCL work: {enqueued}, last completed NCCL work: {completed}."
        if self._era.minor == 4:
            yield f"{tag} Exception (either an error or timeout) detected by watchdog at work: {status}"
        if self._era.minor in (3, 4):
            yield f"{tag} Timeout at NCCL work: {status}"
        if self._era.pauses and is_first:
            yield f"{tag} First PG on this rank to signal dumping."

    def _started(self, group):
        if self._era.minor < 13:
            return ""
        call = last(self._calls, group, "started") if self._scenario.timing else None
        return f"last started work: {f'{self._era.seq(call)} ({self._op(call)})' if call else '-1 ()'}, "

    def _call_site(self, call):
        if not self._scenario.dumps:
            return "Stack trace of the failed collective not found, potentially because FlightRecorder is disabled."
        frames = (f"#{n} {f['name']} from {f['filename']}:{f['line']}\n" for n, f in enumerate(dumps.stack(call)))
        return "Stack trace of the failed collective: \n" + "".join(frames)

    def _abort(self, time, tag, work_tag, caught):
        """The first watchdog to get here ends the process, and with it whatever the others had yet to print."""
        prefix = f"{work_tag} " if self._era.minor >= 3 else ""
        self._log(time - 0.0021, f"{prefix}Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.")  # fmt: skip
        self._log(time - 0.002, f"{prefix}To avoid data inconsistency, we are taking the entire process down.")
        thread = "NCCL" if self._era.minor <= 2 else "Process group"
        echo = f"{tag} {thread} watchdog thread terminated with exception: {caught}\n{_NATIVE_STACK}"
        self._log(time, echo)
        if time < self.output.aborts:
            self.output.aborts = time + self._random.uniform(0.001, 0.03)
            self.output.last_words = (
                f"terminate called after throwing an instance of 'c10::DistBackendError'\n  what():  {echo}"
            )
