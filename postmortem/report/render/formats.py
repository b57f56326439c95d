"""Write a report in any format."""

from enum import Enum
from typing import IO

from postmortem.report.render.brief import to_brief
from postmortem.report.schema import Report
from postmortem.util.errors import PostmortemError


class Format(str, Enum):
    text = "text"
    json = "json"
    markdown = "markdown"
    html = "html"
    brief = "brief"
    script = "script"


def write_report(report: Report, format_: Format, file: IO[str], redacted: Report | None = None) -> None:
    """A page offers the `redacted` report too. Each format's libraries are imported only when it is asked for."""
    if format_ is Format.json:
        print(report.model_dump_json(indent=2), file=file)
    elif format_ is Format.brief:
        file.write(to_brief(report))
    elif format_ is Format.markdown:
        from postmortem.report.render.markdown import to_markdown

        file.write(to_markdown(report))
    elif format_ is Format.html:
        from postmortem.report.render.html import to_html

        file.write(to_html(report, redacted))
    elif format_ is Format.script:
        from postmortem.report.render.script import to_script

        if report.replay is None:
            raise PostmortemError(
                "no script to write: that takes a straggler, a mismatch or a deadlock, "
                "and watchdog lines or dumps that show its groups and calls"
            )
        file.write(to_script(report.replay, report.world_size))
    else:
        from postmortem.report.render.terminal import print_report

        print_report(report, file)
