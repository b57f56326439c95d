import gzip
import io
import re
import subprocess
import sys
import tarfile

import pytest

from postmortem import pipeline
from postmortem.show.render import print_view
from postmortem.show.source import Source
from postmortem.show.views import around_failure, of_rank
from postmortem.util.errors import PostmortemError
from tests.nccl_job import CLOSED, OUT_OF_MEMORY, Job, timeout_line, traceback, write

SUMMARY = [
    "W0504 09:22:35.100000 900 torch/distributed/elastic/multiprocessing/api.py:897] Sending process 903 closing signal SIGTERM",
    "E0504 09:22:36.100000 900 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: -6) local_rank: 0 (pid: 901) of binary: python",
    "Failures:",
    "[1]:",
    "  time      : 2026-05-04_09:22:36",
    "  host      : gpu01",
    "  rank      : 2 (local_rank: 2)",
    "  exitcode  : -15 (pid: 903)",
    "  error_file: <N/A>",
    "  traceback : Signal 15 (SIGTERM) received by PID 903",
]
TIMEOUTS = [timeout_line(rank, 808) for rank in (0, 1, 3)]


def show(path, rank=None, tail=40, job=None):
    loaded = pipeline.load([path], pipeline.Options())
    source, out = Source([str(path)], loaded, loaded.choose(job)), io.StringIO()
    print_view(around_failure(source, tail) if rank is None else of_rank(source, rank, tail), out)
    return out.getvalue()


def rows(text):
    """Each line's mark, author, place and the rest."""
    return re.findall(r"(?m)^([ >]) (\S.*?)  +(\S+:\d+)  +(.*)$", text)


def said(text):
    return [re.sub(r"^\d\d:\d\d:\d\d  ", "", row[3]) for row in rows(text)]


def steps(ranks, numbers, form="2026-05-04 09:00:00 [rank {rank}] step {step} loss 2.{step:04}"):
    return [form.format(rank=rank, step=step) for step in numbers for rank in ranks]


def long_hang(form="[rank {rank}] step {step} loss 2.5", silent=None):
    """Rank 2 falls silent megabytes from either end."""
    early = steps([0, 1, 3], range(30_000), form)
    own = silent or steps([2], range(30_000, 30_100), form)
    return ["world size 4", *early, *own, *steps([0, 1, 3], range(30_000, 70_000), form), *TIMEOUTS]


@pytest.mark.parametrize("prefix", ["[rank{}]: ", "[rank {}] ", "[default{}]:", "{}: ", "[1,{}]<stdout>:"])
def test_a_ranks_lines_are_found_by_each_kind_of_prefix(tmp_path, prefix):
    lines = [f"{prefix.format(rank)}read shard {10 * rank + n}" for n in range(3) for rank in range(4)]
    shown = rows(show(write(tmp_path, {"train.log": lines}), rank=2, tail=2))
    assert [(who, place, text[-8:]) for _, who, place, text in shown] == [
        ("rank 2", "train.log:7", "shard 21"),
        ("rank 2", "train.log:11", "shard 22"),
    ]


def test_a_file_of_one_rank_needs_no_prefix(tmp_path):
    write(tmp_path, {f"rank{rank}.log": [f"opened shard {rank}"] for rank in range(3)})
    assert rows(show(tmp_path, rank=1)) == [(" ", "rank 1", "rank1.log:1", "opened shard 1")]


def test_log_dir_shows_teed_lines_once_and_the_traceback_after_the_steps(tmp_path):
    out = steps([1], range(60), "2026-05-04 09:01:{step:02} step {step} loss 2.5")
    err = ["2026-05-04 09:00:00 warming up", *traceback("KeyError: 'lr'").split("\n")]
    files = {"run/attempt_0/1/stdout.log": out, "run/attempt_0/1/stderr.log": err}
    write(tmp_path, files | {"console.log": [f"[default1]:{line}" for line in out[:3]]})
    texts = said(show(tmp_path, rank=1, tail=100))
    assert len(texts) == len(out) + len(err)
    assert (texts[0], texts[60], texts[-1]) == ("warming up", "step 59 loss 2.5", "KeyError: 'lr'")


