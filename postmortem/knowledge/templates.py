"""Fill a cause's sentences with the log's own values."""

import re
from collections.abc import Mapping

_PLACEHOLDER = re.compile(r"(?<![$%])\{([a-z_]+)\}")
_OPTIONAL = re.compile(r"\[\[(.*?)\]\]", re.S)


def placeholders(template: str, *, required: bool = False) -> set[str]:
    return set(_PLACEHOLDER.findall(_OPTIONAL.sub("", template) if required else template))


def fill(template: str, values: Mapping[str, str]) -> str | None:
    """None if a value is missing, unless it stands in `[[an optional part]]`.

    >>> fill("port {port} is taken[[ on {host}]]", {"port": "29500"})
    'port 29500 is taken'
    """
    kept = _OPTIONAL.sub(lambda part: part[1] if placeholders(part[1]) <= values.keys() else "", template)
    return _PLACEHOLDER.sub(lambda name: values[name[1]], kept) if placeholders(kept) <= values.keys() else None


def generic(template: str) -> str:
    """
    >>> generic("free port {port}[[ on {host}]]")
    'free port <port>'
    """
    return _PLACEHOLDER.sub(r"<\1>", _OPTIONAL.sub("", template))
