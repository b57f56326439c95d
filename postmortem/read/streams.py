"""Unwrap one byte stream: compression, archives and wide encodings."""

import bz2
import codecs
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import IO, Any

import zstandard
from zlib_ng import zlib_ng

from postmortem.read.blocks import BLOCK, blocks_between, blocks_of
from postmortem.read.exports import Export, NoLog, layout_of
from postmortem.read.gzipped import Gzipped
from postmortem.read.kinds import document_kind, not_a_log, skip_reason
from postmortem.read.sources import Coverage, Dump, Log, Packed, Source
from postmortem.util import limits

_HEAD = 1 << 16

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": Gzipped,
    b"BZh": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
    b"\x28\xb5\x2f\xfd": lambda stream: zstandard.ZstdDecompressor().stream_reader(stream, read_across_frames=True),
}
# zipfile raises RuntimeError for a password and NotImplementedError, its subclass, for a method that it lacks.
_DAMAGE: tuple[Any, ...] = (
    OSError, EOFError, RuntimeError, zlib.error, zlib_ng.error, lzma.LZMAError, zstandard.ZstdError,
    tarfile.TarError, zipfile.BadZipFile,
)  # fmt: skip


def unpack(name: str, stream: IO[bytes], coverage: Coverage, depth: int = 0) -> Iterator[Source]:
    """The logs and dumps in a stream, which need not be seekable. An archive's members are named `archive/member`."""
    if depth > limits.NESTING:
        coverage.skipped[name] = f"packed more than {limits.NESTING} layers deep"
        return
    head = _read(name, stream, _HEAD, coverage)
    if not head and name in coverage.damaged:
        coverage.skipped[name] = coverage.damaged.pop(name)
        return
    try:
        yield from _by_format(name, head, stream, coverage, depth)
    except _DAMAGE as error:
        coverage.damaged[name] = _describe(error)


def _by_format(name: str, head: bytes, rest: IO[bytes], coverage: Coverage, depth: int) -> Iterator[Source]:
    """The first bytes tell the format, whatever the name says."""
    whole = io.BufferedReader(_Rewound(head, rest))
    if decompress := next((open_ for magic, open_ in _DECOMPRESSORS.items() if head.startswith(magic)), None):
        yield from unpack(name, decompress(whole), coverage, depth + 1)
    elif head[257:262] == b"ustar":
        yield from _unpack_members(name, _tar_members(whole), coverage, depth)
    elif head.startswith(b"PK\x03\x04"):
        seekable = rest if depth == 0 and rest.seekable() else io.BytesIO(whole.read(limits.DUMP_BYTES))
        yield from _unpack_members(name, _zip_members(seekable), coverage, depth)
    elif extract := re.match(rb'{"postmortem_extract":(\d{1,9})', head):
        yield Packed(name, int(extract[1]), whole.read(limits.DUMP_BYTES))
    elif document_kind(head):
        data = whole.read(limits.DUMP_BYTES)
        coverage.size += len(data)
        yield Dump(name, data)
    else:
        yield from _text(name, head, rest, coverage, depth)


def _text(name: str, head: bytes, rest: IO[bytes], coverage: Coverage, depth: int) -> Iterator[Log]:
    def chunks() -> Iterator[bytes]:
        yield head
        while name not in coverage.damaged and (chunk := _read(name, rest, BLOCK, coverage)):
            yield chunk

    encoding = _wide_encoding(head)
    narrow_head = head.decode(encoding, "replace").encode() if encoding else head
    goes_on = len(head) == _HEAD
    reason = not_a_log(narrow_head, goes_on=goes_on)
    layout = NoLog(reason) if reason else layout_of(name, narrow_head, goes_on=goes_on)
    if isinstance(layout, NoLog):
        coverage.skipped[name] = layout.reason
        return
    size = 0
    if encoding:
        blocks = blocks_of(text.encode() for text in codecs.iterdecode(chunks(), encoding, "replace"))
    elif depth == 0 and goes_on and (size := _size_on_disk(rest)):
        blocks = blocks_between(rest.fileno(), 0, size)  # its size now, so that a file that is still growing has an end
    else:
        blocks = blocks_of(chunks())
    blocks = _counted(name, blocks, coverage, packed=depth > 0)
    if isinstance(layout, Export):
        yield Log(name, _opened(name, layout, blocks, coverage), bulk=2)
    else:
        yield Log(name, blocks, is_plain=bool(size), bulk=layout.bulk)


