"""Take what kubectl printed about pods out of a text, which may hold logs too."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from postmortem.normalise.line import Line
from postmortem.normalise.masks import by_shape
from postmortem.parse.describe import Description
from postmortem.parse.events import Event
from postmortem.parse.grammar import grammar
from postmortem.parse.pod_json import read_pasted
from postmortem.parse.pods import Container, Pod, Status
from postmortem.scan.literals import Literal

CUES = [
    *map(Literal, ("OOMKilled", "Exit Code:  ", "DisruptionTarget", "NodeLost", "ImagePullBackOff")),
    *(Literal(status, alarm=False) for status in ("   Error   ", "CrashLoopBackOff", "ContainerStatusUnknown")),
]
_HEADING = re.compile(r"\s*Name:\s+([a-z0-9][a-z0-9.-]*)")
_ROW = re.compile(
    r"\s*(?:(?:[a-z0-9][a-z0-9./-]*\s+){1,2}\d+/\d+\s+[A-Z]"
    r"|(?:[\w<>()-]+\s+){0,6}?(?P<notice>(?:Normal|Warning)\s+[A-Z]\w+\s))"
)
_MAY_OPEN = re.compile(rf"\s*(?:Name:|\{{$)|{_ROW.pattern}")
_FIRST_KEY = re.compile(r'\s*"(?:apiVersion|kind|items|metadata)":')
_MOST_STRAYS = 60
_JOINED = 4
"""The most lines that undoing a terminal's wrap makes into one. A longer gap is text that the scan passed over."""


def without_pods(lines: Iterable[Line], events: list[Event]) -> Iterator[Line]:
    """The other lines. A status is a pod's, and must not pass for something that this job printed."""
    reading = _Reading(events)
    for line in lines:
        if reading.is_open or _may_open(line.text):
            yield from reading.take(line)
        else:
            yield line
    yield from reading.close()


@by_shape
def _may_open(text: str) -> bool:
    return bool(_MAY_OPEN.match(text))


class _Reading:
    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self._description: Description | None = None
        self._json: list[Line] = []
        self._number = 0
        self.is_open = False

    def take(self, line: Line) -> Iterator[Line]:
        if self.is_open and self._breaks_off_at(line):
            yield from self.close()
        self._number = line.number or 0
        if self._json or (line.text.strip() == "{" and not self._description):
            yield from self._take_json(line)
        elif (heading := _HEADING.fullmatch(line.text)) and not self._names_a_volume(line):
            yield from self.close()
            self._description, self.is_open = Description(line, heading[1]), True
        elif not self._take_row(line) and (rest := self._description.take(line) if self._description else line):
            yield rest

    def close(self) -> Iterator[Line]:
        if self._description and self._description.is_pod:
            self._events.append(self._description.pod)
        pods = read_pasted(self._json) if len(self._json) > 2 else []
        self._events += pods
        yield from () if pods else self._json
        self._description, self._json, self.is_open = None, [], False

    def _breaks_off_at(self, line: Line) -> bool:
        if (line.number or 0) - self._number > _JOINED:
            return True
        if self._description:
            is_event = line.text.lstrip().startswith(("Type ", "----", "Normal ", "Warning "))
            return self._description.strays > _MOST_STRAYS or (self._description.section == "Events" and not is_event)
        return len(self._json) == 1 and not _FIRST_KEY.match(line.text)

    def _names_a_volume(self, line: Line) -> bool:
        above = self._description
        return bool(above and above.section == "Volumes" and line.text.find("N") > above.pod.at.text.find("N"))

    def _take_json(self, line: Line) -> Iterator[Line]:
        self._json.append(line)
        self.is_open = True
        if line.text == self._json[0].text.replace("{", "}"):
            yield from self.close()

    def _take_row(self, line: Line) -> bool:
        row = _ROW.match(line.text)
        if not (row and (sentence := grammar("kubectl").match(line.text[max(0, row.start("notice")) :]))):
            return False
        fields = sentence.fields
        if sentence.alias == "pod_row":
            # `epoch 1/10 Step 100 5s` has the form of a row too.
            is_pod = "-" in fields["name"] or fields["status"] == "Running" or Status(line, fields["status"]).is_failure
            self._events += [_listed(fields, line)] if is_pod else []
            return is_pod
        status = Status(line, fields["reason"], fields["message"], is_event=True)
        if "name" in fields:
            self._events.append(Pod(at=line, name=fields["name"], statuses=[status]))
        elif self._description and self._description.is_pod:
            self._description.pod.statuses.append(status)
        else:
            return False
        return True


def _listed(fields: dict[str, Any], line: Line) -> Pod:
    reason = fields["status"].removeprefix("Init:")
    state = Status(line, reason)
    if exited := re.fullmatch(r"ExitCode:([0-9]{1,3})", reason):
        state.code = int(exited[1])
    return Pod(
        at=line,
        name=fields["name"],
        namespace=fields.get("namespace"),
        node=fields.get("node"),
        address=fields.get("address"),
        is_deleted=reason == "Terminating",
        has_sidecars=int(fields["containers"]) > 1,
        containers=[Container(is_init=reason != fields["status"], state=state, restarts=int(fields["restarts"]))],
    )
