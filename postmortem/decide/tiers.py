"""Where a match stands in the order of cause and effect."""

from postmortem.knowledge.matching import Match
from postmortem.parse.frames import distributed_call
from postmortem.rules.finding import Tier


def tier_of(match: Match) -> Tier:
    """The tier of the match's finding, or a lower one if its cause is vague or a consequence."""
    cause, finding = match.cause, match.finding
    if finding.error and finding.error.form == "closing error":
        return finding.tier
    if cause.role == "consequence":
        return Tier.CONSEQUENCE
    if cause.is_outside_stop and not finding.from_outside and not finding.compared:
        return Tier.STOPPED
    if finding.tier > Tier.LOGGED_FAULT:
        return finding.tier
    if cause.precision == "last-resort" and match.link and finding.tier == Tier.LOGGED_FAULT:
        return Tier.CAUGHT
    is_vague = cause.precision == "vague" or (cause.precision == "last-resort" and _may_be_an_echo(match))
    return Tier.VAGUE_FAULT if is_vague else finding.tier


def _may_be_an_echo(match: Match) -> bool:
    """Whether an unknown error may follow from another rank's: it is cut short, or comes out of a collective."""
    if not (match.link and match.finding.error):
        return True
    return not match.link.message or distributed_call(match.finding.error.frames) not in (None, "backward")
