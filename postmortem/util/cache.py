"""Keep what is slow to derive from postmortem's own files, such as Lark's tables, for the user's next run.

Nothing from a log is ever kept. A cache that is missing, stale, damaged or not ours alone only costs its rebuilding.
"""

import hashlib
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from postmortem.util.atomic import write_whole


def remembered(name: str, sources: Iterable[bytes], build: Callable[[], bytes]) -> bytes:
    """What `build` gives, which must depend on `sources` alone."""
    if (folder := _folder()) is None:
        return build()
    origin = b"\0".join(sources)
    with suppress(OSError), (folder / name).open("rb") as file:
        if _is_private(os.fstat(file.fileno())):  # it will be unpickled
            seal, content = file.readline(), file.read()
            if seal == _seal(origin, content):
                return content
    content = build()
    with suppress(OSError):
        write_whole(folder / name, _seal(origin, content) + content, 0o600)
    return content


def _folder() -> Path | None:
    """None without a home, as in an epilog, and in another user's home, where `sudo` may leave us."""
    base = Path(os.environ.get("XDG_CACHE_HOME") or Path(os.environ.get("HOME", ""), ".cache"))
    folder = Path(os.environ.get("POSTMORTEM_CACHE", base / "postmortem"))
    with suppress(OSError):
        if folder.is_absolute() and _is_ours(next(filter(Path.exists, (folder, *folder.parents))).stat()):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            return folder if _is_private(folder.stat()) else None
    return None


def _is_ours(status: os.stat_result) -> bool:
    return sys.platform != "win32" and status.st_uid == os.geteuid()


def _is_private(status: os.stat_result) -> bool:
    return _is_ours(status) and not status.st_mode & 0o022


def _seal(origin: bytes, content: bytes) -> bytes:
    return hashlib.sha256(origin + content).hexdigest().encode() + b"\n"
