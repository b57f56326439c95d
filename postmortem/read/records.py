"""Find the log records in a JSON value of any nesting, in a table's row, or in a container runtime's line."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic_core import from_json

from postmortem.read.fields import as_time, fields_of, unmarked
from postmortem.util import limits

_CRI = re.compile(r"(\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+)) (stdout|stderr) ([PF])(?: |$)")
_JSON = re.compile(r'\s*(?:\[\s*)*(?:\{\s*"|\[\s*")')
_NUMBER = re.compile(r"(?i)[\d.e+-]+|nan|[+-]?inf")
_FIRST_WORDS = 48


class Origin(NamedTuple):
    """Who wrote a record, as whatever shipped it says."""

    host: str = ""
    stream: str = ""
    """A log stream, container or file."""
    pid: str = ""
    pipe: str = ""
    """`stdout` or `stderr`."""


class Record(NamedTuple):
    """One line of text, with what its envelope said."""

    line: int
    """Where the text stands in the file, counted as `grep -n` counts."""
    text: str
    time: str = ""
    """As it is written there."""
    origin: Origin = Origin()
    ending: str = ""
    """`F` for a line that is known to be full, and `P` for a part that the writer's next record continues."""
    follows: bool = False
    """Whether it is a further line of the record before."""
    joins: tuple[tuple[int, int], ...] = ()
    """Of one that was put together, the place in its text at which each further part starts, and that part's line."""

    def joined(self, following: "Record", between: str = "") -> "Record":
        start = self.text + between
        return self._replace(text=start + following.text, joins=(*self.joins, (len(start), following.line)))

    def part(self, text: str) -> "Record":
        """A stretch of its text, on the line that holds that stretch's first words."""
        if not self.joins:
            return self._replace(text=text)
        start = self.text.find(text[:_FIRST_WORDS])
        middle = start + min(len(text), _FIRST_WORDS) // 2 if start > 0 else 0
        line = next((line for place, line in reversed(self.joins) if place <= middle), self.line)
        joins = tuple((place - start, line) for place, line in self.joins if start >= 0 and place > middle)
        return self._replace(line=line, text=text, joins=joins)


def parse_json(text: str) -> Any:
    """The value, or as much of it as stands before a cut. None if it is no JSON."""
    with suppress(ValueError):
        return from_json(text.encode(errors="replace"), allow_partial="trailing-strings", cache_strings="keys")
    return None


def records_in_line(record: Record, depth: int = 0) -> list[Record]:
    r"""The records inside a line of JSON or of containerd; none if it is neither.

    >>> [(each.text, each.time) for each in records_in_line(Record(1, r'{"log": "step 1\n", "ts": 1777971600}'))]
    [('step 1', '1777971600')]
    """
    if cri := _CRI.match(record.text):
        origin = record.origin._replace(pipe=cri[2])
        inner = Record(record.line, record.text[cri.end() :], cri[1], origin, cri[3])
        return (cri[3] == "F" and _in_json(inner, depth)) or [inner]
    return _in_json(record, depth)


def _in_json(record: Record, depth: int) -> list[Record]:
    return list(Finder().records(parse_json(record.text), record, depth + 1)) if _JSON.match(record.text) else []


