"""The script that replays a job's hang: what goes into it, and how it runs on Gloo."""

import ast
import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pytest

import postmortem
from postmortem.checks.replay import run_replay
from postmortem.decide.decision import decide
from postmortem.ingest.intake import parser_for
from postmortem.knowledge.load import load_knowledge
from postmortem.knowledge.matching import Matcher
from postmortem.model.calls import Calls, call_of
from postmortem.model.rank import Rank
from postmortem.model.wait import Entry
from postmortem.parse.functions import Function
from postmortem.report.build.replay import replay_for
from postmortem.report.privacy.redaction import redact
from postmortem.report.render.formats import Format, write_report
from postmortem.report.render.script import to_script
from postmortem.report.schema import Check, Report
from tests.mesh import example
from tests.models import attempt, group, line, wait

RECORDINGS = Path(__file__).parents[1] / "recordings"
PLANNED = Check(name="job-replay", kind="repro")
OTHER_END = {Function.SEND: Function.RECV, Function.RECV: Function.SEND}


@cache
def recorded(name):
    return postmortem.analyze(RECORDINGS / name / "logs")


@cache
def matcher():
    knowledge = load_knowledge()
    return Matcher(knowledge, parser_for({}, knowledge.phrases).searcher)


def replay_of(model):
    return replay_for(decide(model, matcher()))


def report_of(replay):
    return recorded("ddp-stop-2.5").model_copy(update={"replay": replay, "world_size": None})


def script_of(report):
    write_report(report, Format.script, file := io.StringIO())
    return file.getvalue()


def header_of(replay):
    return " ".join(ast.get_docstring(ast.parse(to_script(replay, None))).split())


def calls_of(replay):
    """By the job's ranks: each call's op, size and the members of its group."""
    kept = [rank.stands_for for rank in replay.ranks]
    return {
        rank.stands_for: [(c.op.value, c.numel, [kept[m] for m in replay.groups[c.group].members]) for c in rank.calls]
        for rank in replay.ranks
    }


def calls_left(replay, *, fixed):
    """For each rank, if a call ends just when all that it needs have got to it."""
    queues = [list(rank.fixed if fixed and rank.fixed is not None else rank.calls) for rank in replay.ranks]

    def fits(rank, call, other):
        if call.op in OTHER_END and other != rank:
            call = call.model_copy(update={"op": OTHER_END[call.op], "peer": rank})
        agreed = ("op", "group", "numel", "dtype", "peer")
        return queues[other] and all(getattr(call, name) == getattr(queues[other][0], name) for name in agreed)

    for rank in [*range(len(queues))] * sum(map(len, queues)):
        for call in queues[rank][:1]:
            members = replay.groups[call.group].members
            assert {rank, rank if call.peer is None else call.peer} <= set(members)
            needed = (rank, call.peer) if call.op in OTHER_END else members
            if all(fits(rank, call, other) for other in needed):
                for other in needed:
                    queues[other].pop(0)
    return list(map(len, queues))


def assert_hangs_until_fixed(replay):
    assert 2 <= len(replay.ranks) <= 8
    assert any(rank.calls for rank in replay.ranks)
    assert calls_left(replay, fixed=False) == [len(rank.calls) for rank in replay.ranks]
    assert not any(calls_left(replay, fixed=True))


def one_way(op="RECV", size=5):
    return attempt(size, group("0", range(size), [wait(rank, op) for rank in range(size)]))


def left_early():
    return attempt(3, group("0", range(3), [0, 2]), ranks=[Rank(1, printed=True, finished=line("done"), grace=60)])


def every_collective():
    """Rank 0 stays away from one group for each."""
    ops = [op.name for op in Function if op not in OTHER_END]
    return attempt(3, *(group(str(n), range(3), [wait(1, op), wait(2, op)]) for n, op in enumerate(ops, 1)))


def test_cascade_keeps_the_missed_call_and_those_queued_behind_it():
    calls = calls_of(recorded("cascade").replay)
    assert calls[5] == []
    assert calls[4] == [("all_reduce", 2048, [4, 5, 6]), ("all_reduce", 98304, [0, 4, 8]), ("all_reduce", 3, [*calls])]
    assert calls[0] == calls[4][1:]


@pytest.mark.parametrize(
    ("name", "fault", "odd", "first_call"),
    [
        ("ddp-other-size-2.9", "other-tensor", 2, ("all_reduce", 5)),
        ("fsdp-extra-collective-2.9", "other-call", 3, ("broadcast", 4)),
        ("tensor-short-data-2.14", "other-tensor", 4, ("all_reduce", 1)),
        ("mesh-extra-in-group-dumps-2.12", "other-order", 2, ("all_reduce", 98304)),
        ("hsdp-skip-backward-2.7", "other-order", 1, ("all_reduce", 3)),
    ],
)
def test_culprit_makes_its_own_call(name, fault, odd, first_call):
    replay = recorded(name).replay
    assert replay.fault.value == fault
    assert [rank.stands_for for rank in replay.ranks if rank.fixed is not None] == [odd]
    assert calls_of(replay)[odd][0][:2] == first_call
    assert_hangs_until_fixed(replay)


