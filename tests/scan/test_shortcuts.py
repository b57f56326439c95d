"""The scan's shortcuts lose no line that is news."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postmortem.read.blocks import BLOCK, blocks_of
from postmortem.read.sources import Coverage, Log
from postmortem.scan import literals
from postmortem.scan.literals import Literal, Searcher
from postmortem.scan.windows import pick_windows

SEARCHER = Searcher([Literal("Error"), Literal("saved ", alarm=False)])
NEWS = b"[rank 3] RuntimeError: CUDA error: an illegal memory access was encountered\n"


def windows_of(lines):
    data = b"".join(lines)
    blocks = blocks_of(data[start : start + BLOCK] for start in range(0, len(data), BLOCK))
    return pick_windows(Log("job.log", blocks), SEARCHER, 4_000, 4, Coverage())


def flood(*, in_order):
    lines = [
        line % (rank, step)
        for step in range(10_000, 13_000)
        for rank in range(4)
        for line in (b"[rank %d] step %d loss 2.31 tokens/s 48211\n", b"[rank %d] Error in the cache of step %d\n")
    ]
    return lines if in_order else random.Random(0).sample(lines, len(lines))


FLOODS = {"in a fixed order": flood(in_order=True), "in any order": flood(in_order=False)}


@pytest.mark.parametrize("lines", FLOODS.values(), ids=FLOODS)
@settings(max_examples=40)
@given(place=st.integers(0, 24_000))
def test_one_new_line_is_found_anywhere_in_a_flood(lines, place):
    windows = windows_of([*lines[:place], NEWS, *lines[place:]])
    (window,) = [window for window in windows if NEWS in window.data]
    assert window.first_line + window.data.partition(NEWS)[0].count(b"\n") == place + 1
    assert sum(len(window.data) for window in windows) < sum(map(len, lines)) / 20


@pytest.mark.parametrize(("every", "is_whole"), [(b"Error %d\n", True), (b"saved %d\n", False)])
def test_short_log_is_kept_whole_only_if_it_is_all_trouble(every, is_whole):
    lines = [line for n in range(12) for line in (every % n, b"step 1 loss 2.31\n" * 200)]
    assert ([window.data for window in windows_of(lines)] == [b"".join(lines)]) == is_whole


def test_searcher_finds_the_same_once_it_has_tuned_itself(monkeypatch):
    monkeypatch.setattr(literals, "_WORTH_TUNING", 100_000)
    searcher = Searcher([Literal("illegal memory access"), Literal("exceeded the memory limit", ignore_case=True)])
    steps = b"step 1 peak memory 61 GiB, limit 80 GiB, data access 3 ms\n" * 1000
    data = NEWS + b"Exceeded the memory of the cache\n" + b"Exceeded the memory limit\n" + steps
    before, after = ([(data.count(b"\n", 0, end), hit) for end, hit in searcher.hits(data)] for _ in range(2))
    assert before == after == [(0, searcher.literals[0]), (2, searcher.literals[1])]
    assert searcher._stems != searcher._whole
