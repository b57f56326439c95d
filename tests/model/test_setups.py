"""Jobs that stand still in NCCL's set-up, which no watchdog sees."""

import pytest

from tests.decide.test_guilty_rank import verdict
from tests.nccl_job import OUT_OF_MEMORY, traceback

CANCELLED = "slurmstepd: error: *** JOB 42 ON gpu01 CANCELLED AT 2026-05-04T09:12:30 ***"
TIME_LIMIT = CANCELLED.removesuffix("***") + "DUE TO TIME LIMIT ***"


def setup(ranks, size=4, stage="START", key=1):
    return [
        f"gpu01:{4700 + rank}:{4800 + rank} [{rank}] NCCL INFO ncclCommInitRankConfig comm 0x5a10 rank {rank} "
        f"nranks {size} cudaDev {rank} nvmlDev {rank} busId {rank + 1}a000 commId {key:#x} - Init {stage}"
        for rank in ranks
    ]


@pytest.mark.parametrize(
    ("lines", "cause", "ranks"),
    [
        (setup([0, 1, 3]), "straggling-rank", [2]),
        (["[rank 2] loading", "[rank 3] loading", *setup([0, 1])], "straggling-rank", [2, 3]),
        (setup(range(4), size=8), "nccl-setup-hangs", []),
        (setup(range(4)), "nccl-setup-hangs", []),
        ([*setup(range(4)), *setup([0], stage="COMPLETE")], "time-limit", []),
        ([*setup(range(4)), "step 1 loss 2.31", "step 2 loss 2.27"], "time-limit", []),
        ([*setup([0, 1, 3]), traceback(OUT_OF_MEMORY, 2)], "gpu-out-of-memory", [2]),
    ],
    ids=["one-absent", "absent-but-heard", "one-nodes-log", "all-began", "one-finished", "trained", "own-fault"],
)
def test_time_limit(lines, cause, ranks):
    found = verdict(*lines, TIME_LIMIT)
    assert (found.cause, found.culprit_ranks) == (cause, ranks)


@pytest.mark.parametrize(("end", "cause"), [("", "no-failure-shown"), (CANCELLED, "cancelled")])
def test_any_other_end_only_says_where_it_stood(end, cause):
    found = verdict(*setup([0, 1, 3]), end)
    assert (found.cause, found.culprit_ranks) == (cause, [])
    assert found.reasoning == [
        "NCCL's set-up of a communicator, begun by ranks 0-1,3, never ended.",
        "The logs do not show that rank 2 began it.",
    ]
