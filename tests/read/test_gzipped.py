"""A damaged .gz still gives all the text that stands before the damage."""

import gzip
import io
import random
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postmortem import analyze
from postmortem.read.gzipped import Gzipped
from tests.nccl_job import OUT_OF_MEMORY, traceback

STEPS = "".join(f"step {n} loss {random.Random(n).random():.6f} tokens/s 48211\n" for n in range(30_000)).encode()
PACKED = gzip.compress(STEPS + traceback(OUT_OF_MEMORY, 2).encode() + b"\n")


@pytest.mark.parametrize(
    ("data", "warnings"),
    [
        (PACKED, 0),
        (gzip.compress(STEPS) + PACKED, 0),
        (PACKED + bytes(100_000), 0),
        (PACKED[:-8], 1),
        (PACKED[:-8] + b"12345678", 1),
        (PACKED + b"other text", 1),
    ],
    ids=["whole", "two members", "padded", "without its trailer", "wrong checksum", "followed by junk"],
)
def test_error_in_the_last_line_is_found(data, warnings, tmp_path):
    (tmp_path / "job.log.gz").write_bytes(data)
    report = analyze(tmp_path)
    assert (report.verdict.cause, len(report.inputs.warnings)) == ("gpu-out-of-memory", warnings)


@given(st.integers(1, len(PACKED) - 1), st.sampled_from([1000, 1 << 16, 1 << 20]))
def test_cut_file_gives_all_that_zlib_finds_in_it(cut, size):
    stream, parts = Gzipped(io.BytesIO(PACKED[:cut])), []
    with pytest.raises(EOFError):
        parts.extend(iter(lambda: stream.read(size), b""))
    assert b"".join(parts) == zlib.decompressobj(31).decompress(PACKED[:cut])
