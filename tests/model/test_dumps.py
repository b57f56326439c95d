"""Flight Recorder, with synthetic dumps. tests/test_torchrun.py reads real ones."""

import json
import pickle

import pytest

from postmortem import analyze
from tests.nccl_job import timeout_line, write

NOW = 1777886550 * 10**9
GROUPS = {"0": [0, 1, 2, 3], "1": [0, 1], "2": [2, 3]}


def entry(seq, op="all_reduce", group="0", *, done=True, sizes=(64,), dtype="Float", created=NOW):
    return {
        "pg_id": int(group), "process_group": (group, "mesh"), "collective_seq_id": seq, "p2p_seq_id": 0, "is_p2p": False,
        "profiling_name": f"nccl:{op}", "state": "completed" if done else "scheduled", "retired": done,
        "input_sizes": [list(sizes)], "input_dtypes": [dtype], "time_created_ns": created + seq,
        "frames": [{"name": "average", "filename": "/app/train.py", "line": 61}],
    }  # fmt: skip


def dump(entries):
    status = {
        str(each["pg_id"]): {
            "last_enqueued_collective": each["collective_seq_id"],
            "last_completed_collective": each["collective_seq_id"] - (each["state"] != "completed"),
        }
        for each in entries
    }
    config = {name: {"name": name, "desc": "mesh", "ranks": str(ranks)} for name, ranks in GROUPS.items()}
    return {"version": "2.10", "pg_config": config, "pg_status": status, "entries": entries}


