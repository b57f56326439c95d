"""Processes that died by themselves, with a signal or an exit code but no error message."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.model.clock import precedes
from postmortem.model.rank import Exit
from postmortem.parse.frames import own_frame
from postmortem.rules.doubts import Reason, doubts_if
from postmortem.rules.findings import Death


def deaths(attempt: Attempt) -> Iterator[Death]:
    """One finding for each signal or exit code."""
    earlier = _EarlierTrouble(attempt)
    by_manner: dict[tuple[str | None, int | None], list[Exit]] = defaultdict(list)
    for exit_ in attempt.exits:
        if not (exit_.forced or exit_.code == 0 or earlier.explains(exit_)):
            by_manner[exit_.signal, None if exit_.signal else exit_.code].append(exit_)

    for (signal, code), exits in by_manner.items():
        exits.sort(key=lambda exit_: not exit_.by_faulthandler)
        ranks = {rank for exit_ in exits for rank in exit_.ranks}
        site = exits[0].site
        yield Death(
            evidence=tuple(dict.fromkeys(filter(None, (exits[0].at, exits[-1].at, site.at if site else None)))),
            ranks=tuple(sorted(ranks)),
            doubts=doubts_if({Reason.ABORT_FOLLOWS_AN_ERROR: signal == "SIGABRT"}),
            site=site,
            signal=signal,
            code=code,
            missed=_is_missed(attempt, ranks, signal, code),
        )


class _EarlierTrouble:
    """Tells whether a process was already waiting or failing, so that its exit is only a consequence."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._failing = {rank.number for rank in attempt.ranks.values() if rank.is_victim or rank.raised}
        self._nccl_error = any(connection.peer is None for connection in attempt.connections)
        tracebacks = (error for error in attempt.errors if error.links and error.fate != "ignored")
        self._raisers = {error.rank for error in tracebacks if own_frame(error.frames) or not error.frames}
        """The ranks that printed a traceback. None stands for one that names no rank, and is not the launcher's."""

    def explains(self, exit_: Exit) -> bool:
        if exit_.ranks and self._failing.issuperset(exit_.ranks):
            return True
        if exit_.signal:
            timeout = self._attempt.first_timeout_beside(exit_.at)
            after_timeout = timeout is not None and not precedes(exit_.at, timeout)
            if exit_.signal == "SIGABRT":
                return after_timeout or self._nccl_error or self._attempt.watchdog_aborted
            return after_timeout and not exit_.ranks
        may_have_raised = not self._raisers.isdisjoint((None, *exit_.ranks))
        return exit_.of_launcher or may_have_raised or (not exit_.ranks and bool(self._failing))


def _is_missed(attempt: Attempt, ranks: set[int], signal: str | None, code: int | None) -> bool:
    """Whether other ranks lost their connections to these ranks.

    If any rank timed out, the exit is not the reason: an exit closes connections, and causes no timeout.
    """
    if not ranks or attempt.waits or not any(rank.lost_peer for rank in attempt.ranks.values()):
        return False
    if signal == "SIGTERM":  # a signal to the whole job would have reached its launcher too
        return attempt.launcher.stopped_workers and not attempt.stops
    return code != 1 or _would_show_a_traceback(attempt, ranks)


def _would_show_a_traceback(attempt: Attempt, numbers: set[int]) -> bool:
    """Whether these logs would hold a traceback of these ranks, if there had been one.

    An exception also exits with code 1, and its traceback may be filtered out, in another file, or above the excerpt.
    """
    losses = Counter(rank.lost_peer.file for rank in attempt.ranks.values() if rank.lost_peer)
    shared = {file for file, count in losses.items() if count > 1} & attempt.launcher.started_in
    in_one_stream = attempt.launcher.one_node and not attempt.gaps.hidden
    ranks = (attempt.ranks[number] for number in numbers & attempt.ranks.keys())
    return all(rank.printed or (in_one_stream and rank.exit and rank.exit.at.file in shared) for rank in ranks)
