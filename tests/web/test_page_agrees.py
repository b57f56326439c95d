"""The page agrees with the verdict, in a real browser."""

import pickle
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect

from postmortem import analyze
from postmortem.report.render.html import to_html
from tests.nccl_job import OUT_OF_MEMORY, STEP, Job, timeout_line, traceback, write
from tests.stacks import LOADS, WAITS, process, snapshot
from tests.steps import steps, text

RECORDINGS = Path(__file__).parents[1] / "recordings"
WIDTHS = (1100, 360)


@pytest.fixture
def show(page, tmp_path):
    """Opens the saved page for a folder, or for files by their names."""

    def show(logs):
        report = analyze(write(tmp_path / "logs", logs) if isinstance(logs, dict) else logs)
        (tmp_path / "report.html").write_text(to_html(report))
        page.goto((tmp_path / "report.html").as_uri())
        return report

    return show


def words(locator):
    return [" ".join(each.split()) for each in locator.all_inner_texts()]


def assert_readable(page):
    """Each box lies in the window, clear of the others, under the one that it waits for, and in type of a fair size."""
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        boxes = page.locator(".node").evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert all(box["left"] >= 0 and box["right"] <= width and box["width"] > 80 for box in boxes)
        assert all(box["top"] > boxes[0]["bottom"] for box in boxes[1:])
        for a, b in combinations(boxes, 2):
            assert (
                a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
            )
        sizes = page.locator(".picture *").evaluate_all("all => all.map(e => parseFloat(getComputedStyle(e).fontSize))")
        assert min(sizes) >= 12
        assert page.locator(".picture").bounding_box()["height"] < 700


def test_four_ranks_hang_under_the_culprit_in_their_groups(page, show):
    show(RECORDINGS / "hsdp-hang-kernel-dumps-2.14/logs")
    assert words(page.locator(".root")) == ["culprit rank 2 has not started _ALLGATHER_BASE #28 (mesh_shard) on gpu01"]
    assert words(page.locator(".tree > ul > li > .node b")) == ["rank 3", "rank 0"]
    assert words(page.locator(".tree > ul > li > .node em")) == ["mesh_shard", "mesh_replicate"]
    assert words(page.locator(".tree li li .node b, .tree li li .arrow")) == ["rank 1", "probably waits for rank 3"]
    assert page.locator("h2").first.text_content() == "Who waits for whom"
    assert_readable(page)


def test_16384_ranks_fold_into_four_boxes(page, show):
    show(Job("cascade", size=16_384, culprit=7777).by_host())
    assert words(page.locator(".node b")) == ["rank 7777", "ranks 7776, 7778-7779", "12,285 ranks", "4,095 ranks"]
    assert words(page.locator(".tree li li .folded em, .tree li li .arrow")) == [
        "3 mesh_dp groups",
        "wait for ranks 7776,7778-7779",
    ]
    assert_readable(page)


def test_inferred_arrow_is_dashed_and_says_so(page, show):
    show(RECORDINGS / "hsdp-hang-kernel-dumps-2.14/logs")
    lines = page.locator(".arrow").evaluate_all("all => all.map(e => getComputedStyle(e, '::before').borderLeftStyle)")
    said = words(page.locator(".arrow"))
    assert set(lines) == {"solid", "dashed"}
    assert [line == "dashed" for line in lines] == [each.startswith("probably") for each in said]
    expect(page.locator(".picture figcaption")).to_contain_text("inferred: no line proves this wait")


@pytest.mark.parametrize(
    ("logs", "caption"),
    [
        (Job("hang").by_host(), "the group is the suspect, and no single rank"),
        ({"a.log": [timeout_line(0, 8), timeout_line(1, 8, "BROADCAST")]}, "cannot tell which side is wrong"),
        ({"a.log": [timeout_line(0, 8)]}, "do not show who holds these up"),
        ({"a.log": [traceback(OUT_OF_MEMORY, rank) for rank in range(4)]}, None),
    ],
    ids=["all entered", "a tie", "one log", "all fail alike"],
)
def test_nobody_is_the_odd_one_if_no_rank_stands_out(logs, caption, page, show):
    assert show(logs).verdict.culprit_ranks == []
    expect(page.locator("#map")).to_be_visible()
    assert "the odd one" not in page.inner_text("main")
    assert page.locator(".odd, .culprit, .arrow").count() == 0
    assert [caption in each for each in words(page.locator(".picture figcaption"))] == ([True] if caption else [])


def gloo_dump(*sizes, retired):
    entries = [
        {"profiling_name": "gloo:all_reduce", "process_group": ("0", ""), "collective_seq_id": seq, "retired": True}
        | {"input_sizes": [[size]], "input_dtypes": ["Float"], "state": "scheduled"}
        for seq, size in enumerate(sizes, 1)
    ]
    entries[-1]["retired"] = retired
    return pickle.dumps({"version": "2.10", "entries": entries, "pg_config": {"0": {"ranks": "[0, 1, 2, 3]"}}})


