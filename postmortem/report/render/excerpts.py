"""What the page shows when a citation is opened."""

from dataclasses import dataclass

from postmortem.report.quotes import Split, split_at_quote
from postmortem.report.schema import Citation, ContextLine


@dataclass(frozen=True)
class Row:
    line: ContextLine | None
    """None for a call in a dump."""
    text: Split
    is_cited: bool


def excerpt(citation: Citation) -> list[Row]:
    """The lines around it, or else a dump's calls."""
    if citation.calls:
        return [
            Row(None, Split("", call.text, "") if call.cited else Split(call.text, "", ""), call.cited)
            for call in citation.calls
        ]
    lines = citation.context
    splits = [split_at_quote(line.text, citation.text) if line.line == citation.line else None for line in lines]
    # The records of an export may all share one line. Only that which holds the quote is then the cited one.
    longest = max((split.quoted for split in splits if split), key=len, default="")
    rows = []
    for line, split in zip(lines, splits, strict=True):
        quoted = split if split and split.quoted == longest else None
        is_cited = bool(quoted) if longest else line.line == citation.line
        rows.append(Row(line, quoted or Split(line.text, "", ""), is_cited))
    return rows
