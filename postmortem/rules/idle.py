"""Nothing failed and nothing ended, but the steps stopped long ago."""

from collections.abc import Iterator

from postmortem.model.attempt import Attempt
from postmortem.rules.doubts import Doubt, Reason
from postmortem.rules.findings import Idle


def idle(attempt: Attempt) -> Iterator[Idle]:
    """A finding if the steps stopped long ago.

    Many scripts end without saying so. A log that just stops therefore counts only if it shows that steps were left.
    """
    time, last = attempt.idle, attempt.curve.last
    if not (time and last) or time.basis == "guessed" or attempt.outcome.died or attempt.outcome.finishes:
        return
    has_steps_left, log_goes_on = attempt.curve.is_at_end is False, time.basis == "stated"
    is_busy = any(remark.topic for remark in attempt.remarks[-1:])
    if has_steps_left or (log_goes_on and last.total is None and not is_busy):
        later = [attempt.last_words] if attempt.last_words and log_goes_on else []
        doubt = Doubt(Reason.ONLY_IDLE, "medium" if log_goes_on and has_steps_left and not is_busy else "low")
        yield Idle(evidence=(last.at, *later), doubts=(doubt,), seconds=time.value)
