"""The process of `watch` that decides when to look at a job, when to report, and when to end it."""

import math
import os
import select
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from postmortem.decide.decision import Decision
from postmortem.live.deadlines import Unavailable
from postmortem.live.ending import end
from postmortem.live.pace import Pace, Progress, Sign
from postmortem.live.proc import Process
from postmortem.live.relay import Stream
from postmortem.live.reporter import Reporter
from postmortem.live.settings import Settings
from postmortem.live.snapshot import NoRanks, look_under
from postmortem.live.stalls import Stall, is_at_work, stall_in
from postmortem.live.voice import say
from postmortem.util.errors import PostmortemError
from postmortem.util.ranges import name_duration

_TICK = 1.0
_LONGEST_GAP = 120
"""Seconds between two looks at one pause."""


class _JobEnded(BaseException):
    pass


class Monitor:
    def __init__(self, job: Process, token: str, streams: list[Stream], settings: Settings) -> None:
        self._job, self._token, self._settings = job, token, settings
        self._reporter = Reporter(job, streams, settings.output)
        self._progress, self._pace = Progress(token, streams), Pace(settings.stall)
        self._clock = time.monotonic()
        self._quiet = self._looked_at = 0.0
        """Seconds without progress, now and at the last look."""
        self._seen: Stall | None = None
        self._reported: Stall | None = None
        self._was_killed = self._has_recovered = self._is_looking = False
        self._complaints: set[str] = set()

    def run(self, exit_code: int) -> None:
        """Watch until the job ends.

        `exit_code` is a pipe. `watch` writes the job's code to it, and then sends a signal. If `watch` is killed, the
        pipe just closes.
        """
        self._take_signals(exit_code)
        with self._harmless():
            self._reporter.folder.set_aside()
        while not select.select([exit_code], [], [], _TICK)[0]:
            self._count_time(most=3 * _TICK)  # the time in which Ctrl-Z stopped this process with the job is no pause
            with self._harmless():
                self._tick()
        if (code := os.read(exit_code, 16)) and not self._was_killed:
            with self._harmless():
                self._finish(int(code))

    def _take_signals(self, exit_code: int) -> None:
        """Handle all signals, so that those sent to the whole job do not end this process.

        Blocking them would not do, because child processes inherit a block.
        """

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
                say(f"No report: {reason}. This does not affect the job.")

    def _count_time(self, most: float = math.inf) -> None:
        now = time.monotonic()
        self._quiet, self._clock = self._quiet + min(now - self._clock, most), now

    def _tick(self) -> None:
        is_due = self._quiet - self._looked_at >= max(self._pace.patience, min(self._looked_at / 2, _LONGEST_GAP))
        if self._was_killed:
            return
        if self._has_gone_on():
            self._note_progress()
        elif is_due and not self._is_ending():
            self._examine()

    def _examine(self) -> None:
        self._looked_at = self._quiet
        behind_the_report = self._reporter.folder.own_files() if self._reported else {}
        decision = self._look()
        self._count_time()
        has_gone_on = self._has_gone_on()
        if decision and not has_gone_on and not self._is_ending():
            self._seen = stall_in(decision)
            if self._seen:
                self._act_on(self._seen)
                return
            has_gone_on = bool(self._reported) and is_at_work(decision)
        if behind_the_report:
            self._reporter.replace(behind_the_report)
        if has_gone_on:
            self._note_progress()

    def _has_gone_on(self) -> bool:
        """Whether the job has made progress. After a report, output does not count: a dying job prints too."""
        sign = self._progress.sign()
        return sign is Sign.COLLECTIVES or (sign is Sign.OUTPUT and not self._reported)

    def _is_ending(self) -> bool:
        """Whether a reported job's ranks have begun to exit. Another look would then only replace better evidence."""
        return bool(self._reported) and self._progress.lost_a_rank

    def _note_progress(self) -> None:
        if self._reported:
            place = self._reporter.folder.set_aside()
            kept = f" What was seen is kept in {place}." if place else ""
            say(f"The job has recovered: it went on after {name_duration(self._quiet)} without progress.{kept}")
            self._has_recovered = True
        self._reporter.folder.discard()
        self._pace.learn(self._quiet, was_reported=bool(self._reported))
        self._quiet, self._looked_at, self._seen, self._reported = 0, 0, None, None

    def _look(self) -> Decision | None:
        self._is_looking = True
        try:
            files, logs = look_under(self._job, self._reporter.folder.label, self._token)
        except NoRanks:
            return None  # a script may do other things between its jobs
        finally:
            self._is_looking = False
        self._progress.logs.update(logs)
        return self._reporter.judge(files)

    def _act_on(self, stall: Stall) -> None:
        patiences, quiet = self._looked_at / self._pace.patience, name_duration(self._quiet)
        if patiences < stall.report_after and not self._reported:
            return
        # A patience that nobody chose is too short to end a job on a single look.
        kill_after = max(stall.kill_after, 1 if self._settings.stall else 2) if self._settings.kill else math.inf
        self._reporter.add_logs(self._progress.logs)
        if stall == self._reported:
            self._reporter.folder.report()
        else:
            outcome = f"The job is left running{' for now' if math.isfinite(kill_after) else ''}."
            self._reporter.report(f"No progress for {quiet}.", "" if patiences >= kill_after else outcome)
        self._reported = stall
        if patiences >= kill_after:
            say(f"Ending the job after {quiet} without progress, as --kill asks.")
            self._was_killed = True
            end(self._job)

    def _finish(self, code: int) -> None:
        if code == 0 or not (self._seen or self._reported):
            self._note_progress()
        if code or self._has_recovered:
            self._reporter.add_logs(self._progress.logs)
        if code:
            self._reporter.report_failure(code)
        elif self._has_recovered:
            with suppress(PostmortemError):  # it printed nothing
                self._reporter.folder.report()
