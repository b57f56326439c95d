"""The phrases that the terminal and Markdown share."""

from collections import Counter

from postmortem.report.schema import Candidate, Check, Citation, Gap, Job, RankState, Report, StackNode
from postmortem.scripts import HOSTS, JOB_REPLAY
from postmortem.util.ranges import fold, name_hosts, name_ranks

MOST_ROWS = 8
_MOST_FRAMES = 3
CONFIDENCE = {
    "high": "high confidence",
    "medium": "medium confidence: the best explanation, not proof",
    "low": "low confidence: only a lead",
}


def place(citation: Citation) -> str:
    return citation.file if citation.line is None else f"{citation.file}:{citation.line}"


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def among_jobs(report: Report) -> str | None:
    """That the verdict is about only one of the jobs in the logs."""
    if not (others := report.other_jobs):
        return None
    failed = sum(job.category != "none" for job in others)
    if len(others) == 1:
        return f"The logs hold another job, which {'failed' if failed else 'shows no failure'}."
    return (
        f"The logs hold {len(others)} other jobs, of which {f'{failed} failed' if failed else 'none shows a failure'}."
    )


def this_job(report: Report) -> str | None:
    others = among_jobs(report)
    return others and f"This is job {report.job.id}. {others}"


def rank_rows(report: Report) -> list[tuple[str, str, str]]:
    """Ranks, state and hosts. However large the job, the table ends after MOST_ROWS."""
    states, placed = report.ranks, {rank for host in report.hosts for rank in host.ranks}
    shown, rest = (states, []) if len(states) <= MOST_ROWS else (states[: MOST_ROWS - 1], states[MOST_ROWS - 1 :])
    rows = [(fold(row.ranks, most=5), row.detail, _hosts(row, placed)) for row in shown]
    if rest:
        kinds = ", ".join(dict.fromkeys(row.state for row in rest))
        rows.append(
            (fold((r for row in rest for r in row.ranks), most=5), f"{kinds} ({len(rest)} more rows in the JSON)", "")
        )
    return rows


def _hosts(row: RankState, placed: set[int]) -> str:
    hosts = ", ".join(row.hosts) if len(row.hosts) <= 2 else f"{len(row.hosts)} hosts"
    unplaced = set(row.ranks) - placed
    return f"{hosts}; unknown for {fold(unplaced, most=2)}" if hosts and unplaced else hosts


def stack_rows(nodes: list[StackNode]) -> list[tuple[str, str, str, str]]:
    """For each node: who stands there, the tree's lines before it, its last frames, and what holds them."""
    rows = []
    goes_on: dict[int, bool] = {}
    """By depth, whether a branch follows further down."""
    for node in reversed(nodes):
        lines = "".join("│  " if goes_on.get(depth) else "   " for depth in range(1, node.depth))
        lines += "" if not node.depth else "├─ " if goes_on.get(node.depth) else "└─ "
        goes_on = {depth: follows for depth, follows in goes_on.items() if depth < node.depth} | {node.depth: True}
        frames = node.frames if len(node.frames) <= _MOST_FRAMES else ["…", *node.frames[-_MOST_FRAMES:]]
        detail = f"◀ {node.detail}".strip() if node.odd else node.detail
        rows.append((_standing_there(node), lines, " → ".join(frames) or "(that line)", detail))
    return rows[::-1]


def _standing_there(node: StackNode) -> str:
    if node.worker:
        return "worker"
    if len(node.ranks) == node.processes:
        return fold(node.ranks, most=3)
    return f"pid {node.pids[0]}" if node.pids and node.processes == 1 else f"{node.processes} of them"


def gap_line(gap: Gap) -> str:
    whose = f" of {name_ranks(gap.ranks)}" if gap.ranks else f" on {name_hosts(gap.hosts, most=3)}"
    return f"{gap.what}{whose}: {gap.reason}. {gap.remedy}".strip()


def check_lines(check: Check) -> list[str]:
    first, *rest = (check.detail or "").splitlines() or [""]
    where = f" on {check.host}" if check.host else ""
    stand_in = ", with the CPU in place of a GPU" if check.device == "cpu" else ""
    heading = f"{check.name}: {check.outcome}{where}{stand_in}" + (f": {first}" if first else "")
    exclude = f"--exclude={','.join(check.exclude)}" if check.exclude else None
    return [heading, *(f"  {line}" for line in [*rest[:24], check.follows, exclude] if line)]


def purpose(check: Check) -> str:
    if check.kind == "probe":
        return "Find the bad host:" if check.name == HOSTS else "Test the machine:"
    is_own = check.name == JOB_REPLAY
    return "Write the job's own calls out as a script:" if is_own else "Rebuild the failure, and see the remedy work:"


def needs_another_run(check: Check) -> bool:
    """Whether its command would tell more than is known: it has not run, could not, or passed on only some GPUs."""
    is_partial = check.outcome == "not-reproduced" and len(check.gpus) < (check.gpus_on_host or 0)
    return is_partial or check.outcome == "not-testable" or (check.outcome == "not-run" and not check.follows)


def how_to_run(checks: list[Check]) -> list[str]:
    commands = [check.command for check in checks if needs_another_run(check)]
    hints = {
        "Not run; --confirm runs those that can be run here.": all(check.outcome == "not-run" for check in checks),
        "sbatch leaves the answer in slurm-JOBID.out.": any(each.startswith("sbatch") for each in commands),
        "The check of hosts must run in an allocation of the job's nodes.": any(
            each.startswith("postmortem check hosts") for each in commands
        ),
    }
    return [hint for hint, applies in hints.items() if applies and commands]


def candidate_lines(candidate: Candidate) -> list[str]:
    outcome = f"Lost: {candidate.lost_because}" if candidate.lost_because else "Chosen."
    return [outcome, *(f"At most {doubt.ceiling}: {doubt.reason}" for doubt in candidate.doubts)]


def job_facts(report: Report) -> list[str]:
    job = report.job
    facts = {
        "job {}": job.id,
        "ended {}": job.state,
        "still running": job.running or None,
        "{} GPU-hours": job.gpu_hours,
        "{} ranks": report.world_size,
        "last step {}" + ("" if job.last_epoch is None else f" of epoch {job.last_epoch}"): job.last_step,
        "last checkpoint logged {}": _last_checkpoint(job),
        "logs end {}": job.ended,
    }
    return [template.format(value) for template, value in facts.items() if value is not None]


def _last_checkpoint(job: Job) -> str | None:
    states = [each.state for each in job.checkpoints if each.path == job.last_checkpoint and each.state != "good"]
    return f"{job.last_checkpoint} ({states[-1]})" if job.last_checkpoint and states else job.last_checkpoint


def input_notes(report: Report) -> list[str]:
    inputs = report.inputs
    size = f"{inputs.bytes / 1e6:,.0f} MB" if inputs.bytes >= 1e6 else f"{max(1, round(inputs.bytes / 1e3))} kB"
    notes = [f"Read {inputs.files} file{'s' * (inputs.files != 1)}, {size}."]
    notes += ["Names such as user-1, host-2 and dir-3 are stand-ins."] * report.redacted
    counts = Counter(unread.reason for unread in inputs.skipped)
    for reason, count in counts.most_common(5):
        first = next(unread.file for unread in inputs.skipped if unread.reason == reason)
        notes.append(f"Skipped {first}{f' and {count - 1} more' if count > 1 else ''}: {reason}.")
    more = len(inputs.warnings) - 5
    return [*notes, *inputs.warnings[:5], *([f"{more} more warnings are in the JSON."] if more > 0 else [])]
