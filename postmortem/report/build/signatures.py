"""A few characters that are equal for the same failure in another run. Stored reports hold them, so they must last."""

import hashlib
import re
from collections.abc import Collection

from postmortem.knowledge.matching import Match

_LONGEST_TEXT = 400
_MOST_WORDS = 12
_PARTICULAR = re.compile(r"(?a)[\w.-]*(?:\d|[/\\@~]|\w[.-]\w)[\w./\\@~-]*(?: (?:[kKMGT]i?B|bytes?|m?s)\b)?")
"""A number with its unit, a path, an address, or a name such as `gpu-a` or `model.pt`."""


def signature_of(match: Match, site: str | None, hosts: Collection[str]) -> str:
    """The line number is left out, since an edit above the site would move it."""
    kind = match.link.kind if match.link and match.cause.precision != "exact" else ""
    place = re.sub(r":[0-9]+", "", site) if site else _what_is_unknown(match, hosts)
    return hashlib.sha256(f"{match.cause.id} {kind} {place}".encode()).hexdigest()[:8]


def _what_is_unknown(match: Match, hosts: Collection[str]) -> str:
    """These causes fit any error. Without a site, only its own words tell one from another."""
    if match.cause.id == "unknown-xid":
        return str(match.fields.get("code", ""))
    if match.cause.id == "unknown-error":
        return _wording(match.line.text, hosts)
    if match.cause.id == "uncaught-exception" and match.link:
        return _wording(match.link.headline.removeprefix(match.link.kind), hosts)
    return ""


def _wording(text: str, hosts: Collection[str]) -> str:
    """
    >>> _wording("rank 3 on ada: cannot map 2.5 GiB of /data/a.bin (peer 10.0.0.7:443)", ["ada"])
    'rank on cannot map of peer'
    """
    words = re.findall(r"\w+", _PARTICULAR.sub(" ", text[:_LONGEST_TEXT]))
    return " ".join([word for word in words if word not in hosts][:_MOST_WORDS])
