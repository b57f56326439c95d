"""Replace names by stand-ins: the same name always by the same, so that a text still reads as it did."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from postmortem.report.privacy import addresses
from postmortem.report.privacy.names import Names
from postmortem.report.privacy.paths import parts_of_paths
from postmortem.report.privacy.places import places_in
from postmortem.report.privacy.spans import replaced
from postmortem.report.privacy.words import FILE_ENDINGS, is_common, names_nobody
from postmortem.scan.spans import Span
from postmortem.util.hostlists import expand
from postmortem.util.ranges import fold

Name = tuple[str, str]
"""What its stand-in calls it, and the name."""
Found = Iterator[tuple[Span, Name]]

_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nt])|(?<=%[23][0-9A-F]))"
_DOMAIN = rf"(?:\.(?!(?:{FILE_ENDINGS}|rank\d*)\b)[a-z][a-z0-9-]*(?![\w(]))*"
_INTERFACE = r"(?:(?<=\d\d)[a-z]{1,2}|-(?:ib|hsn|eth|opa)\d?(?=\.))?"
"""What one may add to its host's name, as in `jwb0001i`."""
_LONGEST_LIST = 4096
_HOST_LIST = re.compile(r"(?<![\w.-])[\w.-]+(?:\[[\d,-]+\][\w-]*)+")


class Redactor:
    def __init__(self, names: Names, first_hosts: Iterable[str] = ()) -> None:
        """Stand-ins are numbered as they are needed, but those of `first_hosts` in the order given."""
        self._users = names.users
        people = dict.fromkeys(names.others, "name") | dict.fromkeys(names.users, "user")
        self._people = {name.lower(): kind for name, kind in people.items() if not is_common(name)}
        self._person = re.compile(rf"{_START}({_any_of(map(_shape, self._people))})\d*(?![A-Za-z0-9])", re.I)
        shapes, domains = _any_of(map(_shape, names.hosts)), _any_of(map(re.escape, names.domains))
        self._host = re.compile(
            rf"{_START}(?:({shapes}){_INTERFACE}(?![A-Za-z0-9]){_DOMAIN}|(?:([\w-]+)\.)?(?:{domains})\b)"
        )
        self._numbers: dict[str, dict[str, int]] = defaultdict(dict)
        for host in first_hosts:
            self(host)

    def __call__(self, text: str) -> str:
        found = [*self._host_lists(text), *_addresses(text), *self._in_paths(text)]
        found += (*self._known(text), *self._at_sure_places(text), *_full_names(text))
        return replaced(text, found, self._stand_in)

    def _stand_in(self, name: Name) -> str:
        kind, text = name
        if kind == "library":
            return text
        if kind == "mail":
            return "[e-mail]"
        if kind == "hosts":
            return self._stand_in_for_list(text)
        return f"{kind}-{self._number(kind, text.lower() if kind in ('user', 'name') else text)}"

    def _stand_in_for_list(self, hostlist: str) -> str:
        if len(hosts := expand(hostlist, _LONGEST_LIST + 1)) > _LONGEST_LIST:
            return f"hosts-{self._number('hosts', hostlist)}"
        return f"host-[{fold(self._number('host', host) for host in hosts)}]"

    def _number(self, kind: str, name: str) -> int:
        return self._numbers[kind].setdefault(name, len(self._numbers[kind]) + 1)

    def _host_lists(self, text: str) -> Found:
        for found in _HOST_LIST.finditer(text):
            if any(map(self._host.fullmatch, expand(found[0], _LONGEST_LIST))):
                yield found.span(), ("hosts", found[0])

    def _in_paths(self, text: str) -> Found:
        for (start, end), role in parts_of_paths(text, self._users):
            part = text[start:end]
            is_named = role == "dir" and (self._host.fullmatch(part) or part.lower() in self._people)
            if not is_named:
                yield (start, end), (role, part)

    def _known(self, text: str) -> Found:
        for found in self._host.finditer(text):
            if not is_common(found[0]):
                yield found.span(), ("host", found[1] or found[2] or found[0])
        for found in self._person.finditer(text):
            yield found.span(), (self._people.get(found[1].lower(), "user"), found[0])

    def _at_sure_places(self, text: str) -> Found:
        """A user who is called `max` or `ray` is replaced only here."""
        for place in places_in(text):
            for (start, end), kind in place.find(text) if place.is_sure else ():
                if not names_nobody(text[start:end]):
                    yield (start, end), (kind, text[start:end])


def _addresses(text: str) -> Found:
    for kind, find in (
        ("mail", addresses.mail_addresses_in),
        ("address", addresses.addresses_in),
        ("user", addresses.logins_in),
    ):
        yield from (((start, end), (kind, text[start:end])) for start, end in find(text))


def _full_names(text: str) -> Found:
    return (((start, end), ("host", text[start:end].partition(".")[0])) for start, end in addresses.full_names_in(text))


def _shape(name: str) -> str:
    """`gpu01` gives away `gpu17`. `gpu1` does not, since `gpu0` may be a device."""
    return re.sub(r"\d", r"\\d", re.escape(name)) if sum(map(str.isdigit, name)) > 1 else re.escape(name)


def _any_of(patterns: Iterable[str]) -> str:
    """The longest comes first, since one name may start another."""
    return "|".join(sorted(set(patterns), key=lambda pattern: (-len(pattern), pattern))) or "(?!)"