class Finder(NamedTuple):
    text_key: str | None = None
    """The field that holds the text, where its name is none of the usual ones."""

    def records(self, value: Any, around: Record, depth: int = 0, key: str = "") -> Iterator[Record]:
        """`around` holds what the values that enclose this one say. `key` is the field in which it stands."""
        if depth > limits.JSON_DEPTH:
            return
        if isinstance(value, dict):
            yield from self._in_object(value, around, depth)
        elif isinstance(value, list):
            yield from self._in_list(value, around, depth, key)
        elif isinstance(value, str) and key == self.text_key:
            yield from _lines([value], around, depth)
        elif isinstance(value, str) and "{" in value:
            text, line = unmarked(value, around.line)
            yield from _in_json(around._replace(line=line, text=text), depth)

    def _in_object(self, value: dict[str, Any], around: Record, depth: int) -> Iterator[Record]:
        if isinstance(cells := value.get("cells"), list):
            yield from _notebook_outputs(cells, around)
            return
        value = _with_plain_fields(value)
        fields = fields_of(value)
        around = _within(around, fields)
        if self.text_key is None and (texts := _texts(fields, around)):
            yield from _lines(texts, around, depth)
            return
        for key, inner in value.items():
            yield from self.records(inner, around, depth + 1, key)

    def _in_list(self, values: list[Any], around: Record, depth: int, key: str) -> Iterator[Record]:
        match values:
            case [time, str(text), *_] if as_time(time) and not _is_number(text) and not as_time(text):  # Loki
                yield from _lines([text], around._replace(time=as_time(time)), depth)
            case [{"field": str(), "value": _}, *_]:  # CloudWatch Insights
                yield from self._in_object(_from_pairs(values, "field"), around, depth + 1)
            case _:
                for value in values:
                    yield from self.records(value, around, depth + 1, key)


def _is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(unmarked(text)[0]))


def _within(around: Record, fields: dict[str, Any]) -> Record:
    if not fields:
        return around
    if fields.get("pipe", "stdout") not in ("stdout", "stderr"):
        fields.setdefault("stream", fields.pop("pipe"))
    origin = Origin(*map(fields.get, Origin._fields, around.origin))
    return Record(around.line, "", fields.get("time", around.time), origin, "P" if fields.get("part") == "P" else "")


def _texts(fields: dict[str, Any], around: Record) -> list[str]:
    """A record's message, and the traceback that a logger put beside it."""
    is_logged = around.time and ("level" in fields or any(around.origin))
    message: list[str] = fields.get("text") or (is_logged and fields.get("weak_text")) or []
    trace = [text for text in fields.get("trace", []) if "Traceback (" in text] if message else []
    if trace and unmarked(message[0])[0].strip() in unmarked(trace[0])[0]:
        return trace
    return sorted([*message, *trace], key=lambda text: unmarked(text)[1]) if trace else message


def _lines(texts: list[str], around: Record, depth: int) -> Iterator[Record]:
    follows = False
    for marked in texts:
        text, line = unmarked(marked, around.line)
        if inner := records_in_line(Record(line, text.removesuffix("\n"), around.time, around.origin), depth + 1):
            yield from inner
            continue
        *full, last = text.split("\n")
        for part, ending in [*((part, "F") for part in full), *[(last, around.ending)] * bool(last or not full)]:
            yield Record(line, part, around.time, around.origin, ending, follows)
            follows = True


def _notebook_outputs(cells: list[Any], around: Record) -> Iterator[Record]:
    """What the cells printed and raised. Their source is code, whatever it quotes."""
    outputs = (cell.get("outputs") for cell in cells if isinstance(cell, dict))
    for output in (each for listed in outputs if isinstance(listed, list) for each in listed if isinstance(each, dict)):
        fields = fields_of({key: output.get(key) for key in ("text", "traceback")})
        yield from _lines(fields.get("weak_text") or fields.get("trace", []), around, 0)


def _from_pairs(pairs: list[Any], name: str) -> dict[str, Any]:
    return {unmarked(str(pair.get(name)))[0]: pair.get("value") for pair in pairs if isinstance(pair, dict)}


def _with_plain_fields(value: dict[str, Any]) -> dict[str, Any]:
    """Azure and Splunk name a table's columns once. OpenTelemetry lists pairs, and puts each value in an object."""
    match value:
        case {"rows": list(rows), "columns": list(columns)} | {"rows": list(rows), "fields": list(columns)}:
            names = [unmarked(str(each.get("name") if isinstance(each, dict) else each))[0] for each in columns]
            return {"rows": [dict(zip(names, row, strict=False)) if isinstance(row, list) else row for row in rows]}
        case {"body": {"stringValue": text}}:
            return value | {"message": text}
        case {"resource": {"attributes": list(pairs)}}:
            named = _from_pairs(pairs, "key").items()
            return value | {"resource": {key: each.get("stringValue") for key, each in named if isinstance(each, dict)}}
    return value
