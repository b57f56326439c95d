"""Save what a request sends into a folder, with the files' own paths and times."""

import io
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import BinaryIO

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message

from postmortem.web.errors import Refusal
from postmortem.web.places import is_free, places_for, safe_path

PASTED = "pasted.txt"
MOST_FILES = 20_000
_TIME = re.compile(r"-?\d{1,10}(?:\.\d+)?")
_BLOCK = 1 << 20


@dataclass(frozen=True)
class Fields:
    """What the form held beside its files."""

    text: str = ""
    redact: bool = False
    sample: bool = False


async def receive(request: Request, folder: Path, megabytes: int) -> Fields:
    """Any body but multipart is one log: `curl --data-binary` calls its body a form."""
    request = _bounded(request, megabytes)
    try:
        if request.headers.get("content-type", "").startswith("multipart/form-data"):
            async with request.form(max_files=MOST_FILES, max_part_size=megabytes * 10**6) as form:
                return await run_in_threadpool(_save_form, form, folder)
        with (folder / PASTED).open("wb") as file:
            async for chunk in request.stream():
                await run_in_threadpool(file.write, chunk)
        return Fields()
    except (HTTPException, ValueError) as error:
        raise Refusal(400, f"The upload is malformed: {getattr(error, 'detail', error)}") from error
    except OSError as error:
        raise Refusal(507, f"The server could not store the upload: {error.strerror}.") from error


def _bounded(request: Request, megabytes: int) -> Request:
    """A length that is declared too large is refused unread; an undeclared one, once it passes the limit."""
    refusal = Refusal(413, f"That is more than the {megabytes} MB that this server takes. Compress it.")
    room = megabytes * 10**6
    if int(request.headers.get("content-length", 0)) > room:
        raise refusal

    async def counted() -> Message:
        nonlocal room
        message = await request.receive()
        if (room := room - len(message.get("body", b""))) < 0:
            raise refusal
        return message

    return Request(request.scope, counted)


def _save_form(form: FormData, folder: Path) -> Fields:
    fields = Fields(_text(form, "text"), "redact" in form, "sample" in form)
    if fields.sample:  # it is analysed alone
        return fields
    uploads = [each for _, each in form.multi_items() if isinstance(each, UploadFile) and (each.filename or each.size)]
    for upload, modified in zip(uploads, _times(_text(form, "modified"), len(uploads)), strict=True):
        _save(upload.file, safe_path(upload.filename or ""), folder, modified)
    if fields.text.strip():
        _save(io.BytesIO(fields.text.encode(errors="replace")), PurePath(PASTED), folder, None)
    return fields


def _text(form: FormData, name: str) -> str:
    return value if isinstance(value := form.get(name), str) else ""


def _times(listed: str, files: int) -> list[float | None]:
    """When each file last changed, which a multipart body does not say by itself."""
    if not listed:
        return [None] * files
    times = listed.replace(",", " ").split()
    if len(times) != files or not all(map(_TIME.fullmatch, times)):
        raise Refusal(400, f"`modified` must list a time for each file, in seconds since 1970. Files sent: {files}.")
    return list(map(float, times))


def _save(content: BinaryIO, path: PurePath, folder: Path, modified: float | None) -> None:
    """A file that was sent twice counts once. Another one with the same path counts too."""
    place = next(place for place in places_for(path, folder) if is_free(place) or _holds(place, content))
    place.parent.mkdir(parents=True, exist_ok=True)
    content.seek(0)
    with place.open("wb") as file:
        shutil.copyfileobj(content, file)
    if modified is not None:
        os.utime(place, (modified, modified))


def _holds(place: Path, content: BinaryIO) -> bool:
    if not place.is_file() or place.stat().st_size != content.seek(0, os.SEEK_END):
        return False
    content.seek(0)
    with place.open("rb") as file:
        return all(block == content.read(_BLOCK) for block in iter(lambda: file.read(_BLOCK), b""))
