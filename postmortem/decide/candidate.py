"""A cause that the logs show, and why it did not win."""

from dataclasses import dataclass
from enum import Enum, auto

from postmortem.knowledge.cause import Cause
from postmortem.knowledge.matching import Match
from postmortem.rules.finding import Tier


class Loss(Enum):
    """report/build/candidates.py has a sentence for each."""

    SURVIVED = auto()
    AFTER_TEARDOWN = auto()
    ONLY_A_WARNING = auto()
    EXPLAINED = auto()
    LOWER_TIER = auto()
    CAME_LATER = auto()
    SAYS_LESS = auto()
    LESS_EXACT = auto()
    NOT_SUDDEN = auto()
    STANDS_LATER = auto()


@dataclass(frozen=True, eq=False)
class Candidate:
    """A cause with all its matches, the strongest first."""

    cause: Cause
    tier: Tier
    matches: list[Match]
    effects: tuple[Match, ...] = ()
    """The matches of the causes that it explains."""

    @property
    def first(self) -> Match:
        return self.matches[0]


@dataclass(frozen=True)
class Lost:
    candidate: Candidate
    loss: Loss
    to: Candidate | None = None