def test_lines_without_a_prefix_are_a_guess_for_rank_0_but_the_launchers_are_not(tmp_path):
    text = show(write(tmp_path, {"train.log": ["step 1 loss 2.5", *TIMEOUTS, *SUMMARY]}), rank=0)
    assert [row[1] for row in rows(text)] == ["rank 0?", "rank 0", "launcher"]
    assert "? is a guess" in text


def test_another_nodes_lines_without_a_prefix_are_not_rank_0s(tmp_path):
    write(tmp_path, {f"node{n}.log": [f"mounted disk {n}", timeout_line(4 * n + 1, 808)] for n in range(2)})
    assert said(show(tmp_path, rank=0)) == ["mounted disk 0"]


def test_a_rank_that_printed_nothing_gets_a_sentence_and_the_launchers_word(tmp_path):
    text = show(write(tmp_path, {"train.log": ["step 1 loss 2.5", *TIMEOUTS, *SUMMARY]}), rank=2)
    assert text.startswith("Rank 2 on gpu01 printed nothing in these logs")
    assert said(text) == ["Sending process 903 closing signal SIGTERM"]


@pytest.mark.parametrize(("first", "message"), [("world size 4", "which has ranks 0-3"), ("hello", "not stated")])
def test_a_rank_outside_the_job_is_an_error(tmp_path, first, message):
    with pytest.raises(PostmortemError, match=message):
        show(write(tmp_path, {"train.log": [first, *TIMEOUTS]}), rank=4)


@pytest.mark.parametrize("form", ["[rank {rank}] step {step} loss 2.5", "[default{rank}]:step {step} loss 2.5"])
def test_last_lines_are_found_far_from_any_error(tmp_path, form):
    text = show(write(tmp_path, {"train.log": long_hang(form)}), rank=2, tail=3)
    assert [row[2] for row in rows(text)] == [f"train.log:{number}" for number in (90_099, 90_100, 90_101)]
    assert "step 30099 loss" in said(text)[-1]
    assert "passed over" not in text


def test_rank_0s_guessed_lines_are_found_far_from_any_error(tmp_path):
    others = steps([1, 2], range(40_000))
    write(tmp_path, {"train.log": [*others, "opening the eval set", *others, timeout_line(1, 808)]})
    assert rows(show(tmp_path, rank=0)) == [(" ", "rank 0?", "train.log:80001", "opening the eval set")]


def test_a_tail_longer_than_what_the_scan_kept_has_no_holes(tmp_path):
    texts = said(show(write(tmp_path, {"train.log": long_hang()}), rank=1, tail=8_001))
    assert [int(text.split()[3]) for text in texts[:-1]] == list(range(62_000, 70_000))


def test_packed_logs_and_pipes_are_searched_too(tmp_path, run):
    data = "\n".join(long_hang()).encode()
    (tmp_path / "train.log.gz").write_bytes(gzip.compress(data, 1))
    with tarfile.open(tmp_path / "logs.tar", "w") as archive:
        archive.add(tmp_path / "train.log.gz", "job/train.log.gz")
    piped = run("show", "-", "--rank", 2, "--tail", 1, input=data.decode()).stdout
    for text in (show(tmp_path / "train.log.gz", rank=2, tail=1), show(tmp_path / "logs.tar", rank=2, tail=1), piped):
        assert said(text) == ["[rank 2] step 30099 loss 2.5"]


def test_an_extract_says_where_lines_were_passed_over(tmp_path):
    write(tmp_path / "logs", {"train.log": ["[rank 2] started", *long_hang(silent=["[rank 2] waiting"])]})
    pipeline.extract([tmp_path / "logs"], slice(None), tmp_path / "extract", (), "gpu01", "")
    lines = show(tmp_path / "extract", rank=2).splitlines()
    assert lines[2].endswith("[rank 2] started")
    assert "passed over" in lines[3]


