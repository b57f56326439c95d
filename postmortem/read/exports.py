"""Tell the export of a log service, as JSON or as a table, from a plain log and from data, and open it."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import Any

from postmortem.read.documents import JSON_LINE, depth_of, records_in_document
from postmortem.read.fields import fields_of, role_of, unmarked
from postmortem.read.flat import flatten
from postmortem.read.records import Finder, Record, parse_json, records_in_line
from postmortem.read.tables import Table, table_in
from postmortem.util import limits

OnFault = Callable[[str], None]
_Reader = Callable[[Iterable[bytes], Finder, OnFault], Iterator[Record]]

_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson", ".ipynb"}
_TABLE_SUFFIXES = {".csv", ".tsv"}
_PACKED_SUFFIX = re.compile(r"\.(?:gz|bz2|xz|zst)$")
_OPENS_AS_JSON = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:["{\[\]]|-?[\d.]+\s*[,\]]|$))')
_BYTES = re.compile(r'":\s*\[\d+,\s*\d+,')
_PRINTED_BY_A_JOB = re.compile(
    r"^(?:\[\w+\]:)?(?:\[rank\d+\]:|\[?[IWE]\d{3,4} \d\d:\d\d:\d\d\.)| NCCL (?:INFO|WARN) "
    r"|\ATraceback \(most recent call last\):\s*\Z",
    re.M,
)
_SAMPLED = 40
_MOST_BULK = 16


@dataclass(frozen=True)
class Export:
    """A file whose text must be taken out of its records before it can be searched."""

    read: _Reader
    finder: Finder

    def blocks(self, blocks: Iterable[bytes], on_fault: OnFault) -> Iterator[bytes]:
        return flatten(self.read(blocks, self.finder, on_fault))


@dataclass(frozen=True)
class Searchable:
    """A file that is searched as it is. Records that stand one to a line are opened where the scan keeps them."""

    bulk: int = 1
    """Bytes of the file for each byte of text."""


@dataclass(frozen=True)
class NoLog:
    reason: str


def layout_of(name: str, head: bytes, *, goes_on: bool) -> Export | Searchable | NoLog:
    """What a file is that starts with these bytes."""
    suffix = PurePath(_PACKED_SUFFIX.sub("", name.lower())).suffix
    text = _decode(head if b"\n" in head else head.replace(b"\r", b"\n"))
    lines = [f"{line}\n" for line in text.split("\n", 4 * _SAMPLED)[: 4 * _SAMPLED]]
    if not _OPENS_AS_JSON.match(text) and (table := table_in(lines, is_named_so=suffix in _TABLE_SUFFIXES)):
        return _as_table(table, head, lines, is_named_so=suffix in _TABLE_SUFFIXES)
    filled = [line for line in lines if line.strip()]
    is_named_so = suffix in _JSON_SUFFIXES and bool(_OPENS_AS_JSON.match(text))
    is_json = is_named_so or len(list(filter(JSON_LINE.match, filled))) > 0.8 * len(filled)
    if not is_json:
        return Searchable()
    if found := _as_json(head, text, filled):
        return found
    if suffix == ".ipynb" or text.lstrip("{ \n").startswith('"cells"'):
        return Export(_in_document, Finder()) if goes_on else NoLog("a notebook without outputs")
    if not (is_named_so or (not goes_on and _is_one_value(text))):
        return Searchable()
    how_far = f" in its first {limits.JSON_DEPTH} levels" if depth_of(text) > limits.JSON_DEPTH else ""
    return NoLog(f"JSON without log records{how_far}")


def _is_one_value(text: str) -> bool:
    """Not one short line, which a program may print as its last words."""
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return "\n" in text.strip() or len(text) > limits.CITATION_LENGTH


def _as_table(table: Table, head: bytes, lines: list[str], *, is_named_so: bool) -> Export | Searchable | NoLog:
    read = partial(_in_table if b"\n" in head else _in_one_line_table, table)
    if any(record.text for record in read([head], Finder(), _ignore)):
        return Export(read, Finder())
    if (key := _text_key([row for _, row in table.rows(lines, _ignore)])) is not None:
        return Export(read, Finder(key))
    if is_named_so and len(table.columns) > 1:
        return NoLog("a table without a column of log text, such as `message`")
    return Searchable()


def _as_json(head: bytes, text: str, lines: list[str]) -> Export | Searchable | None:
    is_by_line = 2 * sum(line.startswith("{") and line.rstrip().endswith("}") for line in lines) >= max(3, len(lines))
    read = _in_lines if is_by_line else _in_document
    if is_by_line:
        records = [record for line in lines[:_SAMPLED] for record in records_in_line(Record(1, line))]
        if records and max(map(len, lines)) < limits.LINE_LENGTH and not _BYTES.search(text):
            bulk = sum(map(len, lines[:_SAMPLED])) // sum(len(record.text) + 1 for record in records)
            return Searchable(max(1, min(bulk, _MOST_BULK)))
    if _are_a_log(list(_in_document([head], Finder(), _ignore, with_plain_lines=False))):
        return Export(read, Finder())
    key = _text_key(list(map(parse_json, lines)) if is_by_line else parse_json(text))
    return None if key is None else Export(read, Finder(key))


def _are_a_log(records: list[Record]) -> bool:
    """A configuration, too, may have a `message` or a `log`, but it is a word or two, and has no time."""
    filled = [record for record in records if record.text]
    is_plainly_one = any(record.time or record.ending or "Error" in record.text for record in filled)
    return is_plainly_one or sum(" " in record.text for record in filled) > 2


def _text_key(value: Any) -> str | None:
    """Of fields with unknown names, the one that most often holds what only a job prints, or a log record's words."""
    counts: Counter[str] = Counter()
    values = [("", value)]
    for key, each in values:
        if isinstance(each, dict) and "cells" not in each:
            values += each.items()
            counts.update(_keys_of_words(each))
        elif isinstance(each, list):
            values += ((key, inner) for inner in each)
        elif isinstance(each, str) and _PRINTED_BY_A_JOB.search(unmarked(each)[0]):
            counts[key] += _SAMPLED
    return max(counts, key=counts.__getitem__, default=None)


