"""One run, with its lines sorted into those of its failure, its steps and all the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from postmortem.decide.decision import Decision
from postmortem.ingest.rotated import lines_of
from postmortem.model.attempt import Attempt
from postmortem.model.jobs.split import Job
from postmortem.normalise.line import Line
from postmortem.parse.events import Event, Progress
from postmortem.parse.progress import ProgressRuns
from postmortem.pipeline import Loaded
from postmortem.rules.finding import Tier

Change = tuple[str, str, str]
"""What, before and after."""


class Said(NamedTuple):
    line: Line
    step: int
    """The last step above it in its file; 0 during start-up."""


@dataclass
class Run:
    path: str
    decision: Decision
    notes: list[str]
    skimmed: set[str]
    """The files of which the scan skipped some parts."""
    lines: list[Line] = field(default_factory=list)
    """Its lines, without repeats."""
    ordinary: list[Said] = field(default_factory=list)
    """The lines that are neither steps nor part of a failure."""

    @property
    def attempt(self) -> Attempt:
        return self.decision.attempt

    @property
    def started(self) -> bool:
        """Whether it finished its start-up, and so has printed all its versions and settings."""
        return bool(self.attempt.last_step or self.attempt.outcome.finishes or not self.decision.candidates)


def read_run(path: str, loaded: Loaded) -> Run:
    """The job in `path` that `analyze` would report on."""
    job = loaded.choose(None)
    run = read_job(path, loaded, job)
    if len(loaded.attempts) > 1:
        run.notes.append(f"{path} holds {len(loaded.attempts)} jobs; this is {job.name}.")
    return run


def read_job(name: str, loaded: Loaded, job: Job) -> Run:
    logs = [log for log in job.logs if log.file in loaded.windows]
    skimmed = {log.file for log in logs if any(len(loaded.windows[file]) > 1 for file in log.files)}
    run = Run(name, loaded.decided[job][-1], [], skimmed)
    failing = [line for decision in loaded.decided[job] for line in _failure(decision)]
    failures = {line.file: line.order for line in sorted(failing, key=lambda line: -line.order)}
    seen: set[object] = set()
    for log in logs:
        failed_at = failures.get(log.file, inf)
        for line, step in _with_steps(lines_of(log.files, loaded.windows)):
            if (key := (line.text, line.writer.host)) not in seen and line.text:
                seen.add(key)
                run.lines.append(line)
                run.ordinary += [Said(line, step)] if step is not None and line.order < failed_at else []
    return run


def _with_steps(lines: Iterator[Line]) -> Iterator[tuple[Line, int | None]]:
    """Each line with the step above it, or with None if it shows progress itself."""
    events: list[Event] = []
    runs, step = ProgressRuns(events), 0
    for line in lines:
        if runs.take(line, None):
            yield line, None
            continue
        runs.flush()
        step = max([step, *(each.step or 0 for each in events if isinstance(each, Progress) and not each.activity)])
        events.clear()
        yield line, step


def _failure(decision: Decision) -> Iterator[Line]:
    """The lines of the failure. In each file, everything from the first of them on is failure and teardown."""
    if not decision.candidates:
        return
    attempt, (winner, *others) = decision.attempt, decision.candidates
    for candidate in (winner, *(other for other in others if other.tier < Tier.HINT)):
        yield from (match.finding.error.at for match in candidate.matches if match.finding.error)
    yield from (error.at for error in attempt.errors if error.fate == "fatal")
    yield from (each.at for group in (attempt.exits, attempt.stops, attempt.connections) for each in group)
    yield from attempt.first_timeouts.values()
    for rank in attempt.ranks.values():
        yield from filter(None, (rank.gave_up, rank.signal, rank.lost_peer, rank.stopped))
