"""Read parts of a plain file, so that several processes can share one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from postmortem.read.blocks import blocks_between
from postmortem.read.sources import Coverage, Log
from postmortem.read.streams import unpack
from postmortem.util.bugs import containing_bugs


@dataclass(frozen=True)
class Range:
    """The lines of a file that start between two offsets."""

    name: str
    start: int
    end: int
    is_last: bool
    bulk: int


def split_file(name: str, size: int, each: int) -> list[Range]:
    """No ranges, unless it is a log that needs no unpacking."""
    if not (log := _plain_log(name)):
        return []
    starts = range(0, size, each)
    return [Range(name, start, min(size, start + each), start + each >= size, log.bulk) for start in starts]


def read_range(part: Range) -> Iterator[bytes]:
    with Path(part.name).open("rb") as file:
        yield from blocks_between(file.fileno(), part.start, part.end)


def sample_of(name: str) -> bytes:
    """Some of a plain log's ordinary output: a little from each of several places."""
    with suppress(OSError), Path(name).open("rb") as file:
        size = file.seek(0, 2) if _plain_log(name) else 0
        return b"".join(file.read(1_500) for eighth in range(1, 8) if file.seek(size * eighth // 8))
    return b""


def _plain_log(name: str) -> Log | None:
    """A bug is left for the reading of the whole file to meet again, and to record."""
    with containing_bugs({}, name), suppress(OSError), Path(name).open("rb") as file:
        first = next(unpack(name, file, Coverage()), None)
        return first if isinstance(first, Log) and first.is_plain else None
    return None
