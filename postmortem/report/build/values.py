"""The log's own values, which fill a cause's sentences and the options of its checks."""

import re

from postmortem.decide.blame import Blame
from postmortem.decide.ranking import Candidate
from postmortem.knowledge.cause import Cause
from postmortem.knowledge.matching import Sighting
from postmortem.knowledge.templates import placeholders
from postmortem.model.build import Scene
from postmortem.parse.events import NcclReason
from postmortem.report.build.commands import HOST_NAME
from postmortem.report.build.timeline import last_checkpoint, last_step
from postmortem.util.ranges import fold, name_ranks

_LONGEST_VALUE = 200


def values_in(cause: Cause, sightings: list[Sighting]) -> dict[str, str]:
    """The named groups of a cause's patterns and the fields of its events. The first sighting counts most."""
    values: dict[str, object] = {}
    for sighting in reversed(sightings[:20]):
        for pattern in filter(None, [*reversed(cause.values), sighting.clause.pattern]):
            if found := re.search(pattern, sighting.text):
                values |= {name: value for name, value in found.groupdict().items() if value}
        fields = {name: getattr(sighting.source, name) for name in sighting.clause.fields}
        values |= {name: value for name, value in fields.items() if isinstance(value, str | int)}
        if sighting.link and sighting.link.kind:
            values["exception"] = sighting.link.headline
    return {name: shorten(str(value)) for name, value in values.items()}


def shorten(text: str, most: int = _LONGEST_VALUE) -> str:
    """Cut between words, since half a token would no longer be recognised and masked."""
    return text if len(text) <= most else re.sub(r"[\w-]{0,100}$", "", text[: most - 1]) + "…"


def verdict_values(winner: Candidate, blame: Blame, scene: Scene) -> dict[str, str]:
    process = scene.roster.processes.get(blame.ranks[0]) if len(blame.ranks) == 1 else None
    known = {
        "who": _who(blame, scene),
        "ranks": fold(blame.ranks, most=8) or None,
        # These end up in commands that people paste.
        "hosts": ",".join(host for host in blame.hosts if HOST_NAME.fullmatch(host)) or None,
        "gpu": process and process.gpu,
        "step": last_step(scene.events),
        "checkpoint": last_checkpoint(scene.events),
        "world_size": scene.roster.world_size,
        "nccl_reason": next((shorten(reason.words) for reason in nccl_reasons(winner.cause, scene)), None),
    }
    return values_in(winner.cause, winner.sightings) | {name: str(v) for name, v in known.items() if v is not None}


def nccl_reasons(cause: Cause, scene: Scene) -> list[NcclReason]:
    """For a cause that quotes one: NCCL's last error, then its first warning that nothing knows."""
    reasons = scene.events.of(NcclReason) if "nccl_reason" in placeholders(cause.summary) else []
    firsts = {reason.is_last: reason for reason in reversed(reasons)}
    return [firsts[is_last] for is_last in (True, False) if is_last in firsts]


def check_values(winner: Candidate, scene: Scene) -> dict[str, str]:
    """The cause, and the collective in which most ranks waited."""
    known: dict[str, object] = {"cause": winner.cause.id}
    if group := max(scene.groups, key=lambda group: len(group.waits), default=None):
        known |= {"collective": group.waits[0].op, "numel": group.waits[0].numel, "group_size": len(group.members)}
    return {name: str(value) for name, value in known.items() if value is not None}


def _who(blame: Blame, scene: Scene) -> str:
    if blame.ranks:
        process = scene.roster.processes.get(blame.ranks[0]) if len(blame.ranks) == 1 else None
        places = blame.hosts if len(blame.hosts) <= 3 else [f"{len(blame.hosts)} hosts"]
        places = [*places, f"GPU {process.gpu}"] if process and process.gpu is not None else places
        return name_ranks(blame.ranks) + (f" ({', '.join(places)})" if places else "")
    if len(blame.alike) > 1:
        everyone = len(blame.alike) == (scene.roster.world_size or len(scene.lives))
        return "every rank" if everyone else f"{name_ranks(blame.alike)} alike"
    return f"a process on {blame.hosts[0]}" if len(blame.hosts) == 1 else "the job"
