"""The verdicts on logs that show no failure. Nothing matches them, so they are no folders in `causes/`."""

from typing import Literal

from postmortem.knowledge.cause import Cause

NoFailure = Literal["finished", "no-failure-shown", "still-running"]


def no_failures() -> dict[str, Cause]:
    """For `explain`."""
    causes = [
        _described(
            "finished",
            "The job finished",
            "A line says that the job came to its end, and the logs show no fault that it did not live through.",
            "If the job did fail, look under Job in the report: it says which files were skipped.",
            "If the logs hold several jobs, choose another with `--job`.",
        ),
        _described(
            "no-failure-shown",
            "The logs just stop",
            "No line tells of a failure, and none says that the job finished. It may still run or hang, it may have "
            "been killed without a word, or the error may be in a file that was not given.",
            "If the job still runs, see where it stands with `postmortem snapshot`.",
            "If it has ended, give the logs of all nodes, stderr too. On SLURM, `postmortem analyze --job ID` finds "
            "them and asks how the job ended.",
            "Next time, start it with `postmortem watch -- COMMAND`, which reports when it hangs or fails.",
        ),
        _described(
            "still-running",
            "A snapshot shows no hang",
            "The job was running when the snapshot was taken, and no rank was seen to hold up the others. "
            "A snapshot shows only that moment.",
            "Read Not gathered in the report, if it is there: it lists what the snapshot could not see.",
            "If the job makes no progress, take another snapshot later.",
        ),
    ]
    return {cause.id: cause for cause in causes}


def _described(name: NoFailure, title: str, why: str, *steps: str) -> Cause:
    fields = {"id": name, "title": title, "summary": title, "why": why, "steps": steps}
    return Cause.model_validate(fields | {"category": "none", "action": "none", "match": []})
