"""The process of `watch` that looks at a job when its progress stops, and that reports."""

import math
import os
import select
import signal
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from postmortem.decide.decision import Decision
from postmortem.live.deadlines import Unavailable
from postmortem.live.ending import end
from postmortem.live.folder import Folder
from postmortem.live.node import this_host
from postmortem.live.pace import Pace, Progress, Sign
from postmortem.live.proc import Process
from postmortem.live.relay import Stream
from postmortem.live.snapshot import NoRanks, look_under
from postmortem.live.stalls import Stall, is_at_work, stall_in
from postmortem.live.voice import say, show
from postmortem.read.evidence import POINTER
from postmortem.util.errors import PostmortemError
from postmortem.util.ranges import name_duration

JOB_ENDED = signal.SIGURG
_TICK = 1.0
_LONGEST_GAP = 120
"""Seconds between two looks at one pause."""
_FOR_OTHER_NODES = 12


@dataclass(frozen=True)
class Settings:
    stall: float | None = None
    output: Path | None = None
    kill: bool = False


class _JobEnded(BaseException):
    pass


class Monitor:
    def __init__(self, job: Process, token: str, streams: list[Stream], settings: Settings) -> None:
        self._job, self._token, self._streams, self._settings = job, token, streams, settings
        name = os.environ.get("SLURM_JOB_ID") or f"{datetime.now():%Y%m%d-%H%M%S}"
        self._folder = Folder((settings.output or Path(f"postmortem-{name}")).absolute(), f"{this_host()}-{job.pid}")
        self._progress, self._pace = Progress(token, streams), Pace(settings.stall)
        self._quiet = self._looked_at = 0.0
        """Seconds without progress, now and at the last look."""
        self._clock = time.monotonic()
        self._stall: Stall | None = None
        """What the last look showed."""
        self._reported: Stall | None = None
        self._was_killed = self._has_recovered = self._is_looking = False
        self._complaints: set[str] = set()

    def run(self, exit_code: int) -> None:
        """`exit_code` is a pipe. It closes without one if `watch` was killed."""
        self._take_signals(exit_code)
        with self._harmless():
            self._folder.set_aside()
        while not select.select([exit_code], [], [], _TICK)[0]:
            # Time in which this process was stopped with the job, as by Ctrl-Z, is no pause.
            now = time.monotonic()
            self._quiet, self._clock = self._quiet + min(now - self._clock, 3 * _TICK), now
            with self._harmless():
                if not self._was_killed:
                    self._tick()
        if code := os.read(exit_code, 16):
            with self._harmless():
                self._finish(int(code))

    def _take_signals(self, exit_code: int) -> None:
        """Those sent to the whole job must not end this process. A handler, unlike a block, is not inherited."""

        def interrupt_look(*_: object) -> None:
            if self._is_looking and select.select([exit_code], [], [], 0)[0]:
                self._is_looking = False
                raise _JobEnded

        for number in signal.pthread_sigmask(signal.SIG_BLOCK, ()) - {signal.SIGCHLD}:
            signal.signal(number, interrupt_look)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())

    @contextmanager
    def _harmless(self) -> Iterator[None]:
        try:
            yield
        except _JobEnded:
            pass
        except Exception as error:
            reason = str(error) if isinstance(error, OSError | PostmortemError | Unavailable) else repr(error)
            if reason not in self._complaints:
                self._complaints.add(reason)
                self._say(f"No report: {reason}. This does not affect the job.")
        finally:
            self._is_looking = False

    def _say(self, text: str) -> None:
        say(text)
        self._progress.pass_over_own_output()

    def _tick(self) -> None:
        is_due = self._quiet - self._looked_at >= max(self._pace.patience, min(self._looked_at / 2, _LONGEST_GAP))
        # Once the ranks of a reported job begin to die, a further look would only replace the better evidence.
        if self._has_gone_on() or not is_due or (self._reported and self._progress.lost_a_rank):
            return
        began, self._looked_at = time.monotonic(), self._quiet
        decision = self._look()
        self._quiet, self._clock = self._quiet + time.monotonic() - began, time.monotonic()
        if self._has_gone_on() or decision is None:
            return
        self._stall = stall_in(decision)
        if self._stall:
            self._act_on(self._stall)
        elif self._reported and is_at_work(decision):
            self._goes_on()

    def _has_gone_on(self) -> bool:
        """After a report, output is no proof: a job that is being ended prints, too."""
        sign = self._progress.sign()
        if goes_on := sign is Sign.COLLECTIVES or (sign is Sign.OUTPUT and not self._reported):
            self._goes_on()
        return goes_on

    def _goes_on(self) -> None:
        if self._reported:
            place = self._folder.set_aside()
            kept = f" What was seen is kept in {place}." if place else ""
            self._say(f"The job has recovered: it went on after {name_duration(self._quiet)} without progress.{kept}")
            self._has_recovered = True
        self._folder.discard()
        self._pace.learn(self._quiet, was_reported=bool(self._reported))
        self._quiet, self._looked_at, self._stall, self._reported = 0, 0, None, None

    def _look(self) -> Decision | None:
        self._is_looking = True
        try:
            files, logs = look_under(self._job, self._folder.label, self._token)
        except NoRanks:
            return None  # a script may do other things between its jobs
        self._is_looking = False
        self._progress.logs.update(logs)
        self._folder.discard()
        self._write(files)
        return self._with_other_nodes()

    def _with_other_nodes(self) -> Decision:
        """Their watchers notice the pause at the same time, and may write to the same folder."""
        deadline = time.monotonic() + _FOR_OTHER_NODES
        while True:
            decision = self._folder.decide()
            live, seen = decision.attempt.live, {each.rank for each in decision.attempt.observations}
            is_whole = live.advancing or live.silent_hosts or seen >= set(decision.attempt.world)
            if is_whole or time.monotonic() > deadline or not self._job.is_alive:
                return decision
            time.sleep(2)

    def _write(self, files: dict[str, bytes]) -> None:
        try:
            self._folder.write(files)
        except OSError as error:
            with suppress(OSError):
                self._folder.discard()
            self._say(f"Cannot write to {self._folder.path}: {error.strerror}. A temporary folder takes its place.")
            self._folder = Folder(Path(tempfile.mkdtemp(prefix="postmortem-")), self._folder.label)
            self._folder.write(files)

    def _act_on(self, stall: Stall) -> None:
        patiences = self._looked_at / self._pace.patience
        if patiences < stall.report_after and not self._reported:
            return
        # A patience that nobody chose is too short to end a job on a single look.
        kill_after = max(stall.kill_after, 1 if self._settings.stall else 2) if self._settings.kill else math.inf
        self._add_logs()
        if stall == self._reported:
            self._folder.report()
        else:
            outcome = "The job is left running" + (" for now." if math.isfinite(kill_after) else ".")
            self._report(f"No progress for {name_duration(self._quiet)}.", "" if patiences >= kill_after else outcome)
        self._reported = stall
        if patiences >= kill_after:
            self._say(f"Ending the job after {name_duration(self._quiet)} without progress, as --kill asks.")
            self._was_killed = True
            end(self._job)

    def _add_logs(self) -> None:
        names = {1: "stdout", 2: "stderr"}
        rings = {names[each.descriptors[0]]: each.ring.contents() for each in self._streams if each.ring}
        self._write({f"node-{self._folder.label}.{name}.log": data for name, data in rings.items() if data})
        own = {each.file: each.start for each in self._streams if each.file}
        self._folder.add_logs(dict.fromkeys(self._progress.logs, 0) | own)

    def _report(self, before: str, outcome: str = "") -> None:
        show(self._folder.report(), before, f"{POINTER}{self._folder.path}\n{outcome}")
        self._progress.pass_over_own_output()

    def _finish(self, code: int) -> None:
        if self._was_killed:
            return
        if code == 0 and self._reported:
            self._goes_on()
        if code == 0 or not (self._stall or self._reported):
            self._folder.discard()
        if code == 0 and not self._has_recovered:
            return
        self._add_logs()
        if code == 0:
            with suppress(PostmortemError):  # it printed nothing
                self._folder.report()
            return
        ending = f"The watched command {f'exited with code {code}' if code > 0 else f'died of signal {-code}'}"
        if not self._shows_a_failure():
            self._write({f"exit-{self._folder.label}.log": f"{ending}\n".encode()})
        self._report(f"{ending}.")

    def _shows_a_failure(self) -> bool:
        with suppress(PostmortemError):  # it printed nothing
            return bool(self._folder.decide().candidates)
        return False
