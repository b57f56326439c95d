"""Bytes become text without colour codes, control characters or holes."""

import codecs
import re
from functools import lru_cache

_ESCAPE = re.compile(
    r"(?:\x1b|#033|\^\[|\\u001b|\\x1b|\\033|\ufffd|␛)\[[0-9;?]*[A-Za-z]|\x1b\][^\x07\x1b\n]*\x07?|\x1b\(B"
)
_COLOUR_WITHOUT_ESCAPE = re.compile(r"\[(?:[0-9]{1,2};)*(?:0|1|2|[349][0-9])m(?![a-z]*\])")
_CONTROL = bytes({*range(32), 127} - {*b"\t\n\r\x1b"})
_INVISIBLE = re.compile("[\x1b\x80-\x9f\ufeff\u200b-\u200f\u2028-\u202e\u2066-\u2069]")


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


codecs.register_error("postmortem.latin-1", _as_latin_1)


def decode(data: bytes) -> str:
    r"""UTF-8, with Latin-1 for the bytes that are not.

    >>> decode(b"\x1b[31mcaf\xe9\x1b[0m\0\0\r\n")
    'café\n'
    """
    return clean(data.translate(None, _CONTROL).decode(errors="postmortem.latin-1"))


@lru_cache(maxsize=4096)
def one_line(text: str, longest: int = 400) -> str:
    r"""A value from a dump or from JSON, as clean as a log's line.

    >>> one_line("\x1b[31mtwo\nlines")
    'two lines'
    """
    return " ".join(decode(text[:longest].encode(errors="replace")).split())


def clean(text: str) -> str:
    if "[0m" in text or "\x1b" in text:
        text = _ESCAPE.sub("", text).replace("\x1b", "")
        if "[0m" in text:
            text = _COLOUR_WITHOUT_ESCAPE.sub("", text)
    if not text.isascii():
        text = _INVISIBLE.sub("", text).replace("\xa0", " ")
    return text.replace("\r\n", "\n") if "\r" in text else text  # one character is found ten times faster than two