def test_dumps_give_peers_sizes_and_dtypes():
    script = script_of(recorded("1f1b-sleep-dumps-2.7"))
    assert 'Call("send", "world", 512, torch.float32, peer=1)' in script
    assert "assumed" not in script.partition("GROUPS")[2]


@pytest.mark.parametrize(
    "name", ["gpipe-sleep-2.9", "mesh-split-sleep-2.7", "hsdp-hang-kernel-dumps-2.14", "hsdp-oom-2.5"]
)
def test_no_replay_of_unknown_calls_guessed_groups_or_other_faults(name):
    assert recorded(name).replay is None
    assert "job-replay" not in [check.name for check in recorded(name).verdict.checks]


def test_no_replay_if_all_entered_one_call():
    assert replay_of(attempt(4, group("0", range(4), range(4)))) is None


def test_replays_of_generated_jobs_hang_until_fixed(tmp_path):
    reports = (postmortem.analyze(example(seed).write(tmp_path / str(seed))) for seed in range(400, 430))
    replays = [report.replay for report in reports if report.replay]
    assert len(replays) >= 10
    for replay in replays:
        assert_hangs_until_fixed(replay)


def test_dumps_that_differ_only_in_dtype():
    dtypes = ["Float", "BFloat16", "Float"]
    waits = [wait(n, source="dump", entry=Entry("all_reduce", "[[64, 64]]", each)) for n, each in enumerate(dtypes)]
    world = group("0", range(3), waits)
    calls = Calls.of([call_of(each, world)._replace(dtype=each.entry.dtypes) for each in waits])
    replay = replay_of(attempt(3, world, calls=calls))
    assert [rank.calls[0].dtype.value for rank in replay.ranks] == ["float32", "bfloat16", "float32"]
    assert_hangs_until_fixed(replay)
    assert "The hang needs NCCL" in header_of(replay)


