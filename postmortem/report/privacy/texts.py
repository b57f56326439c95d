"""The texts of a report that may hold something from a log."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from postmortem.report.schema import Report

_OURS = {
    "action", "category", "cause", "ceiling", "confidence", "device", "kind", "outcome", "references", "replay",
    "settings", "signature", "state", "unit", "why",
}  # fmt: skip
"""Fields that hold nothing from a log."""


def texts_of(report: Report) -> list[str]:
    """Each once, in the order of the report."""
    return list(dict.fromkeys(_texts(report.model_dump())))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from (text for key, item in value.items() if key not in _OURS for text in _texts(item))
    elif _may_hold_text(value):
        yield from (text for item in value for text in _texts(item))


def rewritten(report: Report, change: Callable[[str], str]) -> Report:
    change = cache(change)  # thousands of groups and hosts repeat a few words

    def walk(value: Any) -> Any:
        if isinstance(value, str):
            return change(value)
        if isinstance(value, dict):
            return {key: item if key in _OURS else walk(item) for key, item in value.items()}
        return [walk(item) for item in value] if _may_hold_text(value) else value

    return Report.model_validate(walk(report.model_dump()))


def _may_hold_text(value: Any) -> bool:
    """Not a list of ranks, which may be long."""
    return isinstance(value, list) and bool(value) and not isinstance(value[0], int)
