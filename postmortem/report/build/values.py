"""The log's own values, which fill a cause's sentences and the options of its checks."""

import re

from postmortem.decide.blame import Blame
from postmortem.decide.decision import Decision
from postmortem.knowledge.cause import Cause
from postmortem.knowledge.matching import Match
from postmortem.knowledge.names import name_save
from postmortem.knowledge.templates import placeholders
from postmortem.model.attempt import Attempt
from postmortem.model.known import Known, fact
from postmortem.report.build.commands import HOST_NAME
from postmortem.util.ranges import fold, name_duration, name_ranks

_LONGEST_VALUE = 200
_LONGEST_QUOTE = 160


def values_in(cause: Cause, matches: list[Match]) -> dict[str, str]:
    """The named groups of a cause's patterns and the fields of its events. The first match counts most."""
    values: dict[str, object] = {}
    for match in reversed(matches[:20]):
        for pattern in filter(None, [*reversed(cause.values), match.clause.pattern]):
            if found := re.search(pattern, match.text):
                values |= {name: value for name, value in found.groupdict().items() if value}
        values |= {name: value for name, value in match.fields.items() if isinstance(value, str | int)}
        if match.link and match.link.kind:
            values["exception"] = match.link.headline
    return {name: shorten(str(value)) for name, value in values.items()}


def shorten(text: str, most: int = _LONGEST_VALUE) -> str:
    """Cut between words, since half a token would no longer be recognised and masked."""
    return text if len(text) <= most else re.sub(r"[\w-]{0,100}$", "", text[: most - 1]) + "…"


def quote(words: str) -> str:
    """Without backticks, which would make a log's text look like a command of ours."""
    return f"“{shorten(' '.join(words.replace('`', '').split()).strip('*=-# '), _LONGEST_QUOTE)}”"


def verdict_values(decision: Decision) -> dict[str, str]:
    winner, blame, attempt = decision.candidates[0], decision.blame, decision.attempt
    known = {
        "who": _who(blame, attempt),
        "ranks": fold(blame.ranks, most=8) or None,
        # These end up in commands that people paste.
        "hosts": ",".join(host for host in blame.hosts if HOST_NAME.fullmatch(host)) or None,
        "gpu": _gpu(blame, attempt),
        "step": attempt.last_step,
        "checkpoint": (save := attempt.last_good_save) and name_save(save, attempt.bad_saves),
        "timeout": next((name_duration(wait.timeout) for wait in attempt.waits if wait.timeout), None),
        "world_size": fact(attempt.world_size),
        "nccl_reason": next((shorten(reason.value) for reason in nccl_reasons(winner.cause, attempt)), None),
        "site": next((match.finding.site for match in winner.matches[:20] if match.finding.site), None),
    }
    blamed = {"blamed": known["who"]} if blame.ranks else {}
    values = blamed | values_in(winner.cause, winner.matches) | {k: v for k, v in known.items() if v is not None}
    return {name: str(value) for name, value in values.items()}


def nccl_reasons(cause: Cause, attempt: Attempt) -> list[Known[str]]:
    """For a cause that quotes one."""
    return attempt.nccl_reasons if "nccl_reason" in placeholders(cause.summary) else []


def _gpu(blame: Blame, attempt: Attempt) -> int | None:
    return attempt.rank(blame.ranks[0]).gpu if len(blame.ranks) == 1 else None


def _who(blame: Blame, attempt: Attempt) -> str:
    if blame.ranks:
        is_whole = all(map(attempt.host_of, blame.ranks)) or len(blame.ranks) == 1
        places = [] if not is_whole else blame.hosts if len(blame.hosts) <= 3 else [f"{len(blame.hosts)} hosts"]
        places = places if (gpu := _gpu(blame, attempt)) is None else [*places, f"GPU {gpu}"]
        return name_ranks(blame.ranks) + (f" ({', '.join(places)})" if places else "")
    if len(blame.alike) > 1:
        everyone = len(blame.alike) == fact(attempt.world_size)
        return "every rank" if everyone else f"{name_ranks(blame.alike)} alike"
    return f"a process on {blame.hosts[0]}" if len(blame.hosts) == 1 else "the job"