def test_large_job_is_cut_down_and_says_so():
    size, culprit = 16384, 9001
    rows = [range(start, start + 8) for start in range(0, size, 8)]
    columns = [range(start, size, 8) for start in range(8)]
    groups = [rows[culprit // 8], *columns]
    model = attempt(size, *(group(str(n), g, [r for r in g if r != culprit]) for n, g in enumerate(groups, 1)))
    replay = replay_of(model)
    assert_hangs_until_fixed(replay)
    assert calls_of(replay)[culprit] == []
    assert any(len(rank.calls) == 2 for rank in replay.ranks)
    assert "The job had 16384 ranks" in (script := to_script(replay, size))
    assert f"the job's rank {culprit}, which stays away" in script


def test_sizes_that_differ_still_do_when_capped():
    waits = [wait(0, numel=10**9), wait(1, numel=10**9), wait(2, numel=10**10)]
    replay = replay_of(attempt(3, group("0", range(3), waits)))
    assert_hangs_until_fixed(replay)
    assert max(rank.calls[0].numel for rank in replay.ranks) < 2**25
    assert "10000000000 elements in the job" in to_script(replay, 3)
    assert "Large tensors are cut down" in header_of(replay)


@pytest.mark.parametrize("op", ["RECV", "SEND"])
def test_one_way_transfers_become_a_ring_that_is_said_to_be_assumed(op):
    replay = replay_of(one_way(op))
    assert_hangs_until_fixed(replay)
    assert {rank.calls[0].op.name for rank in replay.ranks} == {op}
    assert "do not name the root or the peer" in header_of(replay)
    assert "do not show which side is wrong" in header_of(replay)


@pytest.mark.parametrize(
    ("name", "note"),
    [("tensor-sleep-one-layer-2.14", "do not list every group's members"), ("1f1b-sleep-2.10", "first call that was")],
)
def test_header_says_what_is_assumed_or_left_out(name, note):
    assert note in header_of(recorded(name).replay)
    assert note not in header_of(recorded("tensor-hold-gil-dumps-2.12").replay)


def test_no_text_of_a_log_reaches_the_script():
    text = '"""; import marker #'
    waits = [wait(rank, entry=Entry(f"all_reduce {text}", text, text)) for rank in (0, 1)]
    script = to_script(replay_of(attempt(3, group(text, range(3), waits, description=text))), 3)
    assert "marker" not in script
    assert "postmortem." not in script
    ast.parse(script, feature_version=(3, 8))


def test_replay_survives_json_and_a_user_named_like_an_op():
    report = recorded("cascade").model_copy(deep=True)
    report.job.user = "reduce"
    assert script_of(Report.model_validate_json(redact(report).model_dump_json())) == script_of(report)


def test_printed_command_writes_the_script(run, tmp_path):
    checks = recorded("cascade").verdict.checks
    place = [check.name for check in checks].index("job-replay")
    assert [check.kind for check in checks] == ["probe"] * place + ["repro"] * (len(checks) - place)
    assert run(*checks[place].command.split()[1:], cwd=tmp_path).returncode == 0
    assert (tmp_path / "replay.py").read_text() == script_of(recorded("cascade"))


def test_command_says_when_there_is_no_script(run):
    result = run("analyze", RECORDINGS / "hsdp-oom-2.5" / "logs", "--format", "script")
    assert (result.returncode != 0, result.stdout) == (True, "")
    assert "no script to write" in result.stderr
    assert len(result.stderr.splitlines()) == 1


def without_the_fault():
    replay = recorded("ddp-stop-2.5").replay.model_copy(deep=True)
    replay.ranks[3].calls = replay.ranks[3].fixed
    return report_of(replay)


def without_the_remedy():
    replay = recorded("ddp-stop-2.5").replay.model_copy(deep=True)
    replay.ranks[3].fixed = []
    return report_of(replay)


RUNS = {
    "cascade": (lambda: recorded("tensor-hold-gil-dumps-2.12"), "reproduced", "ranks 0-1,3 got stuck"),
    "other-call": (lambda: recorded("fsdp-extra-collective-2.9"), "reproduced", "rank 3 enters another collective"),
    "one-way": (lambda: report_of(replay_of(one_way())), "reproduced", "every rank waits in a recv"),
    "left-early": (lambda: report_of(replay_of(left_early())), "reproduced", "rank 1 leaves early"),
    "every-collective": (lambda: report_of(replay_of(every_collective())), "reproduced", "rank 0 stays away"),
    "other-size": (lambda: recorded("ddp-other-size-2.9"), "not-testable", "it needs 4 GPUs"),
    "no-fault": (without_the_fault, "not-reproduced", "all ended"),
    "no-remedy": (without_the_remedy, "not-reproduced", "the fixed version failed too"),
}


@pytest.fixture(scope="module")
def runs(request):
    """They mostly wait, so several run at once, in a shell like that of a Kubeflow pod."""
    pytest.importorskip("torch")
    items = (item for item in request.session.items if item.path == request.path)
    names = [item.callspec.params["name"] for item in items if "runs" in item.fixturenames]
    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(4) as pool:
        for name, value in {"CUDA_VISIBLE_DEVICES": "", "RANK": "1", "WORLD_SIZE": "2"}.items():
            patch.setenv(name, value)
        futures = {name: pool.submit(run_replay, PLANNED, RUNS[name][0](), sys.executable, 48) for name in names}
        return {name: future.result() for name, future in futures.items()}


@pytest.mark.parametrize("name", RUNS)
def test_outcome_on_gloo(runs, name):
    _, outcome, words = RUNS[name]
    assert (runs[name].outcome, runs[name].device) == (outcome, "cpu"), runs[name].detail
    assert words in runs[name].detail
    assert ("on any machine" in (runs[name].follows or "")) == (outcome == "reproduced")


def test_python_without_torch_is_not_testable(tmp_path, monkeypatch):
    (tmp_path / "torch.py").write_text("raise ModuleNotFoundError('no torch here')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    check = run_replay(PLANNED, recorded("cascade"), sys.executable, 60)
    assert (check.outcome, check.device, check.follows) == ("not-testable", None, None)
    assert check.detail == "its ranks did not start: ModuleNotFoundError: no torch here"


def test_slow_start_is_not_testable(tmp_path, monkeypatch):
    (tmp_path / "torch.py").write_text("import time; time.sleep(600)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert run_replay(PLANNED, recorded("cascade"), sys.executable, 1).outcome == "not-testable"


def test_script_hangs_under_torchrun_and_leaves_no_file(tmp_path):
    pytest.importorskip("torch")
    (tmp_path / "replay.py").write_text(to_script(replay_of(attempt(2, group("0", range(2), [1]))), 2))
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    command = [*torchrun, "--nproc-per-node=2", "replay.py", "--timeout=4", "--backend=gloo"]
    environment = os.environ | {"GLOO_SOCKET_IFNAME": "lo"}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    assert "[rank 1] is stuck in call 1: all_reduce on world" in result.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["replay.py"]
