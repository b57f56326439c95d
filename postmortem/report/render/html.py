"""The report as one self-contained page, and the form that leads to it."""

import base64
import hashlib
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from postmortem.read.files import NEVER_LOGS
from postmortem.read.kinds import IMAGE, SKIPPED_SUFFIXES
from postmortem.report.privacy import redaction
from postmortem.report.render import boxes, charts, commands, excerpts, pictures, waits, wording
from postmortem.report.render.exports import exports_of
from postmortem.report.schema import ContextLine, Report
from postmortem.util import ranges

_FOLDER = Path(__file__).parent / "page"
_STYLE, _SCRIPT = (
    "".join(path.read_text(encoding="utf-8") for path in sorted(_FOLDER.glob(kind))) for kind in ("*.css", "*.js")
)


def _allow(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


POLICY = (
    f"default-src 'none'; style-src {_allow(_STYLE)}; script-src {_allow(_SCRIPT)}; img-src data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'"
)
"""Only the page's own style and script may run, so no text from a log can, even if it escaped."""


@dataclass(frozen=True)
class Served:
    """What a report's page offers only where a server stands behind it."""

    number: int = 1
    """The job's place among those in the logs, from the oldest."""
    is_sample: bool = False
    is_redacted: bool = False


def to_html(report: Report, redacted: Report | None = None, *, served: Served | None = None) -> str:
    """Without `redacted`, the copy for the public lacks only the names that the report itself gives away."""
    shared = {
        "exports": [] if report.redacted else exports_of(report),
        "public_exports": exports_of(redacted or redaction.redact(report)),
    }
    layout = {
        "map": pictures.rank_map(report),
        "plots": list(charts.plots(report.curve)) if report.curve else [],
        "picture": waits.wait_picture(report),
        "is_about_waiting": report.verdict.category in waits.ABOUT_WAITING,
        "excerpts": [(citation, excerpts.excerpt(citation)) for citation in report.verdict.evidence],
        "columns": pictures.alignment_columns(report),
    }
    return _render("report.html", report=report, verdict=report.verdict, served=served, **shared, **layout)


def form_page(text: str = "", error: str = "", *, redact: bool = False, megabytes: int, files: int) -> str:
    """It knows what the server takes and reads, so that it need not upload the rest to find out."""
    unread = {"suffixes": SKIPPED_SUFFIXES, "folders": sorted(NEVER_LOGS), "image": IMAGE}
    rules = {"megabytes": megabytes, "files": files, **unread}
    return _render("form.html", text=text, error=error, redact=redact, rules=rules)


def comparison_page(served: Served, **values: object) -> str:
    return _render("comparison.html", served=served, **values)


def _render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER), autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.globals |= {"style": Markup(_STYLE), "script": Markup(_SCRIPT), "policy": POLICY}
    environment.globals |= {"wording": wording, "ranges": ranges, "charts": charts, "marks": pictures.MARKS}
    environment.globals |= {"list_ranks": boxes.list_ranks, "split_at_commands": commands.split_at_commands}
    environment.globals["image"] = IMAGE
    environment.filters["prose"] = _prose
    environment.tests["frame_at"] = _is_frame_at
    return environment


def _prose(sentence: str) -> Markup:
    """Its `code spans` can be copied. All of it stays text."""
    code = Markup('<code class="copy" tabindex="0" role="button" title="Copy">{}</code>')
    parts = re.split(r"`([^`]+)`", sentence)
    return Markup().join(code.format(part) if n % 2 else escape(part) for n, part in enumerate(parts))


def _is_frame_at(line: ContextLine, site: str | None) -> bool:
    place = re.match(r"(.+):(\d+)", site or "")
    return bool(place and re.search(rf"{re.escape(place[1])}\W{{1,3}}(?:line )?{place[2]}\b", line.text))
