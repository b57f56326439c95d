"""What each alias of a grammar may hold. Events ignore fields that they lack, so a misspelt rule would go unnoticed."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias, get_args

from lark.exceptions import GrammarError
from lark.grammar import Rule

from postmortem.parse import events
from postmortem.parse.values import Value

Fields: TypeAlias = Mapping[str, "Fields"]
"""The names that rules may have. A nested value has fields of its own, and any other has none."""

SOURCES = (Path(__file__), Path(events.__file__))
"""All that `check` depends on, beside the grammar."""


def check(grammar: str, rules: Iterable[Rule]) -> None:
    """Raise a GrammarError that lists each alias that names no sentence, and each rule that names no field."""
    alternatives: dict[str, list[Rule]] = defaultdict(list)
    for rule in rules:
        alternatives[rule.origin.name].append(rule)
    sentences = {alias: _fields(event) for alias, event in events.EVENTS.items()} | _assembled()
    faults = []
    for rule in alternatives["start"]:
        if rule.alias is None:
            faults.append("an alternative of `start` has no `-> alias`")
        elif rule.alias not in sentences:
            faults.append(f"-> {rule.alias}: names no event of parse/events.py, and no sentence of parse/aliases.py")
        else:
            misfits = _misfits([rule], rule.alias, sentences[rule.alias], alternatives)
            faults += [f"-> {rule.alias}: {misfit}" for misfit in misfits]
    if faults:
        raise GrammarError("\n".join(f"{grammar}: {fault}" for fault in dict.fromkeys(faults)))


def _assembled() -> dict[str, Fields]:
    """The sentences that are no events by themselves, with the fields that their assembler reads."""
    tensor = _plain("values", "device")
    move = _plain("device", "to_cpu")
    return {
        # tracebacks.py
        "traceback_heading": _plain("inner"),
        "spawn_heading": _plain("spawned"),
        "frame": _plain("path", "number", "function"),
        "exception_line": _plain("kind", "message"),
        "chained_cause": {},
        "chained_context": {},
        "ignored_heading": {},
        "thread_heading": {},
        "native_error": {"tag": _fields(events.Tag), "message": {}},
        # threads.py
        "fatal_error": _plain("reason"),
        "stack_heading": _plain("current"),
        "pystack_heading": _plain("flags"),
        "ray_stack_heading": {},
        "process_heading": _plain("pid"),
        "parent_heading": _plain("pid"),
        "thread_state": _plain("state"),
        # ras.py
        "ras_totals": {},
        "ras_communicator": _plain("hash"),
        "ras_operation": _plain("op"),
        "ras_tally": _plain("count", "launches", "idle"),
        "ras_member": _plain("rank", "launches", "idle", "pid", "host"),
        "ras_missing": _plain("ranks"),
        "ras_dead": _plain("count"),
        "ras_process": _plain("pid", "host"),
        # kubectl.py
        "pod_row": _plain("namespace", "name", "ready", "containers", "status", "restarts", "age", "address", "node"),
        "notice_row": _plain("reason", "name", "message"),
        # summaries.py
        "summary_field": _fields(events.WorkerExit),
        # prompts.py
        "statement": _plain("target", "source")
        | {"literal": tensor, "fresh": tensor, "move": move, "second_move": move},
        "shown_tensor": tensor,
    }


def _plain(*names: str) -> dict[str, Fields]:
    return {name: {} for name in names}


def _fields(value: Any) -> Fields:
    return {field.name: _nested_fields(field.type) for field in dataclasses.fields(value) if field.name != "at"}


def _nested_fields(annotation: Any) -> Fields:
    """The fields of `Tag` for `Tag | None`, and none for `int`."""
    if inner := get_args(annotation):
        return next(filter(None, map(_nested_fields, inner)), {})
    return _fields(annotation) if isinstance(annotation, type) and issubclass(annotation, Value) else {}


def _misfits(rules: list[Rule], owner: str, fields: Fields, alternatives: dict[str, list[Rule]]) -> Iterator[str]:
    for name, inner in _named_rules(rules, alternatives).items():
        if name in fields:
            yield from _misfits(inner, f"{owner}.{name}", fields[name], alternatives)
        else:
            yield f"rule `{name}` names no field of {owner}, which has {', '.join(sorted(fields)) or 'none'}"


def _named_rules(rules: list[Rule], alternatives: dict[str, list[Rule]]) -> dict[str, list[Rule]]:
    """The children that a tree of `rules` can have. Lark inlines a rule whose name starts with `_`."""
    named: dict[str, list[Rule]] = defaultdict(list)
    pending, seen = list(rules), set()
    while pending:
        for symbol in pending.pop().expansion:
            if symbol.is_term or symbol.name in seen:
                continue
            seen.add(symbol.name)
            for rule in alternatives[symbol.name]:
                (pending if symbol.name.startswith("_") else named[rule.alias or symbol.name]).append(rule)
    return named
