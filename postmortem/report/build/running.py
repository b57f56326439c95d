"""What a report adds for a job that SLURM says is still running."""

import time

from postmortem.model.attempt import Attempt
from postmortem.model.jobs.split import Job
from postmortem.report.schema import Verdict
from postmortem.util.ranges import name_duration


def silence_of(job: Job) -> float | None:
    """The seconds since a running job last wrote to any of its logs."""
    is_running = job.account and job.account.running and job.modified
    return max(0, round(time.time() - job.modified)) if is_running else None


def for_running_job(verdict: Verdict, job: Job, attempt: Attempt) -> Verdict:
    if (silence := silence_of(job)) is None:
        return verdict
    fact = f"Job {job.id} is still running, and has printed nothing for {name_duration(silence)}"
    command = f"postmortem snapshot --job {job.id} --output snapshot-{job.id}"
    # The other steps offer a snapshot in general, or ask why a job is gone.
    steps = [step for step in verdict.steps if "postmortem snapshot" not in step and "`sacct" not in step]
    update: dict[str, object] = {"steps": [f"If it makes no progress, see where it stands: `{command}`.", *steps]}
    if verdict.cause == "no-failure-shown":
        after = "" if attempt.last_step is None else f", since step {attempt.last_step}"
        update["summary"] = f"No failure shows. {fact}{after}."
    else:
        update["reasoning"] = [f"{fact}.", *verdict.reasoning]
    return verdict.model_copy(update=update)
