"""What the terminal and Markdown say is as true as the JSON."""

from postmortem import analyze_text
from postmortem.report.render.wording import rank_rows
from tests.nccl_job import timeout_line


def headline(waiters):
    """Of four ranks, with the launcher ending the job just after the first timeout."""
    greetings = [f"[rank{rank}]: world size: 4" for rank in range(4)]
    ending = (
        "E0504 09:22:30.200000 140 torch/distributed/elastic/multiprocessing/api.py:833] "
        "failed (exitcode: -6) local_rank: 2 (pid: 72) of binary: /opt/venv/bin/python"
    )
    return analyze_text("\n".join([*greetings, *(timeout_line(rank, 808) for rank in waiters), ending])).verdict.summary


def test_several_ranks_ended_at_once_are_not_said_never_to_have_joined():
    assert headline([2, 3]).startswith("Ranks 0 and 1 showed no sign of joining ALLREDUCE #808")
    assert headline([1, 2, 3]).startswith("Rank 0 never joined ALLREDUCE #808")


def host_column(placed):
    timeouts = [timeout_line(rank, 808) for rank in range(4)]
    greetings = [
        f"[rank{rank}]: n1:{70 + rank}:{70 + rank} [{rank}] NCCL INFO cudaDriverVersion 12040" for rank in placed
    ]
    ((_, _, hosts),) = rank_rows(analyze_text("\n".join([*greetings, *timeouts])))
    return hosts


def test_a_row_gives_its_hosts_only_to_the_ranks_that_are_placed():
    assert host_column([0, 1, 2, 3]) == "n1"
    assert host_column([0, 1]) == "n1; unknown for 2-3"
    assert host_column([]) == ""