@pytest.fixture
def larger_size(tmp_path):
    """Rank 1 passes more. That aborts rank 0, which leaves no dump; Gloo retires the call on ranks 1 and 3."""
    log = [
        "terminate called after throwing an instance of 'gloo::EnforceNotMet'",
        "  what():  [enforce fail at gloo/transport/tcp/pair.cc:456] op.preamble.length <= op.nbytes. 24 vs 16",
        "Root Cause (first observed failure):",
        "[0]:",
        "  host      : gpu01",
        "  rank      : 0 (local_rank: 0)",
        "  exitcode  : -6 (pid: 500)",
        "  traceback : Signal 6 (SIGABRT) received by PID 500",
    ]
    folder = write(tmp_path / "job", {"train.log": log})
    for rank in (1, 2, 3):
        (folder / f"trace_{rank}").write_bytes(gloo_dump(*[32] * 9, 48 if rank == 1 else 32, retired=rank != 2))
    return folder


def test_no_box_shows_the_fate_of_another_rank(larger_size, page, show):
    assert show(larger_size).verdict.culprit_ranks == [1]
    assert words(page.locator(".node b, .node p")) == [
        *("rank 1", "called all_reduce #10 with [[48]]"),
        *("ranks 2-3", "called all_reduce #10 with [[32]]"),
    ]
    assert words(page.locator(".node.culprit b")) == ["rank 1"]
    assert words(page.locator(".left-out")) == ["Not drawn: rank 0 (died of SIGABRT)."]
    assert words(page.locator("tr.odd")) == ["! 1 called all_reduce #10 with [[48]] ◀ the odd one"]
    assert "did not issue" not in page.inner_text("main")


def test_evidence_of_a_dump_opens_on_the_calls_before(larger_size, page, show):
    show(larger_size)
    citation = page.locator(".citation", has_text="trace_1")
    citation.locator("summary").click()
    before = [f"all_reduce #{seq} of group 0 on [[32]] Float is retired" for seq in range(4, 10)]
    assert words(citation.locator(".log div:not(.cited)")) == before
    assert words(citation.locator("mark")) == ["all_reduce #10 of group 0 on [[48]] Float is retired"]


def test_evidence_of_a_dump_opens_on_the_calls_queued_behind(page, show):
    show(RECORDINGS / "hsdp-hang-kernel-dumps-2.14/logs")
    citation = page.locator(".citation", has_text="trace_2").first
    citation.locator("summary").click()
    assert "#28" in citation.locator("mark").inner_text()
    assert words(citation.locator(".cited ~ div"))[0].endswith("is scheduled")


@pytest.mark.parametrize(
    ("before", "after"),
    [("sample ids " + "4711 " * 900, ""), ("".join(f"{n}%|#| {n}/100\r" for n in range(90)), "\r91%|#| 91/100")],
    ids=["glued to a long line", "among a bar's redraws"],
)
def test_opened_evidence_shows_the_quoted_part_of_a_long_line(before, after, page, show):
    timeout = timeout_line(3, 808)
    assert show({"a.log": f"{STEP}{before}{timeout}{after}\n{STEP}"}).verdict.evidence[0].text == timeout
    page.locator(".citation summary").first.click()
    mark, log = page.locator(".log mark").first, page.locator(".log").first
    assert mark.inner_text() == timeout
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        inner, outer = mark.bounding_box(), log.bounding_box()
        assert outer["x"] <= inner["x"] < inner["x"] + inner["width"] <= outer["x"] + outer["width"]


def test_quote_of_a_very_long_line_begins_with_the_words_that_tell_the_cause(page, show):
    show(
        {
            "a.log": traceback(
                f"RuntimeError: samples {'4711 ' * 900}CUDA error: an illegal memory access was encountered", 0
            )
        }
    )
    expect(page.locator(".citation summary").first).to_contain_text("illegal memory access")
    expect(page.locator(".log mark").first).to_contain_text("illegal memory access")
    expect(page.locator(".log .cited").first).to_contain_text("[rank0]: RuntimeError: samples")


def test_each_command_has_a_visible_button_that_copies_all_of_it(page, show):
    verdict = show(Job("straggler").by_host() | {"train-7301-gpu02.log": []}).verdict
    page.set_viewport_size({"width": 360, "height": 800})
    copied = []
    for button in page.locator(".command:visible").get_by_role("button", name="Copy").all():
        assert button.inner_text() == "Copy"
        button.click()
        expect(button).to_contain_class("copied")
        copied.append(page.evaluate("navigator.clipboard.readText()"))
    assert {"\n".join(verdict.settings), *(check.command for check in verdict.checks)} <= set(copied)
    assert "postmortem watch --" in copied
    assert any(command.startswith("postmortem show ") for command in copied)
    assert "ddp_timeout" not in copied
    assert not any("…" in code for code in page.locator("code, pre").all_text_contents())


def test_snapshot_opens_with_the_picture_and_the_stacks(page, show):
    show({"gpu01.json": snapshot(*(process(rank, LOADS if rank == 2 else WAITS) for rank in range(4)))})
    assert page.locator("h2").all_text_contents()[:3] == ["Who waits for whom", "Stacks", "What to do"]
    assert words(page.locator(".node b, .node p")) == [
        *("rank 2", "waiting for its DataLoader"),
        *("ranks 0-1, 3", "waiting in all_reduce"),
    ]


def test_nan_run_opens_with_its_loss_and_each_tick_stands_at_its_step(page, show):
    show({"a.log": text(steps(range(1, 15), nan_from=8))})
    assert page.locator("h2").first.text_content() == "Training"
    assert page.locator(".picture").count() == 0
    tick = page.locator(".ticks text", has_text="8").first.bounding_box()
    assert tick["x"] + tick["width"] / 2 == pytest.approx(page.locator("rect.nan").bounding_box()["x"], abs=2)