def test_the_first_failure_is_marked_among_all_ranks_lines_in_order_of_time(tmp_path):
    files = {
        "node0.log": ["2026-05-04 09:00:01 [rank 0] first", "2026-05-04 09:00:09 [rank 0] last", traceback(CLOSED, 0)],
        "node1.log": ["2026-05-04 09:00:02 [rank 1] second", "[rank 1] unstamped", traceback(OUT_OF_MEMORY, 1)],
    }
    text = show(write(tmp_path, files))
    expected = ["[rank 0] first", "[rank 1] second", "[rank 1] unstamped", OUT_OF_MEMORY, "[rank 0] last", CLOSED]
    assert [line for line in said(text) if line in expected] == expected
    assert [row[1:] for row in rows(text) if row[0] == ">"] == [("rank 1", "node1.log:10", OUT_OF_MEMORY)]
    assert "in _call_impl" in text
    assert "in <module>" not in text


def test_a_line_without_a_stamp_is_not_drawn_above_the_failure_by_flushed_output(tmp_path):
    lines = [*TIMEOUTS, *steps([0], [7]), "goodbye"]
    assert [text[:12] for text in said(show(write(tmp_path, {"train.log": lines})))] == [
        "[rank 0] ste",
        "[Rank 0] Wat",
        "goodbye",
    ]


def test_repeats_fold_but_each_ranks_last_step_stays(tmp_path):
    lines = [*steps(range(4), range(1, 10)), *steps([0, 1, 3], [10]), *TIMEOUTS]
    shown = rows(show(write(tmp_path, {"train.log": lines})))
    assert [(mark, who) for mark, who, _, _ in shown] == [
        (" ", "ranks 0-3 x35"),
        (" ", "rank 2"),
        (" ", "ranks 0-1,3 x3"),
        (">", "ranks 0-1,3 x3"),
    ]
    assert "step 9 " in shown[1][3]
    assert "step 10 " in shown[2][3]


@pytest.mark.parametrize("odd", [{"seq": 807}, {"seq": 808, "op": "BROADCAST"}, {"seq": 808, "numel": 64}])
def test_a_call_that_differs_is_not_folded_away(tmp_path, odd):
    text = show(write(tmp_path, {"train.log": [*TIMEOUTS, timeout_line(2, **odd)]}))
    assert [row[1] for row in rows(text)] == ["ranks 0-1,3 x3", "rank 2"]


def test_a_stragglers_last_step_shows_however_far_above_the_failure(tmp_path):
    text = show(write(tmp_path, {"train.log": long_hang()}), tail=4)
    assert ("rank 2", "train.log:90101") in [row[1:3] for row in rows(text)]
    assert "passed over" in text


def test_a_healthy_job_shows_its_end_without_a_mark(tmp_path):
    shown = rows(show(write(tmp_path, Job("healthy").by_host())))
    assert shown[-1][1] == "ranks 0-7 x8"
    assert not [row for row in shown if row[0] == ">"]


def test_job_chooses_among_several(tmp_path):
    write(tmp_path, {f"slurm-{job}.out": [f"[rank 0] hello from {job}"] for job in (11, 12)})
    assert said(show(tmp_path, rank=0, job="11")) == ["[rank 0] hello from 11"]


def test_log_text_stays_text_and_secrets_are_masked(tmp_path):
    line = "[rank 0] [bold]x[/bold] \x1b[31mred\x1b[0m\x07 api_key=abcdef123456 hf_" + "a" * 30
    text = show(write(tmp_path, {"a\x1b[2Jb.log": [line]}), rank=0)
    assert rows(text)[0][2:] == (r"a\x1b[2Jb.log:1", "[rank 0] [bold]x[/bold] red api_key=[masked] [masked]")


def test_a_closed_pipe_gives_no_traceback(tmp_path):
    write(tmp_path, {"train.log": steps([0], range(3_000))})
    command = [sys.executable, "-m", "postmortem", "show", tmp_path, "--rank", "0", "--tail", "3000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b"postmortem: cannot write to stdout: Broken pipe\n"
