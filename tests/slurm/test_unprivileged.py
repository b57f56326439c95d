import time

from postmortem.slurm.unprivileged import run_as
from postmortem.util.errors import PostmortemError


def test_child_is_not_killed_before_it_says_why_it_failed(capfd):
    class SlowError(PostmortemError):
        def __str__(self):
            time.sleep(0.2)
            return "no such folder"

    def work():
        raise SlowError

    assert run_as(None, work, deadline=30) == b""
    assert capfd.readouterr().err == "no such folder\n"
