"""All rules, in order."""

from collections.abc import Callable, Iterable

from postmortem.model.attempt import Attempt
from postmortem.rules.all_still import mismatch_in_stacks, standing_still
from postmortem.rules.corrupt_copy import corrupt_copy
from postmortem.rules.deadlock import deadlock
from postmortem.rules.death import deaths
from postmortem.rules.finding import Finding
from postmortem.rules.hang import hang
from postmortem.rules.held_up import held_up, odd_stack
from postmortem.rules.idle import idle
from postmortem.rules.kernel_fault import kernel_faults
from postmortem.rules.lasting_nan import lasting_nan
from postmortem.rules.latecomer import latecomer
from postmortem.rules.launch_counts import launch_counts
from postmortem.rules.left_early import left_early
from postmortem.rules.logged_nan import logged_nan
from postmortem.rules.lost_peer import lost_peer
from postmortem.rules.mismatch import mismatch
from postmortem.rules.mismatch_in_tracebacks import mismatch_in_tracebacks
from postmortem.rules.missing_at_start import missing_at_start
from postmortem.rules.one_way import one_way
from postmortem.rules.out_of_step import out_of_step
from postmortem.rules.pod_end import pod_ends
from postmortem.rules.stalled_setup import stalled_setup
from postmortem.rules.stop import stops
from postmortem.rules.straggler import straggler
from postmortem.rules.stuck_gpu import stuck_gpu
from postmortem.rules.unanswered import silent_node, unresponsive
from postmortem.rules.unsubmitted import unsubmitted
from postmortem.util.bugs import containing_bugs

Rule = Callable[[Attempt], Iterable[Finding]]

RULES: dict[str, tuple[Rule, ...]] = {
    "what the kernel saw": (kernel_faults,),
    "what Kubernetes did": (pod_ends,),
    "whether copies are intact": (corrupt_copy,),
    "whether the loss stayed finite": (lasting_nan, logged_nan),
    "who died": (deaths,),
    "who was missing at the start": (missing_at_start,),
    "why ranks waited": (
        held_up,
        mismatch,
        mismatch_in_tracebacks,
        stuck_gpu,
        deadlock,
        odd_stack,
        silent_node,
        unresponsive,
        launch_counts,
        mismatch_in_stacks,
        standing_still,
        straggler,
        latecomer,
        out_of_step,
        one_way,
        unsubmitted,
        hang,
        stalled_setup,
    ),
    "who stopped the job": (stops, idle),
    "why connections broke": (left_early, lost_peer),
}
"""Each question is answered by the first of its rules that finds anything."""


def apply_rules(attempt: Attempt, bugs: dict[str, str] | None = None) -> list[Finding]:
    """A rule that meets a bug finds nothing, and is entered in `bugs`."""

    def answer(rule: Rule) -> list[Finding]:
        with containing_bugs({} if bugs is None else bugs, f"the rule `{rule.__name__}`"):
            return list(rule(attempt))
        return []

    return [finding for rules in RULES.values() for finding in next(filter(None, map(answer, rules)), [])]
