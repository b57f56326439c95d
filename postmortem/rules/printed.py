"""The finding for an error that the job printed. It is made once a cause matches that error."""

from dataclasses import dataclass

from postmortem.model.errors import Error
from postmortem.parse.frames import own_frame
from postmortem.rules.finding import Finding, Tier


@dataclass(frozen=True, kw_only=True, eq=False)
class Printed(Finding):
    error: Error

    @property
    def tier(self) -> Tier:
        error = self.error
        if error.is_warning:
            return Tier.WARNING
        if error.form == "closing error" or (error.links and not error.links[0].kind):
            return Tier.HINT  # an unknown line, or a traceback that is cut before its exception
        is_fatal = error.form == "record" or error.in_traceback or error.fate != "caught"
        return Tier.FATAL_FAULT if is_fatal else Tier.LOGGED_FAULT


def printed(error: Error) -> Printed:
    ranks = () if error.rank is None else (error.rank,)
    return Printed(evidence=(error.at,), ranks=ranks, site=own_frame(error.frames), error=error)
