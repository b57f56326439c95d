"""Run every inference on each attempt of a job."""

from dataclasses import dataclass

from postmortem.model.build import Scene, set_scene
from postmortem.model.jobs.attempts import split_attempts
from postmortem.model.jobs.split import Job
from postmortem.model.logfile import Events
from postmortem.model.outcome import Recovery
from postmortem.model.sources import kernel
from postmortem.parse.events import Event, KernelEvent, TensorCopy
from postmortem.rules import death as endings
from postmortem.rules import divergence as alignment
from postmortem.rules.corrupt_copy import corrupt_copies
from postmortem.rules.findings import Finding
from postmortem.rules.stalled_setup import stalled_setup
from postmortem.rules.straggler import explain_waiting


@dataclass(frozen=True)
class Attempt:
    scene: Scene
    recovery: Recovery
    findings: list[Finding]
    kernel_events: list[Event]
    """What the kernel logs say of this attempt's time and hosts."""


def investigate(job: Job) -> list[Attempt]:
    """The job's attempts, oldest first."""
    attempts: list[Attempt] = []
    kernel_events = [event for log in job.kernel_logs for event in log.events.all]
    ending = [job.account.as_transcript(job.transcripts)] if job.account else []
    for events in split_attempts([*job.transcripts, *ending]):
        attempts.append(_investigate(events, kernel_events, attempts[-1].scene.roster.world_size if attempts else None))
    return attempts


def _investigate(events: Events, kernel_events: list[Event], world_size: int | None) -> Attempt:
    scene = set_scene(events, world_size)
    kernel_events = kernel.relevant(scene, [*kernel_events, *events.of(KernelEvent)])
    divergence = (
        alignment.divergence_in_fingerprints(events, scene.roster)
        or scene.recordings.divergence()
        or alignment.divergence_in_timeouts(scene.groups)
        or alignment.divergence_in_tracebacks(scene.groups)
    )
    findings = [
        *kernel.kernel_faults(scene, kernel_events),
        corrupt_copies(events.of(TensorCopy)),
        *endings.deaths(scene),
        divergence or explain_waiting(scene) or stalled_setup(scene),
        *endings.stops(scene),
        endings.broken_connections(scene),
    ]
    return Attempt(scene, Recovery(scene), [finding for finding in findings if finding], kernel_events)
