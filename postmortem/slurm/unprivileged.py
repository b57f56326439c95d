"""Do the work that touches a user's files in a child process: as that user, and under a deadline."""

import os
import pwd
import select
import signal
import time
import traceback
from collections.abc import Callable
from contextlib import suppress

from postmortem.util.bugs import HOW_TO_REPORT
from postmortem.util.errors import PostmortemError

_LONGEST_ANSWER = 64 << 20


def run_as(owner: tuple[int, int] | None, work: Callable[[], bytes], deadline: float) -> bytes:
    """What `work` returns. `owner` is a user and a group id, or None to stay who we are."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.close(reading)
            if owner:
                _become(*owner)
            answer = work()  # the pipe stays open if this fails: its closing gets us killed before we can say why
            with os.fdopen(writing, "wb") as pipe:
                pipe.write(answer)
        except PostmortemError as error:
            os.write(2, f"{error!s}\n".encode(errors="replace"))
        except BaseException:
            traceback.print_exc()  # in full, since nobody can run an epilog again
            os.write(2, f"This may be a bug in postmortem. {HOW_TO_REPORT}\n".encode())
        finally:
            os._exit(0)
    os.close(writing)
    try:
        return _read_until(reading, time.monotonic() + deadline)
    finally:
        os.close(reading)
        with suppress(ProcessLookupError):
            os.kill(child, signal.SIGKILL)  # and no wait: on a dead file system that could last for ever


def _become(uid: int, gid: int) -> None:
    try:
        groups = os.getgrouplist(pwd.getpwuid(uid).pw_name, gid)
    except KeyError:
        groups = [gid]
    os.setgroups(groups)
    os.setgid(gid)
    os.setuid(uid)


def _read_until(pipe: int, deadline: float) -> bytes:
    answer = b""
    while select.select([pipe], [], [], max(0, deadline - time.monotonic()))[0] and len(answer) < _LONGEST_ANSWER:
        if not (chunk := os.read(pipe, 1 << 20)):
            return answer
        answer += chunk
    raise PostmortemError("the analysis passed its deadline, and was ended")
