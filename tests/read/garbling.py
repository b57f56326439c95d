"""A sample for each reader of exports, stacks, RAS and pods, and ways to damage one that keep most of its structure."""

import json
import re
from pathlib import Path
from random import Random

from tests import rewritings
from tests.kubernetes import jobs
from tests.nccl_job import OUT_OF_MEMORY, timeout_line, traceback
from tests.running.ras_server import Communicator, State
from tests.stacks import LOADS, WAITS, process, py_spy, snapshot

_NUMBERS = [
    "0",
    "1",
    "2",
    "-1",
    "65536",
    "999999999",
    "1" + "0" * 18,
    "9" * 20,
    "9" * 400,
    "9" * 5000,
    "²",
    "٣",
    "1e999",
]
_TEXTS = [
    "", " ", "\n", "\r", "\0", "\x1b[2J", "\x1e", "1\x1f", "\ud800", "é" * 300, "{", '"', "\\", "/", "..", "-", "[1-99999999]",
    "0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "2026-03-09T10:00:00+99:99", "1970-01-01T00:00:00Z",
    "Mon, 31 Dec 9999 23:59:59 -2359", "Traceback (most recent call last):", *_NUMBERS,
]  # fmt: skip
_VALUES = [None, True, 0, 1, -1, 65536, 2**31, 10**18, -(10**18), 10**400, 0.5, 1e308, float("nan"), float("inf"), [], [[]], [None], {}, {"": {}}]  # fmt: skip


def samples():
    """For each reader, folders of files by name. The first file of a folder is the one to damage."""
    captured = {path.name: path.read_text() for path in sorted((Path(__file__).parent / "samples").glob("*.txt"))}
    return {
        "exports": _exports(),
        "stacks": _stacks(text for name, text in captured.items() if not name.startswith("kubectl")),
        "ras": _ras(),
        "pods": _pods(text for name, text in captured.items() if name.startswith("kubectl")),
    }


def _exports():
    lines = ["2026-03-09 14:19:58 step 7 loss 2.5", *traceback(OUT_OF_MEMORY, 1).splitlines(), timeout_line(0, 8)]
    return [{"export": export(lines, Random(seed))} for export in rewritings.EXPORTS for seed in (0, 1)]


def _stacks(captured):
    peers = {f"rank{rank}.txt": py_spy(70 + rank, *WAITS) for rank in (0, 2)}
    gpu = {"number": 1, "bus_id": "0000:1a:00", "utilization": 100}
    stuck = process(1, LOADS, gpu=gpu, groups=1, answered=True, grows={"cpu": 2.5, "read": 9, "file": "/data/a"})
    gap = {"what": "stacks", "reason": "no py-spy", "remedy": "install it", "rank": 2}
    snapshots = [
        snapshot(process(0, WAITS), stuck, process(2, WAITS), gaps=[gap], job="7"),
        snapshot(process(0, WAITS), process(1, WAITS), world_size=4, gone=[2], silent_hosts=["gpu02"]),
        (Path(__file__).parents[1] / "stored/snapshot-1.json").read_text(),
    ]
    dumps = [{"rank1.txt": text} | peers for text in (*captured, py_spy(71, *LOADS))]
    return dumps + [{"snapshot.json": text} for text in snapshots]


def _ras():
    communicators = [Communicator("5b1d0c77", {0: 9, 1: 9, 2: 8, 3: 9}), Communicator("27a079b8", {2: 4, 3: 5})]
    states = [State([70, 71, 72, 73], communicators, dead) for dead in (set(), {1})]
    texts = [text for state in states for text in (state.as_text(), state.as_json())]
    return [{"ras-2": text} | before for text in texts for before in ({}, {"ras-1": text})]


def _pods(captured):
    evicted = {"reason": "Evicted", "conditions": jobs.disrupted("TerminationByKubelet", jobs.LOW_ON_DISK)}
    lists = [
        [jobs.pytorchjob(0, jobs.ended()), jobs.pytorchjob(2, jobs.running(), last=jobs.oom_killed())],
        [jobs.indexed(2, jobs.ended(message="KeyError: 'x'"), env={"PET_NPROC_PER_NODE": 2, "PET_NNODES": 3}, **evicted)],
        [jobs.indexed(0, jobs.ended(), command=["torchrun", "--nnodes=3", "--nproc-per-node=1"]), jobs.event("sft-node-0-2-x7k2p", "Preempted", "by pod 7")],
    ]  # fmt: skip
    texts = [*captured, *map(jobs.as_json, lists)]
    return [{"pods.txt": text} | logs for text in texts for logs in ({}, {"sft-master-0.log": jobs.log_of(0, 2)})]


def garbled(text, random):
    for _ in range(random.choice([1, 1, 2, 4])):
        text = random.choice([_in_its_json, _in_its_json, _in_a_number, _in_a_word, _in_its_lines])(text, random)
    depth = random.choice([3, 150, 900, 3000])
    return text.replace('"NEST"', "[" * depth + "]" * depth).encode(errors="surrogatepass")


def _in_its_json(text, random):
    """One value gets another type, goes, is doubled or is nested, in a document or in one of its lines."""
    whole = random.choice([text, text, random.choice(text.split("\n"))])
    try:
        root = [json.loads(whole)]
        places = list(_places(root))
    except (ValueError, RecursionError):
        return _in_a_number(text, random)
    holder, key = random.choice(places)
    other, other_key = random.choice(places)
    value = holder[key]
    doubled = value * 2 if isinstance(value, list | str) else [value, value]
    copied = json.loads(json.dumps(other[other_key]))
    holder[key] = random.choice(
        [random.choice(_VALUES), random.choice(_TEXTS), doubled, copied, {"log": value}, "NEST"]
    )
    if holder is not root and random.random() < 0.15:
        del holder[key]
    return text.replace(whole, json.dumps(root[0], indent=2 if "\n " in whole else None), 1)


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


def _in_a_number(text, random):
    return _replaced(r"\d+", _NUMBERS, text, random)


def _in_a_word(text, random):
    return _replaced(r"[\w.:+-]+|\W", _TEXTS, text, random)


def _replaced(pattern, choices, text, random):
    """At one place, or wherever the same stands."""
    if not (found := list(re.finditer(pattern, text))):
        return text
    old, new = random.choice(found), random.choice(choices)
    if len(new) < 50 and random.random() < 0.3:
        return re.sub(pattern, lambda each: new if each[0] == old[0] else each[0], text)
    return text[: old.start()] + new + text[old.end() :]


def _in_its_lines(text, random):
    lines = text.splitlines(keepends=True)
    start, place = random.randrange(len(lines) + 1), random.randrange(len(text) + 1)
    before, some, after = lines[:start], lines[start : start + random.choice([1, 1, 2, 9])], lines[start:]
    after = after[len(some) :]
    changes = [before + after, before + some * 3 + after, before + after + some, some + before + after]
    changes += [[*before, *map(str.strip, some), *after], [text[:place]], [text[place:]], [text, text]]
    return "".join(random.choice(changes))
