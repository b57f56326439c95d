"""Write a file so that no reader ever sees half of it."""

import os
from pathlib import Path


def write_whole(path: Path, data: bytes, mode: int | None = None) -> None:
    """Write the file under another name, and then rename it.

    A rename replaces a link or a FIFO, where opening would follow the link or block. Without a `mode`, the umask
    decides who may read the file.
    """
    partial = path.with_name(f".postmortem.{os.urandom(8).hex()}")
    descriptor = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666 if mode is None else 0o600)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            if mode is not None:
                os.fchmod(descriptor, mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
