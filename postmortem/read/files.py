"""Find the files behind the paths that the user gave, and open them one by one."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from postmortem.read.evidence import SET_ASIDE
from postmortem.read.kinds import skip_reason
from postmortem.read.sources import Coverage, Source
from postmortem.read.streams import unpack
from postmortem.util import limits
from postmortem.util.errors import PostmortemError

STDIN = "-"
NEVER_LOGS = {".git", ".venv", "__pycache__", "node_modules", "site-packages", SET_ASIDE}


def find_files(paths: Iterable[str | os.PathLike[str]], coverage: Coverage) -> dict[str, int]:
    """The size of each file to read, by name. A file reached by several names is read once."""
    search = _Search(coverage)
    for path in paths:
        if path == STDIN:
            search.files[STDIN] = 0
        else:
            search.visit(Path(path), named=True)
    return search.files


class _Search:
    """`named` says that the user gave the path, and not merely a folder above it."""

    def __init__(self, coverage: Coverage) -> None:
        self.files: dict[str, int] = {}
        self._coverage = coverage
        self._seen: set[tuple[int, int]] = set()

    def visit(self, path: Path, *, named: bool) -> None:
        try:
            status = path.stat()
            if (identity := (status.st_dev, status.st_ino)) in self._seen:
                return
            self._seen.add(identity)
            if stat.S_ISDIR(status.st_mode):
                self._visit_folder(path, named=named)
            else:
                self._visit_file(path, status, named=named)
        except OSError as error:
            self._coverage.skipped[str(path)] = _reason(error)

    def _visit_folder(self, path: Path, *, named: bool) -> None:
        children = sorted(child for child in path.iterdir() if child.name not in NEVER_LOGS)
        if named and not children:
            self._coverage.skipped[str(path)] = "empty folder"
        for child in children:
            self.visit(child, named=False)

    def _visit_file(self, path: Path, status: os.stat_result, *, named: bool) -> None:
        if not (stat.S_ISREG(status.st_mode) or (named and stat.S_ISFIFO(status.st_mode))):
            self._coverage.skipped[str(path)] = "not a regular file"
        elif len(self.files) >= limits.FILES:
            raise PostmortemError(f"more than {limits.FILES} files; name the folder of one job")
        elif reason := skip_reason(path.name, named=named):
            self._coverage.skipped[str(path)] = reason
        else:
            self.files[str(path)] = status.st_size
            self._coverage.modified[str(path)] = status.st_mtime


def open_files(names: Iterable[str], coverage: Coverage) -> Iterator[Source]:
    for name in names:
        if name == STDIN:
            yield from unpack("<stdin>", sys.stdin.buffer, coverage)
            continue
        try:
            with Path(name).open("rb") as stream:
                yield from unpack(name, stream, coverage)
        except OSError as error:
            coverage.skipped[name] = _reason(error)


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
