"""Whether an error came only after its own process had given up, or after the job was told to stop."""

from postmortem.decide.tiers import tier_of
from postmortem.knowledge.matching import Match
from postmortem.model.attempt import Attempt
from postmortem.model.clock import precedes
from postmortem.model.errors import Error
from postmortem.rules.finding import Tier

_MOST_COMPARED = 20


class Teardown:
    def __init__(self, attempt: Attempt, matches: list[Match]) -> None:
        self._attempt = attempt
        self._stops = [match for match in matches if _ends_the_job(match)][:_MOST_COMPARED]
        self._lost_peers = [match.line for match in matches if _shows_a_lost_peer(match)][:_MOST_COMPARED]

    def came_before(self, match: Match) -> bool:
        finding, error = match.finding, match.finding.error
        is_earlier = finding.predates_teardown or finding.tier == Tier.LOST_RUN
        if finding.from_outside or is_earlier or (error and error.reported_late):
            return False
        if match.cause.precision == "last-resort" and error is None:
            return any(not precedes(match.line, loss) for loss in self._lost_peers)  # a launcher's clean-up
        if tier_of(match) == Tier.CAUGHT and any(precedes(loss, match.line) for loss in self._lost_peers):
            return True
        return self._was_stopped_before(match) or (error is not None and self._gave_up_before(match, error))

    def _was_stopped_before(self, match: Match) -> bool:
        """Whether the job was told to stop before this match. A vague stop does not outweigh an exact error."""
        is_exact = match.cause.precision == "exact"
        return any(
            stop.cause is not match.cause
            and (stop.cause.precision == "exact" or not is_exact)
            and precedes(stop.line, match.line)
            for stop in self._stops
        )

    def _gave_up_before(self, match: Match, error: Error) -> bool:
        if error.rank is None:
            timeout = self._attempt.first_timeout_beside(match.line)
            return match.cause.precision != "exact" and timeout is not None and precedes(timeout, match.line)
        rank = self._attempt.rank(error.rank)
        gave_up = rank.gave_up or next((wait.at for wait in rank.waits), None)
        if gave_up is None or gave_up in error.lines or match.cause.action == "drain":
            return False  # no timeout breaks a machine, and a broken one is often noticed late
        return precedes(gave_up, match.line)


def _ends_the_job(match: Match) -> bool:
    """Whether this is a stop from outside. That includes the scheduler's stop after one of the tasks failed."""
    return match.cause.is_outside_stop or (match.finding.from_outside and match.cause.role == "consequence")


def _shows_a_lost_peer(match: Match) -> bool:
    cause = match.cause
    return cause.role == "consequence" and (match.finding.breaks_connections or cause.precision == "exact")
