"""The catalogue in docs/: a table of contents, a page for each category, and an index of the phrases that logs print.

`make docs` runs this module with the folder to write to.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from pathlib import Path

from postmortem.knowledge.cause import Cause
from postmortem.knowledge.load import bundled_causes
from postmortem.report.render.catalogue import ABOUT_NAMES, by_section, paragraphs
from postmortem.report.render.markdown import prose

_GENERATED = "<!-- `make docs` writes this page from postmortem/causes/. Do not edit it. -->"

_CONTENTS = """\
# Causes

These are the causes that postmortem knows. `postmortem explain ID` prints one in the terminal.

**If you have an error message,** paste it into `postmortem analyze -`, or look it up in
[the index of phrases](causes/phrases.md).

[Reading a report](report.md#categories) explains the categories. The last three pages are different. A *consequence*
follows from another failure. A *contributing fault* is worth fixing, but did not end the job. *Noise* is harmless."""

_PHRASES = """\
# Phrases that logs print

Search this page for a few words of your error message, without its numbers and names. A phrase shows where to read,
and proves nothing: many causes also need a certain exception or stack frame. `postmortem analyze` tests all of that.

Some common messages are not in the list, because their meaning depends on their numbers or on the other ranks:

| the log says | read |
| --- | --- |
| `Watchdog caught collective operation timeout`, or another timeout | [straggler](straggler.md), \
[collective-mismatch](collective-mismatch.md), [collective-hang](collective-hang.md) |
| `NVRM: Xid` | [gpu-hardware](gpu-hardware.md), [kernel-fault-xid](cuda-kernel.md#kernel-fault-xid) |
| `oom_kill`, `exitcode: -9` | [host-memory](host-memory.md) |
| `exitcode: -11` | [native-crash](native-crash.md#native-crash) |
| `CANCELLED`, `DUE TO TIME LIMIT` | [scheduler](scheduler.md) |
| `loss nan` | [numerics](numerics.md) |
| `ChildFailedError` | [launcher-echo](consequences.md#launcher-echo) |"""


def pages(causes: Iterable[Cause]) -> dict[str, str]:
    """Each page's text, by its path under docs/."""
    sections = by_section(sorted(causes, key=lambda cause: cause.id))
    texts = {"causes.md": _contents(sections), "causes/phrases.md": _phrase_index(sections)}
    texts |= {f"causes/{_file(name)}": _section(name, members) for name, members in sections.items()}
    return {path: "\n\n".join([_GENERATED, *blocks]) + "\n" for path, blocks in texts.items()}


def _file(section: str) -> str:
    return f"{section.replace(' ', '-')}.md"


def _contents(sections: Mapping[str, list[Cause]]) -> list[str]:
    rows = [f"| [{name}](causes/{_file(name)}) | {len(members)} |" for name, members in sections.items()]
    return [_CONTENTS, "\n".join(["| page | causes |", "| --- | --- |", *rows])]


def _section(name: str, members: list[Cause]) -> list[str]:
    blocks = [f"# Causes: {name}", f"[All categories](../causes.md). {ABOUT_NAMES}"]
    blocks.append("\n".join(f"- [{cause.id}](#{cause.id}): {prose(cause.title)}" for cause in members))
    for cause in members:
        blocks += [f"## {cause.id}", *paragraphs(cause)]
        if cause.phrases:
            blocks.append(f"The logs say: {', '.join(map(_code, cause.phrases))}.")
    return blocks


def _phrase_index(sections: Mapping[str, list[Cause]]) -> list[str]:
    links: dict[str, list[str]] = defaultdict(list)
    for name, members in sections.items():
        for cause in members:
            for code in dict.fromkeys(map(_code, cause.phrases)):
                links[code].append(f"[{cause.id}]({_file(name)}#{cause.id})")
    blocks = [_PHRASES]
    for initial, codes in groupby(sorted(links, key=_alphabetical), key=_initial):
        blocks += [f"## {initial}", "\n".join(f"- {code}: {', '.join(links[code])}" for code in codes)]
    return blocks


def _alphabetical(code: str) -> tuple[str, str]:
    return "".join(filter(str.isalnum, code)).upper(), code


def _initial(code: str) -> str:
    first = _alphabetical(code)[0][:1]
    return first if first.isalpha() else "0-9"


def _code(phrase: str) -> str:
    """The phrase as a code span, also if it holds backticks itself.

    >>> print(_code("Cuda failure "), _code("Please pass `features`"))
    `Cuda failure` `` Please pass `features` ``
    """
    return f"`` {phrase.strip()} ``" if "`" in phrase else f"`{phrase.strip()}`"


if __name__ == "__main__":
    for name, text in pages(bundled_causes().values()).items():
        page = Path(sys.argv[1], name)
        page.parent.mkdir(exist_ok=True)
        page.write_text(text, encoding="utf-8")
