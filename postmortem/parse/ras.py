"""The reports of NCCL's RAS, as text and as JSON."""

import re
from collections import defaultdict

from pydantic import BaseModel, ConfigDict

from postmortem.normalise.decode import one_line
from postmortem.normalise.line import Line, Writer
from postmortem.parse.events import Event, Rank, RasCommunicator, RasMember, RasReport, Tally
from postmortem.parse.grammar import Sentence
from postmortem.util import limits

_MISSING_COMMA = re.compile(rb'("nvml_dev": -?\d+)(\s+"status")')
"""NCCL 2.28.7 and 2.28.9 leave it out for a missing rank."""
_TOTALS = re.compile(r"\s*(?:\d{1,7}\s+){2,4}(\d{1,7})\s*")


class RasText:
    """Puts the sentences of ras.lark together."""

    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self._report: RasReport | None = None
        self._communicator: RasCommunicator | None = None
        self._tallies: list[Tally] | None = None
        """Those of the operation whose counts are being listed."""
        self._lists_missing = self._lists_dead = False
        self.expects_totals = False

    def take_totals(self, line: Line) -> None:
        """The line under the summary's heading ends in the job's number of GPUs."""
        if self._report and (totals := _TOTALS.fullmatch(line.text)) and int(totals[1]) < limits.RANKS:
            self._report.size = int(totals[1])
        self.expects_totals = False

    def take(self, sentence: Sentence, line: Line) -> None:
        fields = sentence.fields
        if sentence.alias == "ras_totals" or self._report is None:
            self._report, self._communicator, self._lists_dead = RasReport(at=line), None, False
            self._events.append(self._report)
        match sentence.alias:
            case "ras_totals":
                self.expects_totals = True
            case "ras_dead":
                self._lists_dead = True
            case "ras_process":
                member = RasMember(line, None, fields["host"], int(fields["pid"]), self._lists_dead)
                self._report.unresponsive.append(member)
            case "ras_communicator":
                self._communicator, self._tallies = RasCommunicator(line, fields["hash"].lstrip("0")), None
                self._lists_missing = "INCOMPLETE" in line.text
                self._report.communicators.append(self._communicator)
            case _ if self._communicator:
                self._take_detail(self._communicator, sentence, line)

    def _take_detail(self, communicator: RasCommunicator, sentence: Sentence, line: Line) -> None:
        fields = sentence.fields
        if sentence.alias == "ras_operation":
            self._tallies = communicator.launches.setdefault(fields["op"], [])
        elif sentence.alias == "ras_missing":
            communicator.missing += (RasMember(line, int(rank)) for rank in fields["ranks"].split(","))
        elif sentence.alias == "ras_member" and self._lists_missing:
            communicator.missing.append(_member(fields, line))
        elif self._tallies is not None:
            if fields.keys() & {"count", "launches", "idle"}:
                self._tallies.append(Tally(line, int(fields.get("launches", 0)), int(fields.get("count", 1)), []))
            if sentence.alias == "ras_member" and self._tallies:
                self._tallies[-1].members.append(_member(fields, line))


def _member(fields: dict[str, str], line: Line) -> RasMember:
    return RasMember(line, int(fields["rank"]), fields.get("host"), int(fields["pid"]) if "pid" in fields else None)


class _Model(BaseModel):
    model_config = ConfigDict(defer_build=True)


class _Member(_Model):
    rank: Rank
    host: str
    pid: int
    status: dict[str, bool | int] = {}
    collective_counts: dict[str, int] = {}


class _Communicator(_Model):
    hash: str
    secondary_hash: str = ""
    size: Rank
    ranks: list[_Member] = []
    missing_ranks: list[_Member] = []


class _Report(_Model):
    communicators: list[_Communicator]


def read_ras(name: str, data: bytes) -> list[Event]:
    report = _Report.model_validate_json(_MISSING_COMMA.sub(rb"\1,\2", data))
    processes = {(m.host, m.pid) for each in report.communicators for m in (*each.ranks, *each.missing_ranks)}
    size = max([len(processes), *(each.size for each in report.communicators)])
    communicators = [_communicator(name, each) for each in report.communicators]
    return [RasReport(at=_line(name, "report of NCCL's RAS"), size=size, communicators=communicators, is_whole=True)]


def _communicator(name: str, listed: _Communicator) -> RasCommunicator:
    """Citations spell out what the text report would say."""
    short = one_line(listed.hash).removeprefix("0x")
    at = _line(name, f"communicator {short}")
    # Communicators from one split can share their hash.
    found = RasCommunicator(at, f"{short} {listed.secondary_hash}", listed.size)
    for member in listed.missing_ranks:
        host = one_line(member.host)
        # One that answered, but not for this communicator, has only destroyed it.
        if (is_dead := member.status.get("considered_dead")) or member.status.get("unresponsive"):
            state = "considered dead" if is_dead else "unresponsive"
            line = _line(name, f"{at.text}: rank {member.rank}, process {member.pid} on node {host}, is {state}")
            found.missing.append(RasMember(line, member.rank, host, member.pid, bool(is_dead)))
    by_count: dict[tuple[str, int], list[RasMember]] = defaultdict(list)
    for member in listed.ranks:
        each = RasMember(at, member.rank, one_line(member.host), member.pid)
        for op, launches in member.collective_counts.items():
            by_count[one_line(op), launches].append(each)
    for (op, launches), members in by_count.items():
        line = _line(name, f"{at.text}: {len(members)} of {listed.size} ranks launched {op} up to operation {launches}")
        found.launches.setdefault(op, []).append(Tally(line, launches, len(members), members))
    return found


def _line(name: str, words: str) -> Line:
    return Line(name, None, 0, words, words, Writer())
