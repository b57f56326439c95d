"""The answers as tables, or as JSON."""

import json
from collections.abc import Iterator
from itertools import islice
from textwrap import indent
from typing import IO, Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from postmortem.normalise.decode import decode
from postmortem.util.ranges import name_duration, name_hosts

_MOST_ROWS = 15
_TITLES = {
    "jobs": "Failed jobs, the newest first",
    "by_cause": "Failures by cause",
    "by_week": "Failures by week",
    "recurring": "The same failure again",
    "hosts": "Hosts blamed",
    "gpus": "GPUs blamed",
    "skipped": "Skipped",
}


def print_history(answers: dict[str, Any], file: IO[str]) -> None:
    console = Console(file=file, highlight=False)
    console.width = console.width if console.is_terminal else 120
    lost = (
        f" {answers['gpu_hours']:,} GPU-hours went into the {answers['failures_with_gpu_hours']} whose size is known."
    )
    console.print(
        Text(f"{answers['failures']} failures in {answers['reports']} reports." + lost * bool(answers["gpu_hours"]))
    )
    for pattern in answers["patterns"][:_MOST_ROWS]:
        jobs = name_hosts(pattern["jobs"], most=4)
        console.print(_text(f"\n{pattern['cause'] or 'All failures'} ({jobs})"))
        console.print(Padding(_text(pattern["summary"]), (0, 0, 0, 2), expand=False))
    for key, title in _TITLES.items():
        if count := answers["failures"] if key == "jobs" else len(answers[key]):
            more = f" (the first {_MOST_ROWS} of {count})" if count > _MOST_ROWS else ""
            console.print(Text(f"\n{title}{more}", "bold"), _table(list(islice(answers[key], _MOST_ROWS))))


def print_json(answers: dict[str, Any], file: IO[str]) -> None:
    """What `json.dump` writes with `indent=2`, but a row at a time."""
    for n, (key, value) in enumerate(answers.items()):
        file.write(f'{"," if n else "{"}\n  "{key}": ')
        file.writelines(_json_rows(iter(value)) if isinstance(value, list | Iterator) else [json.dumps(value)])
    file.write("\n}\n")


def _json_rows(rows: Iterator[dict[str, Any]]) -> Iterator[str]:
    opening = "["
    for row in rows:
        yield f"{opening}\n{indent(json.dumps(row, indent=2), '    ')}"
        opening = ","
    yield "[]" if opening == "[" else "\n  ]"


def _table(rows: list[dict[str, Any]]) -> Table:
    names = [name for name in rows[0] if any(row[name] not in (None, "", []) for row in rows)]
    table = Table(box=None, header_style="dim")
    for name in names:
        table.add_column("ran for" if name == "seconds" else name.replace("_", " "), overflow="fold")
    for row in rows:
        table.add_row(*(_text(_cell(name, row[name])) for name in names))
    return table


def _cell(name: str, value: Any) -> str:
    if isinstance(value, list):
        return name_hosts(value, most=4)
    return "" if value is None else name_duration(value) if name == "seconds" else str(value)


def _text(words: str) -> Text:
    return Text(decode(words.encode(errors="replace")))
