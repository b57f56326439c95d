"""What the read stage hands on, and its record of what it could not."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from postmortem.util.bugs import is_bug


@dataclass(frozen=True)
class Log:
    name: str
    blocks: Iterator[bytes]
    """Bytes in an ASCII-compatible encoding, cut at line ends. Consume them before asking for the next source."""
    is_plain: bool = False
    """Whether they are the very bytes of a file on disk."""
    bulk: int = 1
    """How many times more bytes than text they hold, where each line is a JSON record."""


@dataclass(frozen=True)
class Dump:
    """A file that is read whole: a dump of Flight Recorder or py-spy, a snapshot, or RAS's JSON."""

    name: str
    data: bytes


@dataclass(frozen=True)
class Packed:
    """What `postmortem extract` wrote."""

    name: str
    version: int
    data: bytes


Source = Log | Dump | Packed


@dataclass
class Coverage:
    """What became of each input."""

    files: int = 0
    size: int = 0
    """Bytes read, after decompression."""
    skipped: dict[str, str] = field(default_factory=dict)
    """Why each file was left unread."""
    damaged: dict[str, str] = field(default_factory=dict)
    """Why each file was read only in part."""
    modified: dict[str, float] = field(default_factory=dict)
    """When each file on disk last changed, in seconds since the epoch."""
    missing_hosts: list[str] = field(default_factory=list)
    """The nodes whose extract is missing or empty."""

    @property
    def met_a_bug(self) -> bool:
        return any(map(is_bug, [*self.skipped.values(), *self.damaged.values()]))
