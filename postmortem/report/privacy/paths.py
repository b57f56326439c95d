"""Find the parts of absolute paths that may name somebody."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby, takewhile
from typing import Literal

from postmortem.report.privacy.addresses import is_public
from postmortem.report.privacy.words import is_a_file_name, is_common, is_of_common_words, is_of_folder_words
from postmortem.scan.spans import Span

Role = Literal["user", "dir", "library"]
"""`dir` is any number of folders that may be anybody's. In a `library` part nothing is a name."""

_START = r"://(?P<site>[^\s/]*)|(?<![\w.)\]}>*/%-])(?!//)|(?<=\\[nt])|(?<=\s-[IL])"
_PATH = re.compile(rf"(?:{_START})(?P<path>(?:/+(?:[\w.+=@%~\xa1-\xff-]*[\w+=%~]|\.\.?(?=/)))+)")
_ON_WINDOWS = re.compile(r"(?<![\w\\])(?:[A-Z]:|\\(?=\\+\w[\w.-]+\\))((?:\\+\w[\w .$-]{0,60}(?=\\))+\\+[\w.-]*\w)")
_PART = re.compile(r"[^/\\]+")
_LIBRARY = re.compile(r"(?:site|dist)-packages|python\d\.\d+|csrc|aten|c10|third_party")
_SYSTEM = re.compile(r"/(?:lib\d*|s?bin|sys|proc|usr/(?:lib\w*|s?bin|include|share|local/(?:cuda|lib|bin)[\w.-]*))/")
_NOBODYS = re.compile(r"/dev/(?:shm/(?:nccl|torch|cuda|psm)[^/]*|(?!shm/).*)|/(?:default_pg|\d{1,4}|none)/.*|/[^/]*")
"""A device, a library's shared memory, a key of the store, or a single word."""
_SITES_WITH_OWNERS = re.compile(
    r"github|huggingface|hf[.-]|wandb\.ai|comet|neptune|swanlab|modelscope|amazonaws|googleapis"
)
_DEPTH_OF_HOMES = 3
"""Down to here, even `adam` or `mark` may be a user."""


def parts_of_paths(text: str, users: Collection[str]) -> Iterator[tuple[Span, Role]]:
    """What is not given stays: a path's end, and the folders that anyone would call so."""
    for found in _PATH.finditer(text):
        parts = list(_PART.finditer(text, *found.span("path")))
        if found["site"] and is_public(found["site"]):
            yield from _owner_on_site(found["site"], parts)
        elif _SYSTEM.match(found["path"]):
            yield found.span("path"), "library"
        elif found["site"] or not _NOBODYS.fullmatch(found["path"]):
            yield from _parts_of_path(parts, users)
    for found in _ON_WINDOWS.finditer(text):
        yield from _parts_of_path(list(_PART.finditer(text, *found.span(1))), users)


def _owner_on_site(site: str, parts: list[re.Match[str]]) -> Iterator[tuple[Span, Role]]:
    owner = next((part for part in parts if part[0] not in ("api", "models", "datasets", "files")), None)
    if owner and _SITES_WITH_OWNERS.search(site) and not all(map(is_common, owner[0].split("-"))):
        yield owner.span(), "dir"


def _parts_of_path(parts: list[re.Match[str]], users: Collection[str]) -> Iterator[tuple[Span, Role]]:
    own = list(takewhile(lambda part: not _LIBRARY.fullmatch(part[0]), parts))
    if library := parts[len(own) :]:
        yield (library[0].start(), library[-1].end()), "library"
    end = _start_of_end([part[0] for part in own], users, is_whole=not library)

    def role_of(part: re.Match[str]) -> Role | None:
        if part[0] in users:
            return "user"
        return None if is_of_folder_words(part[0]) or part in own[end:] else "dir"

    for role, run in groupby(own, role_of):
        first, *rest = run
        if role == "user":
            yield from ((part.span(), role) for part in (first, *rest))
        elif role:
            yield (first.start(), (rest or [first])[-1].end()), role


def _start_of_end(words: list[str], users: Collection[str], *, is_whole: bool) -> int:
    """A path's end is its file, and the folders right above it that are made of common words."""
    *above, last = words or [""]
    end = len(words)
    if is_whole and (is_a_file_name(last) or above[-1:] == ["bin"] or any(word in users for word in above)):
        end -= 1
    while end > _DEPTH_OF_HOMES and is_of_common_words(words[end - 1]):
        end -= 1
    return end
