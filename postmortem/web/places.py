"""Where an uploaded file goes: under the path that it was sent with, as far as that is safe and free."""

import re
from collections.abc import Iterator
from itertools import count, product
from pathlib import Path, PurePath
from string import ascii_lowercase

from postmortem.read.files import STDIN

_LONGEST_NAME, _LONGEST_PATH = 200, 800
"""In bytes. File systems allow 255 and at least 1,024."""
_MOST_PARTS = 32


def safe_path(sent: str) -> PurePath:
    r"""A relative path that cannot leave its folder. What is too long loses its start, since the end says most.

    >>> [str(safe_path(sent)) for sent in ("run/0/stderr.log", "/../../a.log", "C:\\logs\\a.log", "..", "-")]
    ['run/0/stderr.log', 'a.log', 'logs/a.log', 'upload', 'upload']
    """
    printable = "".join(filter(str.isprintable, sent))
    names = re.split(r"^[A-Za-z]:\\|[/\\]", printable)
    short_names = (name.encode()[-_LONGEST_NAME:].decode(errors="ignore") for name in names)
    parts = [name for name in short_names if name.strip(".")][-_MOST_PARTS:]
    while len("/".join(parts).encode()) > _LONGEST_PATH:
        del parts[0]
    return PurePath("upload") if parts in ([], [STDIN]) else PurePath(*parts)


def places_for(path: PurePath, folder: Path) -> Iterator[Path]:
    """The path itself, and then those for its namesakes. `page/form-files.js` labels them in the same way.

    A label has no digits, which could be taken for a rank. It stands in front, since a name's end has a meaning.

    >>> places = places_for(PurePath("logs/stderr.log"), Path())
    >>> str(next(places)), str(next(places))
    ('logs/stderr.log', '(b) logs/stderr.log')
    """
    for length in count(1):
        for label in map("".join, product(ascii_lowercase, repeat=length)):
            yield folder / (path if label == "a" else f"({label}) {path}")


def is_free(place: Path) -> bool:
    return not place.exists() and not any(map(Path.is_file, place.parents))