def as_version_2_2(content):
    renamed = [
        each | {"seq_id": each["collective_seq_id"], "time_created_us": NOW // 1000} for each in content["entries"]
    ]
    old = ("pg_id", "seq_id", "profiling_name", "input_sizes", "time_created_us", "frames", "state", "retired")
    return pickle.dumps([{key: each[key] for key in old} for each in renamed])


def as_version_2_3(content):
    return pickle.dumps({"pg_config": {0: GROUPS["0"]}, "entries": pickle.loads(as_version_2_2(content))})


def save(folder, ranks, encode=pickle.dumps):
    for rank, entries in ranks.items():
        (folder / f"trace_{rank}").write_bytes(encode(dump(entries)))
    return folder


WAITING = [entry(1), entry(2, done=False)]


@pytest.mark.parametrize(
    "encode", [pickle.dumps, lambda content: json.dumps(content).encode(), as_version_2_2, as_version_2_3]
)
def test_idle_rank_is_the_straggler(encode, tmp_path):
    verdict = analyze(save(tmp_path, {0: WAITING, 1: WAITING, 2: [entry(1)], 3: WAITING}, encode)).verdict
    assert (verdict.category, verdict.culprit_ranks, verdict.confidence) == ("straggler", [2], "high")
    assert verdict.evidence[0].line is None


def test_dump_that_lists_no_members_joins_the_group_that_another_lists(tmp_path):
    for rank, op in enumerate(["all_reduce", "broadcast", "all_reduce", "all_reduce"]):
        content = dump([entry(1), entry(2, op, done=False)])
        if rank < 2:
            content["pg_config"]["0"]["ranks"] = "[]"
        (tmp_path / f"trace_{rank}").write_bytes(pickle.dumps(content))
    verdict = analyze(tmp_path).verdict
    assert (verdict.cause, verdict.culprit_ranks) == ("mismatched-collective", [1])


def test_gloo_call_that_met_another_is_retired_but_not_completed(tmp_path):
    ops = ["all_reduce", "broadcast", "all_reduce", "all_reduce"]
    ranks = {rank: [entry(1) | {"profiling_name": f"gloo:{op}", "state": "scheduled"}] for rank, op in enumerate(ops)}
    report = analyze(save(tmp_path, ranks))
    assert {row.detail for row in report.ranks} == {"waiting in broadcast #1", "waiting in all_reduce #1"}
    assert report.verdict.evidence[0].text.endswith("broadcast #1 of group 0 on [[64]] Float is retired")


@pytest.mark.parametrize(("backend", "setting"), [("gloo", "TORCH_DISTRIBUTED_DEBUG"), ("nccl", "TORCH_NCCL_DESYNC")])
def test_settings_are_for_the_backend_that_the_dumps_show(backend, setting, tmp_path):
    ops = {0: "all_reduce", 1: "broadcast", 2: "all_reduce"}
    ranks = {rank: [entry(1, done=False) | {"profiling_name": f"{backend}:{op}"}] for rank, op in ops.items()}
    settings = " ".join(analyze(save(tmp_path, ranks)).verdict.settings)
    assert setting in settings
    assert ("NCCL" in settings) == (backend == "nccl")


def test_rank_without_a_dump_is_only_suspected(tmp_path):
    report = analyze(save(tmp_path, dict.fromkeys((0, 1, 3), WAITING)))
    assert (report.verdict.culprit_ranks, report.verdict.confidence) == ([2], "medium")
    assert report.inputs.warnings == ["There is no dump of rank 2."]


def test_log_clears_a_rank_without_a_dump(tmp_path):
    write(tmp_path, {"job.log": [timeout_line(2, 2, numel=64, group="0(default_pg)")]})
    assert analyze(save(tmp_path, dict.fromkeys((0, 1, 3), WAITING))).verdict.cause == "collective-timeout"


@pytest.mark.parametrize("odd", [{"op": "broadcast"}, {"sizes": (80,)}, {"dtype": "Half"}])
def test_divergence_is_found_where_it_began(odd, tmp_path):
    verdict = analyze(save(tmp_path, dict.fromkeys((0, 2, 3), WAITING) | {1: [entry(1, **odd), WAITING[1]]})).verdict
    assert (verdict.category, verdict.culprit_ranks, verdict.site) == (
        "collective-mismatch",
        [1],
        "train.py:61 (average)",
    )
    assert "#1" in verdict.summary


def test_wait_is_followed_across_groups(tmp_path):
    ranks = {0: WAITING, 1: WAITING, 2: [entry(1), entry(1, group="2", done=False)], 3: [entry(1)]}
    assert analyze(save(tmp_path, ranks)).verdict.culprit_ranks == [3]


def test_cycle_is_a_deadlock(tmp_path):
    ranks = {0: WAITING, 1: WAITING, 2: [entry(1), entry(1, group="2", done=False)], 3: WAITING}
    verdict = analyze(save(tmp_path, ranks)).verdict
    assert (verdict.cause, verdict.culprit_ranks) == ("collective-deadlock", [2])


def test_rank_that_its_peers_have_overtaken_waits_for_nobody(tmp_path):
    ranks = dict.fromkeys((0, 1, 2), WAITING) | {3: [entry(1, done=False)]}
    assert analyze(save(tmp_path, ranks)).verdict.culprit_ranks == [3]


def test_stale_dump_is_ignored(tmp_path):
    stale = [entry(1, "broadcast", created=NOW - 10**14)]
    report = analyze(save(tmp_path, dict.fromkeys((0, 1, 3), WAITING) | {2: stale}))
    assert (report.verdict.category, report.verdict.confidence) == ("straggler", "medium")
    assert "earlier run" in report.inputs.warnings[0]


def test_cut_dump_does_not_hide_the_others(tmp_path):
    save(tmp_path, {0: WAITING, 1: WAITING, 2: [entry(1)]})
    (tmp_path / "trace_3").write_bytes(pickle.dumps(dump(WAITING))[:-40])
    report = analyze(tmp_path)
    assert report.verdict.culprit_ranks == [2]
    assert "cut short" in report.inputs.skipped[0].reason


def test_pickle_runs_nothing(tmp_path):
    class Toucher:
        def __reduce__(self):
            return open, (str(tmp_path / "touched"), "w")

    save(tmp_path, {0: WAITING})
    (tmp_path / "trace_1").write_bytes(pickle.dumps({"pg_config": Toucher()}))
    assert "names a Python object" in analyze(tmp_path).inputs.skipped[0].reason
    assert not (tmp_path / "touched").exists()


def test_members_that_cannot_be_true_are_not_believed(tmp_path):
    def garbled(content):
        content["pg_config"]["2"]["ranks"] = "[2, 30000]"
        return pickle.dumps(content)

    ranks = {0: WAITING, 1: WAITING, 2: [entry(1), entry(1, group="2", done=False)], 3: [entry(1)]}
    report = analyze(save(tmp_path, ranks, garbled))
    assert (report.world_size, report.verdict.culprit_ranks) == (4, [3])
    assert [group.members for group in report.groups if group.name == "2"] == [[2]]


def test_counter_of_sends_does_not_complete_a_collective(tmp_path):
    send = entry(1, "send 0->1") | {"is_p2p": True, "p2p_seq_id": 500}

    def counting_sends(content):
        content["pg_status"]["0"]["last_completed_collective"] = 500
        return pickle.dumps(content)

    ranks = {rank: [entry(1), send, WAITING[1]] for rank in (0, 1, 3)} | {2: [entry(1), send]}
    assert analyze(save(tmp_path, ranks, counting_sends)).verdict.culprit_ranks == [2]


def test_old_dump_of_several_groups_is_passed_over(tmp_path):
    write(tmp_path, {"job.log": [timeout_line(rank, 2) for rank in (1, 2, 3)]})
    report = analyze(save(tmp_path, {0: [entry(1), entry(1, group="1", done=False)]}, as_version_2_2))
    assert report.verdict.culprit_ranks == [0]
    assert "cannot tell a job's groups apart" in report.inputs.skipped[0].reason


def test_counters_of_the_nccl2_hook_are_no_seqnums(tmp_path):
    def by_hook(content):
        for each in content["entries"]:
            each["profiling_name"] = each["profiling_name"].replace("nccl:", "nccl2:")
        for counters in content["pg_status"].values():
            counters.update({name: number + 40 for name, number in counters.items()})
        return pickle.dumps(content)

    verdict = analyze(save(tmp_path, {0: WAITING, 1: WAITING, 2: [entry(1)], 3: WAITING}, by_hook)).verdict
    assert (verdict.category, verdict.culprit_ranks) == ("straggler", [2])
