"""The records in JSON that is not one to a line, with the lines on which their texts stand."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

from postmortem.read.fields import LINE_MARK
from postmortem.read.records import Finder, Record, parse_json
from postmortem.util import limits

JSON_LINE = re.compile(r'\s*(?:["{}\]]|\[\s*(?:$|["{\[]|\d{10}[\d.]*,)|(?:[\d.e+-]+|null|true|false),?\s*$)')
"""The start of a line of JSON, however that is laid out."""

_STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*'
_TOKEN = re.compile(rf'{_STRING}(?:"(?P<key>\s*:)?)?|(?P<bytes>\[\s*(?:\d{{1,3}},\s*){{8,}}\d{{1,3}}\s*\])')
_OPENING = r'(?=\{\s*"|\[\s*["{\[])'
_ADJOINING = re.compile(rf"[\s,\]}}]*{_OPENING}")
_ON_A_NEW_LINE = re.compile(rf"^[ \t]*{_OPENING}", re.M)


def records_in_document(
    text: str, finder: Finder, on_fault: Callable[[str], None], *, with_plain_lines: bool
) -> Iterator[Record]:
    """Those of each value in turn. After a fault it goes on with the next value. Plain lines may stand between them."""
    text = _marked(text)
    decoder = json.JSONDecoder(strict=False)
    position, line = 0, 1
    faults: list[int] = []
    while len(faults) < limits.JSON_FAULTS and position < len(text):
        following = _ADJOINING.match(text, position) or _ON_A_NEW_LINE.search(text, position)
        start = following.end() if following else len(text)
        yield from _plain_lines(text[position:start], line) if with_plain_lines else ()
        line += text.count("\n", position, start)
        if start == len(text):
            break
        value, position, is_whole = _decode(decoder, text, start)
        yield from finder.records(value, Record(line, ""))
        line += text.count("\n", start, position)
        faults += [] if is_whole else [line]
    if len(faults) == limits.JSON_FAULTS:
        on_fault(f"its JSON is damaged in {len(faults)} places from line {faults[0]} on, and was left at line {line}")
    elif faults:
        on_fault(f"its JSON is cut short or damaged at line {faults[0]}, so records may be missing")


def depth_of(text: str) -> int:
    """
    >>> depth_of('{"a": [1, "]]"], "b": [[')
    3
    """
    return max(accumulate(1 if each in "[{" else -1 for each in re.findall(r"[][{}]", _TOKEN.sub("", text))), default=0)


def _decode(decoder: json.JSONDecoder, text: str, start: int) -> tuple[Any, int, bool]:
    """A value, its end, and whether it is whole."""
    try:
        return *decoder.raw_decode(text, start), True
    except json.JSONDecodeError as error:
        end = text.find("\n", error.pos) % (len(text) + 1) if "Unterminated" in error.msg else error.pos
        return parse_json(text[start:end].replace(LINE_MARK, r"\u001f")), max(end, start + 1), False
    except (ValueError, RecursionError):
        return None, len(text), False


def _plain_lines(text: str, first: int) -> Iterator[Record]:
    for number, line in enumerate(text.split("\n"), first):
        if line.strip(" ,\r") and not JSON_LINE.match(line):
            yield Record(number, re.sub(rf'"\d+{LINE_MARK}', '"', line))


def _marked(text: str) -> str:
    """`json` tells no positions, so each string and each list of bytes gets the number of its line in front."""
    line, counted = 1, 0

    def mark(token: re.Match[str]) -> str:
        nonlocal line, counted
        if token["key"]:
            return token[0]
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        if token["bytes"]:
            return f'["{line}{LINE_MARK}",{token[0][1:]}'
        return f'"{line}{LINE_MARK}{token[0][1:]}'

    return _TOKEN.sub(mark, text) if "\n" in text.rstrip() else text
