"""`kubectl get pods -o json`, and `kubectl get events -o json`."""

import json
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime, timezone
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from postmortem.normalise.decode import decode, one_line
from postmortem.normalise.line import Line, Writer
from postmortem.parse.pods import Container, Pod, Status
from postmortem.util import limits
from postmortem.util.errors import PostmortemError

_LONGEST_LINE = 400
"""Of a longer one, as in compact JSON, only the field is quoted."""
_CITABLE = re.compile(r'"(name|phase|reason|exitCode)"\s*:\s*("[^"\n]+"|-?\d+)')
_FILLED = re.compile(r"\S")


def _in_utc(time: datetime) -> datetime | None:
    return time.astimezone(timezone.utc).replace(tzinfo=None) if 1970 < time.year < 9999 else None


_Time = Annotated[datetime, AfterValidator(_in_utc)] | None
_Name = Annotated[str, Field(pattern=r"^[\w.-]*$", max_length=limits.POD_NAME)]
"""Names end up in file names and in commands."""


class _Model(BaseModel):
    model_config = ConfigDict(defer_build=True, alias_generator=to_camel, coerce_numbers_to_str=True)


class _State(_Model):
    reason: _Name = ""
    message: str = ""
    exit_code: int | None = None
    started_at: _Time = None
    finished_at: _Time = None


class _ContainerStatus(_Model):
    name: _Name = "main"
    restart_count: int = 0
    state: dict[str, _State] = {}
    """Under `waiting`, `running` or `terminated`."""
    last_state: dict[str, _State] = {}


class _Condition(_Model):
    type: str
    status: str = "True"
    reason: _Name = ""
    message: str = ""
    last_transition_time: _Time = None


class _Status(_Model):
    phase: _Name = ""
    reason: _Name = ""
    message: str = ""
    address: str | None = Field(None, alias="podIP")
    conditions: list[_Condition] = []
    init_container_statuses: list[_ContainerStatus] = []
    container_statuses: list[_ContainerStatus] = []


class _Variable(_Model):
    name: str
    value: str = ""


class _Resources(_Model):
    limits: dict[str, str] = {}


class _Container(_Model):
    name: _Name = "main"
    command: list[str] | None = None
    args: list[str] | None = None
    env: list[_Variable] = []
    resources: _Resources | None = None


class _Spec(_Model):
    node_name: _Name | None = None
    containers: list[_Container] = []


class _Metadata(_Model):
    name: _Name
    kind: str = "Pod"
    """Of the object that an event is about."""
    namespace: _Name | None = None
    labels: dict[str, str] = {}
    annotations: dict[str, str] = {}
    deletion_timestamp: _Time = None


class _Pod(_Model):
    metadata: _Metadata
    spec: _Spec | None = None
    status: _Status | None = None


class _Event(_Model):
    involved_object: _Metadata
    reason: str = ""
    message: str = ""
    last_timestamp: _Time = None
    event_time: _Time = None


class _Place(NamedTuple):
    offset: int
    line: int
    """Counted from 0."""
    field: str


class _Places:
    """Finds the lines to cite, which `json` does not keep. Objects are asked for in order, each by its name first."""

    def __init__(self, text: str, line_at: Callable[[int, str], Line]) -> None:
        self._line_at = line_at
        self._current = _Place(-1, 0, "")
        self._places: dict[tuple[str, str], list[_Place]] = defaultdict(list)
        index = counted = 0
        for field in _CITABLE.finditer(text):
            index, counted = index + text.count("\n", counted, field.start()), field.start()
            self._places[field[1], field[2]].append(_Place(counted, index, field[0]))

    def enter(self, name: str) -> Line:
        self._current = self._find("name", name)
        return self._line_at(self._current.line, self._current.field)

    def of(self, key: str, value: object) -> Line:
        place = self._find(key, value)
        return self._line_at(place.line, place.field)

    def _find(self, key: str, value: object) -> _Place:
        places = self._places.get((key, json.dumps(value)), [])
        following = bisect(places, self._current.offset, key=lambda place: place.offset)
        return places[following] if following < len(places) else self._current._replace(field="")


