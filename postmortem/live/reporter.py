"""Put what `watch` has seen of a job into its folder, and print the report."""

import io
import os
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from postmortem.decide.decision import Decision
from postmortem.live.folder import Folder
from postmortem.live.node import Files
from postmortem.live.proc import Process
from postmortem.live.relay import Stream
from postmortem.live.voice import say
from postmortem.read.evidence import POINTER
from postmortem.report.render.terminal import print_report
from postmortem.util.errors import PostmortemError
from postmortem.util.hostlists import this_host

_FOR_OTHER_NODES = 12
"""Seconds to wait for the snapshots of other nodes. Their watchers may write to the same folder."""


class Reporter:
    def __init__(self, job: Process, streams: list[Stream], output: Path | None) -> None:
        self._job, self._streams = job, streams
        name = os.environ.get("SLURM_JOB_ID") or f"{datetime.now():%Y%m%d-%H%M%S}"
        self.folder = Folder((output or Path(f"postmortem-{name}")).absolute(), f"{this_host()}-{job.pid}")

    def replace(self, files: Files) -> None:
        self.folder.discard()
        self._write(files)

    def judge(self, files: Files) -> Decision:
        """The decision on a new snapshot, which replaces the last one.

        The logs are left out, because they may be large and the job may be healthy.
        """
        self.replace(files)
        deadline = time.monotonic() + _FOR_OTHER_NODES
        while True:
            decision = self.folder.decide()
            live, seen = decision.attempt.live, {each.rank for each in decision.attempt.observations}
            is_whole = live.advancing or live.silent_hosts or seen >= set(decision.attempt.world)
            if is_whole or time.monotonic() > deadline or not self._job.is_alive:
                return decision
            time.sleep(2)

    def add_logs(self, others: Iterable[Path]) -> None:
        """Save the command's own output, and the files that its ranks write to."""
        names = {1: "stdout", 2: "stderr"}
        rings = {names[each.descriptors[0]]: each.ring.contents() for each in self._streams if each.ring}
        self._write({f"node-{self.folder.label}.{name}.log": data for name, data in rings.items() if data})
        own = {each.file: each.start for each in self._streams if each.file}
        self.folder.add_logs(dict.fromkeys(others, 0) | own)

    def report(self, before: str, after: str = "") -> None:
        report, after = self.folder.report(), f"{POINTER}{self.folder.path}\n{after}"
        if os.isatty(2):
            say(before)
            print_report(report, sys.stderr)
            say(after)
        else:
            print_report(report, text := io.StringIO())
            say(f"{before}\n{text.getvalue()}{after}")

    def report_failure(self, code: int) -> None:
        """Print the report on a job that failed. Its exit code is used as evidence only if there is no other."""
        ending = f"The watched command {f'exited with code {code}' if code > 0 else f'died of signal {-code}'}"
        if not self._shows_a_failure():
            self._write({f"exit-{self.folder.label}.log": f"{ending}\n".encode()})
        self.report(f"{ending}.")

    def _shows_a_failure(self) -> bool:
        with suppress(PostmortemError):  # it printed nothing
            return bool(self.folder.decide().candidates)
        return False

    def _write(self, files: Files) -> None:
        try:
            self.folder.write(files)
        except OSError as error:
            with suppress(OSError):
                self.folder.discard()
            say(f"Cannot write to {self.folder.path}: {error.strerror}. A temporary folder takes its place.")
            self.folder = Folder(Path(tempfile.mkdtemp(prefix="postmortem-")), self.folder.label)
            self.folder.write(files)
