"""Inflate gzip with zlib-ng, which is several times quicker than zlib, and keep all that stands before any damage.

`gzip_ng.open` drops its last buffer when a file is cut short or fails its checksum. In a log, that holds the errors.
"""

import io
from collections.abc import Iterator
from typing import IO

from zlib_ng import zlib_ng

from postmortem.read.blocks import BLOCK

_GZIP = 16 + zlib_ng.MAX_WBITS
_TRAILER = 8


class Gzipped(io.RawIOBase):
    def __init__(self, stream: IO[bytes]) -> None:
        self._chunks, self._chunk = filter(None, _inflated(stream)), io.BytesIO()

    def read(self, size: int = -1) -> bytes:
        if not (data := self._chunk.read(size)):
            self._chunk = io.BytesIO(next(self._chunks, b""))
        return data or self._chunk.read(size)


def _inflated(stream: IO[bytes]) -> Iterator[bytes]:
    inflater = zlib_ng.decompressobj(_GZIP)
    while packed := stream.read(BLOCK // 4):
        for data in packed[:-_TRAILER], packed[-_TRAILER:]:  # the call that meets a wrong checksum gives no text
            while data := data.lstrip(b"\0") if inflater.eof else data:
                if inflater.eof:  # a further member, as `cat a.gz b.gz` gives
                    inflater = zlib_ng.decompressobj(_GZIP)
                yield inflater.decompress(data, BLOCK)
                data = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
    if not inflater.eof:
        yield inflater.flush()
        raise EOFError("Compressed file ended before the end-of-stream marker was reached")
