"""The names of a job's people and machines, learnt from its logs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from postmortem.normalise.decode import decode
from postmortem.normalise.masks import mask
from postmortem.report.privacy.addresses import is_public
from postmortem.report.privacy.places import PLACES, Kind, Place, places_in
from postmortem.report.privacy.words import is_a_file_name, is_common, is_of_folder_words, names_nobody
from postmortem.scan.literals import Literal, Searcher
from postmortem.scan.windows import hit_lines
from postmortem.util.hostlists import expand

_NO_HOST = re.compile(r"^\d+\.\d|^\d{4}-\d\d-\d\d|^(?:local)?host\b|^[\d.]+[a-zA-Z]{1,3}$|:")
"""An address, a date or a quantity."""
_PRIVATE_DOMAINS = ("cluster", "internal", "lan", "local", "localdomain")
_MOST_REMEMBERED = 100_000
_ENOUGH_OF_A_LIST = 101
"""The first hosts of a list give away the others."""


@dataclass
class Names:
    users: set[str] = field(default_factory=set)
    hosts: set[str] = field(default_factory=set)
    """Without their domains."""
    domains: set[str] = field(default_factory=set)
    others: set[str] = field(default_factory=set)
    """Of users, groups or projects."""

    def __or__(self, other: "Names") -> "Names":
        return Names(*(mine | theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))

    def add_hosts(self, hosts: Iterable[str]) -> None:
        for host in hosts:
            short, _, domain = host.partition(".")
            if _NO_HOST.search(host) or is_a_file_name(host) or is_public(host):
                continue
            is_a_service = short.isalpha() and domain and domain not in _PRIVATE_DOMAINS  # maybe a library's namesake
            if not (is_common(short) or is_a_service):
                self.hosts.add(short)
            if "." in domain and domain[-1].isalpha():
                self.domains.add(domain)

    def learn(self, text: str) -> None:
        for place in places_in(text):
            for (start, end), kind in place.find(text):
                self._add(text[start:end], kind, place)

    def read(self, blocks: Iterable[bytes]) -> None:
        """Of lines that differ only in their numbers, one is enough: `gpu01` gives away `gpu02`."""
        seen: set[bytes] = set()
        for line in _lines_with_cues(blocks):
            if (shape := mask(line)) not in seen:
                if len(seen) < _MOST_REMEMBERED:
                    seen.add(shape)
                self.learn(line)

    def _add(self, name: str, kind: Kind, place: Place) -> None:
        if kind == "host":
            self.add_hosts(host for host in expand(name, _ENOUGH_OF_A_LIST) if "_" not in host)
        elif not names_nobody(name) and (place.is_sure or _stands_out(name)):
            (self.users if kind == "user" else self.others).add(name)


def _stands_out(name: str) -> bool:
    return not (is_common(name) or is_of_folder_words(name) or is_a_file_name(name))


def _lines_with_cues(blocks: Iterable[bytes]) -> Iterator[str]:
    searcher = Searcher(Literal(cue, ignore_case=True) for place in PLACES for cue in place.cues)
    return (decode(block[start:end]) for block in blocks for start, end, _ in hit_lines(block, searcher))
