"""How a host's launcher ends its workers, and what it says about it."""

import math

_SIGNALS = {-6: "SIGABRT", -15: "SIGTERM"}
_TRACEBACK = """Traceback (most recent call last):
  File "/opt/venv/bin/torchrun", line 8, in <module>
    sys.exit(main())
  File "/opt/venv/lib/python3.11/site-packages/torch/distributed/launcher/api.py", line 269, in launch_agent
"""
_ERRORS = "torch.distributed.elastic.multiprocessing"


class Launcher:
    def __init__(self, era, host, outputs, random):
        self.host, self._era, self._outputs = host, era, outputs
        self.notices = min(outputs[rank].aborts for rank in host.ranks) + random.uniform(0, era.launcher_poll)
        """When it finds a worker dead. Infinite on a host whose ranks all sleep."""
        self.signalled = math.inf
        """When srun tells it to end."""

    @property
    def exits(self):
        return min(self.notices, self.signalled) + 0.4

    @property
    def fails(self):
        return self.notices < self.signalled

    def end_of(self, rank):
        return min(self._outputs[rank].aborts, self.notices, self.signalled)

    def lines(self):
        stars = "*" * 41
        advice = "Setting OMP_NUM_THREADS environment variable for each process to be 1 in default, to avoid your system being overloaded"
        if len(self.host.ranks) > 1:
            yield -30, f"{stars}\n{advice}\n{stars}"
        if self.exits == math.inf:
            return
        time = min(self.notices, self.signalled)
        dead = [rank for rank in self.host.ranks if self._outputs[rank].aborts <= time]
        alive = [rank for rank in self.host.ranks if rank not in dead]
        if not self.fails:
            yield self._log(time, "WARNING", "Received Signals.SIGTERM death signal, shutting down workers")
        for n, rank in enumerate(alive, 1):
            yield self._log(time + n / 1000, "WARNING", f"Sending process {self.host.pid(rank)} closing signal SIGTERM")
        if self.fails:
            failed = f"local_rank: {self.host.ranks.index(dead[0])} (pid: {self.host.pid(dead[0])})"
            yield self._log(time + 0.3, "ERROR", f"failed (exitcode: -6) {failed} of binary: /opt/venv/bin/python")
            yield time + 0.31, self._summary(dead, alive)
        else:
            error = f"{_ERRORS}.api.SignalException: Process {self.host.launcher_pid} got signal: 15"
            yield time + 0.31, f"{_TRACEBACK}    result = agent.run()\n{error}"

    def _log(self, time, level, text):
        return time, self.host.clock.launcher_header(self._era, time, level, self.host.launcher_pid) + text

    def _summary(self, dead, alive):
        """The "root cause" is merely the lowest rank that was dead at the poll. From 2.10 the stopped are listed too."""
        codes = dict.fromkeys(dead, -6) | dict.fromkeys(alive if self._era.minor >= 10 else (), -15)
        root, *others = (f"[{n}]:\n{self._entry(rank, code)}" for n, (rank, code) in enumerate(codes.items()))
        parts = [
            f"{_TRACEBACK}    raise ChildFailedError(\n{_ERRORS}.errors.ChildFailedError: ",
            *("=" * 51, "/app/train.py FAILED", "-" * 51, "Failures:", *(others or ["  <NO_OTHER_FAILURES>"])),
            *("-" * 51, "Root Cause (first observed failure):", root, "=" * 51),
        ]
        return "\n".join(parts)

    def _entry(self, rank, code):
        pid, signal = self.host.pid(rank), _SIGNALS[code]
        return (
            f"  time      : {self.host.clock.at(self.notices):%F_%T}\n"
            f"  host      : {self.host.name}\n"
            f"  rank      : {rank} (local_rank: {self.host.ranks.index(rank)})\n"
            f"  exitcode  : {code} (pid: {pid}){f'  ({signal})' if self._era.minor >= 12 else ''}\n"
            "  error_file: <N/A>\n"
            f"  traceback : Signal {-code} ({signal}) received by PID {pid}"
        )


def launchers(scenario, layout, outputs, random):
    result = [Launcher(scenario.era, host, outputs, random) for host in layout.hosts]
    if scenario.kills_job:
        first_exit = min(launcher.exits for launcher in result)
        for launcher in result:
            launcher.signalled = first_exit + random.uniform(0.01, 0.3)
    return result


def srun_lines(scenario, launchers):
    for task, launcher in enumerate(launchers):
        if launcher.exits < math.inf:
            yield launcher.exits, f"srun: error: {launcher.host.name}: task {task}: Exited with exit code 1"
    if scenario.kills_job:
        yield min(launcher.exits for launcher in launchers) + 0.001, "srun: Terminating StepId=7301.0"
