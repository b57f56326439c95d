"""The files that a page offers for passing its report on."""

from typing import NamedTuple

from postmortem.report.render.markdown import to_markdown
from postmortem.report.schema import Report


class Export(NamedTuple):
    label: str
    file_name: str
    text: str


def exports_of(report: Report) -> list[Export]:
    """A redacted file is never called as a plain one is, so that nobody posts the wrong one."""
    label, stem = (", redacted", "report-redacted") if report.redacted else ("", "report")
    return [
        Export(f"Markdown{label}", f"{stem}.md", to_markdown(report)),
        Export(f"JSON{label}", f"{stem}.json", report.model_dump_json()),
    ]
