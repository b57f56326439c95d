"""A file's name may hold any bytes, and must stay text wherever it is written."""

import re

_UNPRINTABLE = re.compile("[\0-\x08\n-\x1f\x7f-\x9f\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_UNDECODED = range(0xDC80, 0xDD00)
"""Python keeps a byte of a name that is not UTF-8 as one of these."""


def spelt_out(text: str) -> str:
    r"""With control characters, and bytes that are not UTF-8, written as within a shell's `$'…'`.

    >>> print(spelt_out("caf\udce9\x1b[2J\n日志.log"))
    caf\xe9\x1b[2J\n日志.log
    """
    return _UNPRINTABLE.sub(_escape, text)


def _escape(found: re.Match[str]) -> str:
    code = ord(found[0])
    return f"\\x{code & 0xFF:02x}" if code in _UNDECODED else found[0].encode("unicode_escape").decode()