def _keys_of_words(record: dict[str, Any]) -> list[str]:
    """The fields that hold several words, if others say when and where, as those of a log record do."""
    roles = fields_of(record).keys()
    if "time" not in roles or roles.isdisjoint({"host", "stream", "pipe", "level"}):
        return []
    return [
        key for key, value in record.items() if isinstance(value, str) and value.count(" ") > 2 and not role_of(key)
    ]


def _in_table(table: Table, blocks: Iterable[bytes], finder: Finder, on_fault: OnFault) -> Iterator[Record]:
    return table.records(_lines(blocks), finder, on_fault)


def _in_one_line_table(table: Table, blocks: Iterable[bytes], finder: Finder, on_fault: OnFault) -> Iterator[Record]:
    """Excel for the Mac ends rows in carriage returns alone."""
    records = _in_table(table, (block.replace(b"\r", b"\n") for block in blocks), finder, on_fault)
    return (record._replace(line=1) for record in records)


def _in_lines(blocks: Iterable[bytes], finder: Finder, _on_fault: OnFault) -> Iterator[Record]:
    for number, line in enumerate(_lines(blocks), 1):
        plain = Record(number, line.removesuffix("\n"))
        value = parse_json(line) if line.startswith("{") else None
        yield from finder.records(value, plain) if value else (plain,)


def _in_document(
    blocks: Iterable[bytes], finder: Finder, on_fault: OnFault, *, with_plain_lines: bool = True
) -> Iterator[Record]:
    data = bytearray()
    for block in blocks:
        data += block
        if len(data) > limits.EXPORT_BYTES:
            on_fault(f"only the first {limits.EXPORT_BYTES >> 20} MB of this JSON were read; export it as JSON lines")
            break
    return records_in_document(_decode(data), finder, on_fault, with_plain_lines=with_plain_lines)


def _lines(blocks: Iterable[bytes]) -> Iterator[str]:
    rest = bytearray()
    for block in blocks:
        rest += block
        if block.endswith(b"\n") or len(rest) > limits.EXPORT_BYTES:
            yield from _split(rest)
            rest.clear()
    yield from _split(rest)


def _split(data: bytearray) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", _decode(data))


def _decode(data: bytes | bytearray) -> str:
    text = data.decode("utf-8-sig", "replace").replace("\0", "")
    return text.replace("\r\n", "\n") if "\r" in text else text


def _ignore(_fault: str) -> None:
    """The head of a file is cut, and is read only to tell what the file is."""
