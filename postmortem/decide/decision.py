"""From the model of an attempt to its first cause, with the candidates that lost and why."""

from dataclasses import dataclass, field

from postmortem.decide.blame import Blame, assign_blame
from postmortem.decide.candidate import Candidate, Lost
from postmortem.decide.confidence import doubts_of_winner
from postmortem.decide.ranking import rank_candidates
from postmortem.knowledge.cause import Action
from postmortem.knowledge.matching import Match, Matcher
from postmortem.model.attempt import Attempt
from postmortem.rules.doubts import Confidence, Doubt, Reason, lowest_ceiling
from postmortem.rules.finding import Finding
from postmortem.rules.table import apply_rules


@dataclass(frozen=True)
class Decision:
    attempt: Attempt
    findings: list[Finding]
    matches: list[Match]
    candidates: list[Candidate]
    """The winner first. Empty if nothing failed."""
    lost: list[Lost]
    blame: Blame = field(default_factory=Blame)
    doubts: tuple[Doubt, ...] = ()
    bugs: dict[str, str] = field(default_factory=dict)
    """The rules that were lost to a bug of our own, and to which."""

    @property
    def confidence(self) -> Confidence:
        return lowest_ceiling(self.doubts)

    @property
    def action(self) -> Action:
        """The cause's action, or `investigate` if that would be unsafe.

        `drain` needs a host that the logs name, and `retry` needs the newest checkpoint to be good.
        """
        action = self.candidates[0].cause.action if self.candidates else "none"
        is_unsafe = (action == "drain" and not self.blame.hosts) or (action == "retry" and self.attempt.bad_saves)
        return "investigate" if is_unsafe else action


def decide(attempt: Attempt, matcher: Matcher, *, lost_a_file: bool = False) -> Decision:
    """`lost_a_file`: a bug of our own kept some of the logs out of the model."""
    bugs: dict[str, str] = {}
    findings = apply_rules(attempt, bugs)
    matches = matcher.matches(attempt, findings)
    candidates, lost = rank_candidates(matches, attempt)
    doubts = (Doubt(Reason.OWN_BUG, "medium" if candidates else "low"),) if bugs or lost_a_file else ()
    if not candidates:
        return Decision(attempt, findings, matches, candidates, lost, doubts=doubts, bugs=bugs)
    blame = assign_blame(candidates[0], findings, attempt)
    return Decision(
        attempt,
        findings,
        matches,
        candidates,
        lost,
        blame,
        (*doubts, *doubts_of_winner(candidates, blame, attempt)),
        bugs,
    )