def read_pods(name: str, data: bytes) -> list[Pod]:
    text = decode(data)
    lines = text.split("\n")

    def line_at(index: int, field: str) -> Line:
        quote = lines[index] if len(lines[index]) < _LONGEST_LINE else field
        return Line(name, index + 1, index, quote, quote, Writer())

    try:
        return list(_read(text, _Places(text, line_at)))
    except (ValueError, RecursionError) as error:
        raise PostmortemError("kubectl's JSON, but cut short, damaged or followed by other text") from error


def read_pasted(lines: list[Line]) -> list[Pod]:
    """Nothing if they are some other JSON, or cut: they are then read as text."""
    text = "\n".join(line.text for line in lines)
    try:
        return list(_read(text, _Places(text, lambda index, _: lines[index])))
    except (ValueError, RecursionError):
        return []


def _read(text: str, places: _Places) -> Iterator[Pod]:
    for item in _items(text):
        if "involvedObject" in item:
            yield from _notice(_Event.model_validate(item), places)
        elif item.get("kind", "Pod") == "Pod":
            yield _pod(_Pod.model_validate(item), places)


def _items(text: str) -> Iterator[dict[str, Any]]:
    """A loop over pods gives one document after another."""
    decoder, end = json.JSONDecoder(), 0
    while start := _FILLED.search(text, end):
        document, end = decoder.raw_decode(text, start.start())
        items = document.get("items", [document]) if isinstance(document, dict) else document
        if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
            raise ValueError("no list of objects")
        yield from items


def _notice(event: _Event, places: _Places) -> Iterator[Pod]:
    about = event.involved_object
    at, time = places.enter(about.name), event.last_timestamp or event.event_time
    if about.kind == "Pod":
        status = Status(places.of("reason", event.reason), event.reason, one_line(event.message), time=time)
        status.is_event = True
        yield Pod(at=at, name=about.name, namespace=about.namespace, statuses=[status])


def _pod(pod: _Pod, places: _Places) -> Pod:
    about, spec, status = pod.metadata, pod.spec or _Spec(), pod.status or _Status.model_validate({})
    at = places.enter(about.name)
    statuses = [Status(places.of("phase", status.phase), status.phase)]
    if status.reason:
        statuses.append(Status(places.of("reason", status.reason), status.reason, one_line(status.message)))
    for each in status.conditions:
        if each.type == "DisruptionTarget" and each.status == "True":
            said = Status(places.of("reason", each.reason), each.reason, one_line(each.message))
            said.reason, said.time = said.reason if said.fault else each.type, each.last_transition_time
            statuses.append(said)
    specs = {each.name: each for each in spec.containers}
    containers = [_container(each, None, places, is_init=True) for each in status.init_container_statuses]
    containers += (_container(each, specs.get(each.name), places) for each in status.container_statuses)
    reported = {each.name for each in containers}
    containers += (_container(_ContainerStatus(name=n), specs[n], places) for n in specs if n not in reported)
    return Pod(
        at=at,
        name=about.name,
        namespace=about.namespace,
        node=spec.node_name,
        address=status.address,
        is_deleted=about.deletion_timestamp is not None,
        labels={key: value for key, value in about.annotations.items() if key.endswith("-index")} | about.labels,
        containers=containers,
        statuses=statuses,
    )


def _container(
    status: _ContainerStatus, spec: _Container | None, places: _Places, *, is_init: bool = False
) -> Container:
    state, last = _state(status.state, places), _state(status.last_state, places)
    container = Container(status.name, is_init, state, last, status.restart_count)
    if spec:
        container.command = " ".join([*(spec.command or ()), *(spec.args or ())])
        container.env = {variable.name: variable.value for variable in spec.env}
        container.limits = spec.resources.limits if spec.resources else {}
    return container


def _state(states: dict[str, _State], places: _Places) -> Status | None:
    for kind, state in states.items():
        at = places.of("reason", state.reason) if state.reason else places.of("exitCode", state.exit_code)
        last_line = one_line(state.message.rstrip().rpartition("\n")[2])
        reason = state.reason or kind.capitalize()
        return Status(at, reason, last_line, state.exit_code, state.started_at, state.finished_at, tail=state.message)
    return None
