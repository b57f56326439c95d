"""The file that `postmortem extract` writes: the windows of one node's logs, and what they cover.

It holds text and no judgement, so a later release with better grammars and causes can still read it.
"""

import base64
import gzip
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from postmortem.read.sources import Coverage, Dump, Packed
from postmortem.scan.spans import Window
from postmortem.util.atomic import write_whole
from postmortem.util.errors import PostmortemError
from postmortem.util.hostlists import expand
from postmortem.util.names import spelt_out

VERSION = 1


@dataclass(frozen=True)
class Scanned:
    name: str
    windows: list[Window]


class _Model(BaseModel):
    model_config = ConfigDict(defer_build=True)


class _File(_Model):
    name: str
    modified: float | None
    windows: list[tuple[int, int, str]] = []
    """Offset, first line and bytes, the latter as Latin-1."""
    dump: str | None = None
    """In base 64."""


class Extract(_Model):
    postmortem_extract: int = VERSION
    host: str
    expected_hosts: str = ""
    """All the nodes that were asked for one, as a SLURM host list."""
    size: int
    skipped: dict[str, str]
    damaged: dict[str, str]
    files: list[_File]


def from_offset(source: Scanned | Dump, start: int) -> Scanned | Dump:
    if isinstance(source, Dump) or not start:
        return source
    return Scanned(source.name, [part for window in source.windows for part in window.cut([(start, window.end)])])


def write_extract(
    output: Path, sources: Iterable[Scanned | Dump], coverage: Coverage, host: str, expected: str
) -> None:
    files = []
    for source in sources:
        file = _File(name=spelt_out(str(Path(source.name).absolute())), modified=coverage.modified.get(source.name))
        if isinstance(source, Dump):
            file.dump = base64.b64encode(source.data).decode()
        else:
            file.windows = [(w.offset, w.first_line, w.data.decode("latin-1")) for w in source.windows]
        files.append(file)
    skipped, damaged = ({spelt_out(name): each[name] for name in each} for each in (coverage.skipped, coverage.damaged))
    facts = {"size": coverage.size, "skipped": skipped, "damaged": damaged}
    extract = Extract.model_validate({"host": host, "expected_hosts": expected, "files": files} | facts)
    try:
        write_whole(output, gzip.compress(extract.model_dump_json().encode(), compresslevel=6))
    except OSError as error:
        raise PostmortemError(f"cannot write {output}: {error.strerror}") from error


def merge_extracts(packed: list[Packed], coverage: Coverage) -> Iterator[Scanned | Dump]:
    """Each file keeps its own path, with `host:` in front where several nodes have different files there."""
    extracts = [extract for each in packed if (extract := _load(each, coverage))]
    distinct = {
        (file.name, file.model_dump_json()): (extract.host, file) for extract in extracts for file in extract.files
    }
    namesakes = Counter(name for name, _ in distinct)
    for host, file in distinct.values():
        name = file.name if namesakes[file.name] == 1 else f"{host}:{file.name}"
        if file.modified:
            coverage.modified[name] = file.modified
        if file.dump is None:
            yield Scanned(
                name, [Window(offset, line, text.encode("latin-1", "replace")) for offset, line, text in file.windows]
            )
        else:
            yield Dump(name, base64.b64decode(file.dump.encode() + b"=="))

    for extract in extracts:
        coverage.size += extract.size
        coverage.skipped |= {f"{extract.host}:{name}": reason for name, reason in extract.skipped.items()}
        coverage.damaged |= {f"{extract.host}:{name}": reason for name, reason in extract.damaged.items()}
    expected = {host for hostlist in {extract.expected_hosts for extract in extracts} for host in expand(hostlist)}
    failed = {extract.host for extract in extracts if extract.skipped and not extract.files}
    coverage.missing_hosts = sorted(expected - {extract.host for extract in extracts} | failed)


def _load(packed: Packed, coverage: Coverage) -> Extract | None:
    if packed.version > VERSION:
        coverage.skipped[packed.name] = f"an extract of version {packed.version}, which needs a newer postmortem"
        return None
    try:
        return Extract.model_validate_json(packed.data)
    except ValidationError:
        coverage.skipped[packed.name] = "an extract that is cut short or damaged"
        return None
