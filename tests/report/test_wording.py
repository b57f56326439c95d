"""What the terminal and Markdown say is as true as the JSON."""

from postmortem import analyze_text
from postmortem.report.render.wording import rank_rows
from tests.nccl_job import timeout_line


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
