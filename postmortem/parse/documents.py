"""The files that are read whole, and not as lines."""

from collections.abc import Callable, Sequence

from pydantic import ValidationError

from postmortem.parse.dumps import read_dump
from postmortem.parse.events import Event
from postmortem.parse.pod_json import read_pods
from postmortem.parse.ras import read_ras
from postmortem.parse.snapshots import read_py_spy, read_snapshot
from postmortem.read.kinds import Document, document_kind
from postmortem.read.sources import Dump
from postmortem.util import limits
from postmortem.util.errors import PostmortemError

_READERS: dict[Document, Callable[[str, bytes], Sequence[Event]]] = {
    Document.SNAPSHOT: read_snapshot,
    Document.PY_SPY: read_py_spy,
    Document.RAS: read_ras,
    Document.PODS: read_pods,
}


def read_document(dump: Dump) -> Sequence[Event]:
    """Raises PostmortemError for one that is cut, too large, malformed or unsafe."""
    kind = document_kind(dump.data[: 1 << 16])
    if kind and len(dump.data) >= limits.DUMP_BYTES:
        raise PostmortemError(f"{kind.value} that is over the limit of {limits.DUMP_BYTES >> 20} MB")
    if kind not in _READERS:
        return [read_dump(dump)]
    try:
        return _READERS[kind](dump.name, dump.data)
    except ValidationError as error:
        raise PostmortemError(f"{kind.value} that is cut short or damaged") from error
