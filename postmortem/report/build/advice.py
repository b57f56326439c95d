"""Choose and order the steps by what these logs show."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from postmortem.knowledge.cause import Cause, Conditional, Included, Step
from postmortem.knowledge.circumstances import Circumstances
from postmortem.knowledge.load import shared_steps
from postmortem.knowledge.templates import fill
from postmortem.model.attempt import Attempt
from postmortem.parse.topics import Topic
from postmortem.report.build.commands import without_cut_values
from postmortem.report.build.devices import fitted
from postmortem.report.build.doing import after_label, words_of
from postmortem.report.build.pods import avoid_nodes, without_slurm
from postmortem.report.build.training import checkpoint_warning
from postmortem.report.build.values import quote
from postmortem.rules.finding import Finding

_FIND_THE_MACHINE = (
    "These logs do not say which machine it was. Find it, keep your jobs off it, and tell your admins: its `dmesg -T` "
    "or its launcher's summary shows the name."
)
_MOST_INCLUDED = 3
_ENOUGH = 4
"""Steps, after which no more are taken from the shared lists."""
_LAST_LINES = 3
_RESUMES = re.compile(r"(?i)\b(?:resum|resubmit)")


def steps_for(cause: Cause, seen: Circumstances, values: Mapping[str, str], words: str) -> list[str]:
    """`words` are those of the error."""
    reason, solution = seen.said_by_library(Topic.REASON), seen.said_by_library(Topic.SOLUTION)
    frames = (f"{frame.path}:{frame.function}" for frame in seen.frames)
    context = "\n".join([words, reason.words if reason else "", *frames])
    steps = [f"The library itself advises: {quote(after_label(solution))}"] if solution else []
    for step in cause.steps:
        if isinstance(step, Step):
            steps += _fitting([step], seen, context, values)
        elif _applies(step, seen, context):
            room = max(0, min(_MOST_INCLUDED, _ENOUGH - len(steps)))
            steps += islice(_fitting(_included(step, seen), seen, context, values), room)
    return _with_warning([*steps, *_for_machine(cause, values, seen.attempt)], seen.attempt)


def if_it_hangs(attempt: Attempt) -> list[str]:
    """For logs that just stop."""
    seen = Circumstances(attempt, Finding(evidence=()), frozenset(), "none")
    values = {"after": words_of(seen.last_words)} if seen.last_words else {}
    last_lines = "\n".join(remark.words for remark in attempt.remarks[-_LAST_LINES:])
    return _with_warning(list(_fitting(shared_steps()["stopped"], seen, last_lines, values)), attempt)


def _included(step: Included, seen: Circumstances) -> list[Step]:
    return shared_steps()["serving" if step.include == "likely" and seen.is_serving else step.include]


def _with_warning(steps: list[str], attempt: Attempt) -> list[str]:
    """One about the newest checkpoint goes before any step that resumes."""
    if warning := checkpoint_warning(attempt):
        steps.insert(next((n for n, step in enumerate(steps) if _RESUMES.search(step)), len(steps)), warning)
    return steps


def _fitting(steps: Iterable[Step], seen: Circumstances, context: str, values: Mapping[str, str]) -> Iterator[str]:
    sentences = fitted((step.do.strip() for step in steps if _applies(step, seen, context)), seen.device)
    sentences = without_slurm(sentences) if seen.attempt.in_pods else sentences
    return filter(None, (fill(without_cut_values(sentence, values), values) for sentence in sentences))


def _applies(step: Conditional, seen: Circumstances, context: str) -> bool:
    return bool(
        (not step.pattern or re.search(step.pattern, context))
        and not (step.unless and re.search(step.unless, context))
        and all(map(seen.hold, step.when))
    )


def _for_machine(cause: Cause, values: Mapping[str, str], attempt: Attempt) -> list[str]:
    """Most users cannot drain a node, but can avoid it and tell someone who can."""
    if cause.action != "drain":
        return []
    if (hosts := values.get("hosts")) is None:
        return [_FIND_THE_MACHINE]
    if attempt.in_pods:
        return avoid_nodes(attempt, hosts, cause.title)
    gpu = f", GPU {values['gpu']}" if "gpu" in values else ""
    return [
        f"Resubmit without the machine: `sbatch --exclude={hosts} JOB_SCRIPT`.",
        f'Tell your admins: "{hosts}{gpu}: {cause.title}. The log lines are attached. Please drain it: '
        f'`scontrol update NodeName={hosts} State=DRAIN Reason={cause.id}`."',
    ]
