"""One calm screen, whether there are 2 ranks or 10,000. Colour adds emphasis, never meaning."""

from collections.abc import Iterable, Iterator
from typing import IO

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from postmortem.report.render import charts, wording
from postmortem.report.schema import Candidate, Outline, Report, StackNode, Verdict
from postmortem.scripts import JOB_REPLAY

_MOST_CITATIONS = 4
_LONGEST_QUOTE = 290
_MOST_OUTLINES = 6
_MOST_STACKS = 12
_LONGEST_ID = 24
"""A longer one is a path, which people copy whole."""


def print_report(report: Report, file: IO[str]) -> None:
    console = Console(file=file, highlight=False)
    console.width = min(console.width, 120) if console.is_terminal else 120
    with console:  # in one write, so that `head -1` does not close the pipe half way
        _print(report, console)


def _print(report: Report, console: Console) -> None:
    verdict = report.verdict
    colour = "green" if verdict.category == "none" else "red"
    headline = Text.assemble((f"cause[{verdict.cause}]", f"bold {colour}"), ": ", (verdict.summary, "bold"))
    console.print(headline, soft_wrap=not console.is_terminal)  # in a pipe, `head -1` gets all of it
    action = [] if verdict.action == "none" else [f"action: {verdict.action}"]
    console.print(Text("  " + " · ".join([wording.CONFIDENCE[verdict.confidence], *action]), "dim"))
    if among := wording.this_job(report):
        console.print(Text(f"  {among} Choose with --job.", "yellow"), soft_wrap=True)
    for heading, parts in _sections(report, console.width):
        if parts:
            console.print(Text(f"\n{heading}", "bold"))
        for part in parts:
            if isinstance(part, _Unwrapped):
                console.print(part, soft_wrap=True)
            else:
                _print_indented(part, console)


class _Unwrapped(Text):
    """A line that people copy: a path, a quotation or a command."""


def _print_indented(part: RenderableType, console: Console) -> None:
    """Without the spaces with which Rich pads each line."""
    for segments in console.render_lines(Padding(part, (0, 0, 0, 2)), pad=False):
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        console.print(line, soft_wrap=True)


def _sections(report: Report, width: int) -> Iterator[tuple[str, list[RenderableType]]]:
    verdict = report.verdict
    yield "Evidence", list(_evidence(verdict))
    yield "Reasoning", [Text(sentence) for sentence in verdict.reasoning]
    yield "Ranks", _grid(wording.rank_rows(report), ("cyan", "", "dim"))
    yield "Stacks", list(_stacks(report.stacks))
    chart = charts.in_characters(report.curve, width - 2) if report.curve else []
    yield (
        "Training",
        [Text.assemble((name, "dim"), (drawing, "cyan"), (remark, "dim")) for name, drawing, remark in chart],
    )
    timed = [(moment.time or "", moment.what) for moment in report.timeline]
    yield "Timeline", _grid(timed, ("dim", "")) if sum(bool(time) for time, _ in timed) > 1 else []
    steps = _grid([(f"{number}.", step) for number, step in enumerate(verdict.steps, 1)], ("dim", ""), gap=1)
    more = [] if verdict.category == "none" else [Text(f"More: postmortem explain {verdict.cause}", "dim")]
    yield "What to do", [*steps, *more]
    yield "Checks", list(_checks(verdict))
    yield "Not gathered", [Text(wording.gap_line(gap)) for gap in report.gaps[: wording.MOST_ROWS]]
    yield "To be sure next time", [_Unwrapped(f"  {line}") for line in verdict.settings]
    yield "Candidates", list(_candidates(report.candidates or []))
    yield "Also worth fixing", [Text(f"{fault.summary} [{fault.cause}]") for fault in report.contributing[:3]]
    yield "Earlier attempts", list(_outlines(report.earlier_attempts[::-1]))
    yield "Other jobs here (choose one with --job)", list(_outlines(report.other_jobs))
    facts = ", ".join(wording.job_facts(report))
    notes = [Text(note, "dim") for note in wording.input_notes(report)]
    yield "Job", [*([Text(f"{facts[0].upper()}{facts[1:]}.")] if facts else []), *notes]


def _evidence(verdict: Verdict) -> Iterator[RenderableType]:
    for citation in verdict.evidence[:_MOST_CITATIONS]:
        yield _Unwrapped(f"  {wording.place(citation)}", "cyan")
        yield Padding(Text(wording.cut(citation.text, _LONGEST_QUOTE)), (0, 0, 0, 2))


def _stacks(nodes: list[StackNode]) -> Iterator[RenderableType]:
    table = Table.grid(padding=(0, 2))
    for style in ("cyan", "", "dim"):
        table.add_column(style=style, overflow="fold")
    for node, (who, lines, frames, detail) in zip(nodes[:_MOST_STACKS], wording.stack_rows(nodes), strict=False):
        branch = Table.grid()  # so that frames which wrap stay beside the tree's lines
        branch.add_column(no_wrap=True, width=len(lines), style="dim")
        branch.add_column(overflow="fold")
        branch.add_row(Text(lines), Text(frames, "bold" if node.odd else ""))
        table.add_row(Text(who), branch if lines else Text(frames), Text(detail, "not dim red" if node.odd else ""))
    if nodes:
        yield table
    if (more := len(nodes) - _MOST_STACKS) > 0:
        yield Text(f"{more} more rows are in the JSON and the page.", "dim")


def _checks(verdict: Verdict) -> Iterator[RenderableType]:
    for check in verdict.checks:
        if check.outcome != "not-run":
            heading, *details = wording.check_lines(check)
            yield Text(heading)
            yield from (Padding(Text(line.removeprefix("  ")), (0, 0, 0, 2), expand=False) for line in details)
        if wording.needs_another_run(check) or check.name == JOB_REPLAY:
            yield _Unwrapped(f"  {check.command}")
    if hints := wording.how_to_run(verdict.checks):
        yield Text(" ".join(hints), "dim")


def _candidates(candidates: list[Candidate]) -> Iterator[RenderableType]:
    for candidate in candidates:
        yield Text.assemble((candidate.cause, "bold" if candidate.lost_because is None else ""), f": {candidate.title}")
        yield _Unwrapped(f"    {wording.place(candidate.evidence)}", "cyan")
        yield from (Padding(Text(line), (0, 0, 0, 2)) for line in wording.candidate_lines(candidate))


def _outlines(outlines: list[Outline]) -> Iterator[RenderableType]:
    rows = [(outline.id or "", outline.summary) for outline in outlines[:_MOST_OUTLINES]]
    if all(len(name) <= _LONGEST_ID for name, _ in rows):
        yield from _grid(rows, ("cyan", ""))
    else:
        for name, summary in rows:
            yield _Unwrapped(f"  {name}", "cyan")
            yield Padding(Text(summary), (0, 0, 0, 2))
    if more := len(outlines) - len(rows):
        yield Text(f"{more} more are in the JSON.", "dim")


def _grid(rows: Iterable[tuple[str, ...]], styles: tuple[str, ...], gap: int = 2) -> list[RenderableType]:
    table = Table.grid(padding=(0, gap))
    for style in styles:
        table.add_column(style=style, overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    return [table] if table.row_count else []
