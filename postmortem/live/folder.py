"""The folder that holds the evidence and its report. The watchers of several nodes may share it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from postmortem import pipeline
from postmortem.decide.decision import Decision
from postmortem.ingest.heap import without_collection
from postmortem.live.node import Files
from postmortem.read.evidence import GATHERED, SET_ASIDE
from postmortem.report.schema import Report
from postmortem.util.atomic import write_whole
from postmortem.util.errors import PostmortemError
from postmortem.util.hostlists import this_host
from postmortem.util.names import spelt_out

REPORT = "report.json"
_ALL = (*GATHERED, "logs-*.extract", "node-*.stdout.log", "node-*.stderr.log", "exit-*.log", REPORT)


class Folder:
    def __init__(self, path: Path, label: str) -> None:
        """`label` goes into file names, to keep this process's files apart from those of others."""
        self.path, self.label = path, label
        self._own: set[Path] = set()
        self._is_new = False

    def create(self) -> None:
        self._is_new |= not self.path.exists()
        self.path.mkdir(parents=True, exist_ok=True)

    def write(self, files: Files) -> None:
        self.create()
        for name, data in files.items():
            self._own.add(self.path / name)
            write_whole(self.path / name, data)

    def add_logs(self, logs: Mapping[Path, int]) -> None:
        """Save an extract of each log from its offset on, so that the verdict stays the same while the logs grow."""
        if logs:
            self.create()
            self._own.add(path := self.path / f"logs-{self.label}.extract")
            with suppress(PostmortemError):  # they are all empty
                starts = {str(log): start for log, start in logs.items()}
                pipeline.extract(logs, slice(None), path, (), this_host(), "", starts)

    def own_files(self) -> Files:
        return {path.name: path.read_bytes() for path in self._own if path.exists()}

    def load(self) -> pipeline.Loaded:
        with without_collection():
            return pipeline.load([self.path], pipeline.Options())

    def decide(self) -> Decision:
        loaded = self.load()
        return loaded.decided[loaded.choose(None)][-1]

    def report(self, loaded: pipeline.Loaded | None = None) -> Report:
        """It is saved in the folder too. `loaded` is from a caller that has just loaded that."""
        with without_collection():
            loaded = loaded or self.load()
            report = pipeline.report_on(loaded, loaded.choose(None), pipeline.Options())
        own = spelt_out(str(self.path / REPORT))
        report.inputs.skipped = [each for each in report.inputs.skipped if each.file != own]
        with suppress(OSError):  # on a full disk it can still be printed
            write_whole(self.path / REPORT, report.model_dump_json(indent=2).encode())
        return report

    def discard(self) -> None:
        """Delete what this process wrote, and the folder too if this process made it and it is empty."""
        while self._own:
            self._own.pop().unlink(missing_ok=True)
        with suppress(OSError):
            if self._is_new:
                self.path.rmdir()

    def set_aside(self) -> Path | None:
        """Move all evidence to a subfolder that `analyze` skips, and return that.

        None if the folder holds no snapshot or log of ours. Its files may then be someone else's.
        """
        if not any(self._matching(["snapshot-*.json", "logs-*.extract", "node-*.std???.log"])):
            return None
        place = self.path / SET_ASIDE / f"{datetime.now():%Y%m%d-%H%M%S}"
        place.mkdir(parents=True, exist_ok=True)
        for file in self._matching(_ALL):
            with suppress(FileNotFoundError):  # another node's watcher was quicker
                file.rename(place / file.name)
        return place

    def _matching(self, patterns: Iterable[str]) -> list[Path]:
        return [file for pattern in patterns for file in self.path.glob(pattern)]
