"""All that differs between two runs, the most telling first."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from postmortem.compare import facts, kinds, training
from postmortem.compare.run import Change, Run
from postmortem.compare.settings import Setting, from_environment, is_secret, settings
from postmortem.model.known import fact
from postmortem.report.build.verdicts import verdict_for
from postmortem.report.privacy.secrets import MASK
from postmortem.report.render.plain import printable
from postmortem.util import limits
from postmortem.util.hostlists import short_host
from postmortem.util.names import spelt_out
from postmortem.util.ranges import name_hosts

NOT_LOGGED = "not logged"
_MOST_KINDS = 50
_MOST_HOSTS = 8
_CONTAINER = re.compile(r"[0-9a-f]{12}")


class Difference(NamedTuple):
    what: str
    before: str
    after: str
    topic: str


@dataclass(frozen=True)
class Comparison:
    before: str
    after: str
    differences: list[Difference]
    notes: list[str]

    def as_json(self) -> dict[str, object]:
        return {"schema_version": 1, **vars(self), "differences": [each._asdict() for each in self.differences]}


def compare_runs(before: Run, after: Run, *, redact: Callable[[str], str] = str) -> Comparison:
    def safe(text: str) -> str:
        """Names are replaced in the whole text, since half a name would not be recognised."""
        return printable(redact(printable(spelt_out(text), sys.maxsize)), limits.CITATION_LENGTH)

    differences = [
        Difference(safe(what), safe(old), safe(new), topic)
        for topic, changes in _TOPICS.items()
        for what, old, new in changes(before, after)
    ]
    return Comparison(safe(before.path), safe(after.path), differences, list(map(safe, _notes(before, after))))


def _versions(before: Run, after: Run) -> Iterator[Change]:
    old, new = facts.versions(before.lines), facts.versions(after.lines)
    for name in filter(new.__contains__, old):
        gone, came = _other_versions(old[name], new[name]), _other_versions(new[name], old[name])
        if _is_change(gone, came, before, after):
            yield name, _listed(old[name]), _listed(new[name])


def _other_versions(own: set[str], theirs: set[str]) -> set[str]:
    """The versions in `own` that agree with none in `theirs`. 2.4 agrees with 2.4.1+cu121."""

    def agree(one: str, other: str) -> bool:
        return all(a == b for a, b in zip(re.split(r"[.+]", one), re.split(r"[.+]", other), strict=False))

    return {version for version in own if not any(agree(version, other) for other in theirs)}


def _transport(before: Run, after: Run) -> Iterator[Change]:
    old, new = facts.transport(before.lines), facts.transport(after.lines)
    for name in filter(new.__contains__, old):
        if _is_change(old[name] - new[name], new[name] - old[name], before, after):
            yield name, _listed(old[name]), _listed(new[name])


def _is_change(gone: set[str], came: set[str], before: Run, after: Run) -> bool:
    """Whether the values really changed. A run that died while starting may just not have printed them all."""
    return bool((gone and came) or (gone and after.started) or (came and before.started))


def _settings(before: Run, after: Run) -> Iterator[Change]:
    old, new = settings(before.ordinary), settings(after.ordinary)
    unset = Setting(NOT_LOGGED, NOT_LOGGED)
    for name in (*_set_only_in(after, before), *_set_only_in(before, after), *filter(new.__contains__, old)):
        if (was := old.get(name, unset)) and (now := new.get(name, unset)) and was.essence != now.essence:
            yield (name, MASK, f"{MASK}, another value") if is_secret(name) else (name, was.value, now.value)


def _set_only_in(run: Run, other: Run) -> list[str]:
    """The NCCL variables that are set in `run`, and surely not in `other`.

    NCCL logs each variable that it finds set. So if it logged a run's whole set-up, any other variable was not set.
    """
    if not (other.started and "NCCL network" in facts.transport(other.lines)):
        return []
    theirs = settings(other.ordinary)
    names = sorted(from_environment(run.ordinary) - theirs.keys())
    return [] if "NCCL_DEBUG_SUBSYS" in theirs else [name for name in names if not name.startswith("NCCL_DEBUG")]


def _hosts(before: Run, after: Run) -> Iterator[Change]:
    """A change of hosts. A host counts as new only if the other run names all of its own."""
    (old, old_is_whole), (new, new_is_whole) = _hosts_of(before), _hosts_of(after)
    if old and new and ((new - old and old_is_whole) or (old - new and new_is_whole)):
        yield "hosts", _name_hosts(old, new, whole=old_is_whole), _name_hosts(new, old, whole=new_is_whole)


def _hosts_of(run: Run) -> tuple[set[str], bool]:
    attempt = run.attempt
    by_nccl = {short_host(line.writer.host) for line in run.lines if line.writer.host and "NCCL INFO" in line.text}
    placed = sum(map(len, attempt.hosts.values()))
    is_whole = placed == fact(attempt.world_size) or (bool(by_nccl) and not attempt.hosts and run.started)
    return {host for host in attempt.hosts or by_nccl if not _CONTAINER.fullmatch(host)}, is_whole


def _name_hosts(hosts: set[str], others: set[str], *, whole: bool) -> str:
    """The hosts as text, first those that the other run does not have."""
    names = name_hosts(sorted(hosts, key=lambda host: (host in others, host)), _MOST_HOSTS)
    return names if whole else f"{names} (and perhaps others)"


def _size(before: Run, after: Run) -> Iterator[Change]:
    old, new = fact(before.attempt.world_size), fact(after.attempt.world_size)
    if old and new and old != new:
        yield "world size", str(old), str(new)


def _outcome(before: Run, after: Run) -> Iterator[Change]:
    old, new = verdict_for(before.decision, show=""), verdict_for(after.decision, show="")
    if (old.cause, old.signature) != (new.cause, new.signature):
        yield "outcome", old.summary, new.summary


def _lines(before: Run, after: Run) -> Iterator[Change]:
    yield from (("new line", NOT_LOGGED, line.text.strip()) for line in kinds.only_in(after, before)[:_MOST_KINDS])
    yield from (("line gone", line.text.strip(), NOT_LOGGED) for line in kinds.only_in(before, after)[:_MOST_KINDS])


def _listed(values: Iterable[str]) -> str:
    return ", ".join(sorted(values))


def _notes(before: Run, after: Run) -> Iterator[str]:
    yield from (*before.notes, *after.notes)
    silent = [run.path for run in (before, after) if not facts.transport(run.lines)]
    if len(silent) == 1:
        yield f"NCCL's transport was not compared: {silent[0]} does not state it. NCCL_DEBUG=INFO would."
    if before.skimmed or after.skimmed:
        yield "Of large files, only the start, the end and the lines around errors were compared."


_TOPICS: dict[str, Callable[[Run, Run], Iterable[Change]]] = {
    "versions": _versions,
    "transport": _transport,
    "settings": _settings,
    "hosts": _hosts,
    "size": _size,
    "pace": training.pace,
    "loss": training.loss,
    "outcome": _outcome,
    "lines": _lines,
}