def _opened(name: str, export: Export, blocks: Iterator[bytes], coverage: Coverage) -> Iterator[bytes]:
    """An export may prove to be empty only at its end, and is then among the skipped."""
    faults: list[str] = []
    is_empty = True
    for block in export.blocks(blocks, faults.append):
        is_empty = False
        yield block
    if is_empty:
        coverage.skipped[name] = faults[0] if faults else "JSON without log records"
    elif faults:
        coverage.damaged.setdefault(name, faults[0])


def _size_on_disk(stream: IO[bytes]) -> int:
    """0 for a pipe, for text in memory, and for a file of which a part was read before we got it."""
    is_file = hasattr(os, "pread") and isinstance(stream, io.BufferedReader) and stream.seekable()
    return os.fstat(stream.fileno()).st_size if is_file and stream.tell() == _HEAD else 0


def _counted(name: str, blocks: Iterator[bytes], coverage: Coverage, *, packed: bool = False) -> Iterator[bytes]:
    hole = 0
    try:
        for block in blocks:
            coverage.size += len(block)
            hole = hole + len(block) if packed and b"\n" not in block and b"\r" not in block else 0
            if hole > limits.PACKED_LINE or (packed and coverage.size > limits.UNPACKED_BYTES):
                coverage.damaged[name] = "it unpacks to more than any log would, so the rest was left"
                return
            yield block
    except OSError as error:
        coverage.damaged[name] = _describe(error)


def _wide_encoding(head: bytes) -> str | None:
    """PowerShell's `>` writes UTF-16."""
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if re.match(rb"(?:[\t-~]\0){16}", head):
        return "utf-16-le"
    return "utf-16-be" if re.match(rb"(?:\0[\t-~]){16}", head) else None


def _read(name: str, stream: IO[bytes], size: int, coverage: Coverage) -> bytes:
    """Up to `size` bytes. Where the stream is damaged, those before the damage."""
    read = getattr(stream, "read1", stream.read)
    parts = []
    try:
        while size > 0 and (part := read(size)):
            parts.append(part)
            size -= len(part)
    except _DAMAGE as error:
        coverage.damaged[name] = _describe(error)
    return b"".join(parts)


def _describe(error: Exception) -> str:
    return f"cut short or damaged ({error})"


def _unpack_members(
    archive: str, members: Iterator[tuple[str, IO[bytes]]], coverage: Coverage, depth: int
) -> Iterator[Source]:
    empty = True
    for count, (member, stream) in enumerate(members):
        empty = False
        if count == limits.FILES or coverage.size > limits.UNPACKED_BYTES:
            coverage.damaged[archive] = f"only its first {count} files were read"
            return
        name = f"{archive}/{member.removeprefix('./')}"
        if reason := skip_reason(PurePosixPath(member).name, named=False):
            coverage.skipped[name] = reason
        else:
            yield from unpack(name, stream, coverage, depth + 1)
    if empty:
        coverage.skipped[archive] = "empty archive"


def _tar_members(stream: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for member in archive:
            if member.isfile() and (content := archive.extractfile(member)):
                yield member.name, content


def _zip_members(stream: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    with zipfile.ZipFile(stream) as archive:
        for member in archive.infolist():
            if not member.is_dir():
                with archive.open(member) as content:
                    yield member.filename, content


class _Rewound(io.RawIOBase):
    """A stream with the bytes already taken from it put back in front."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(min(len(buffer), BLOCK))
        buffer[: len(data)] = data
        return len(data)
