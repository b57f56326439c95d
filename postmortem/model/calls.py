"""The table of all calls that the logs and dumps show, lined up by group and SeqNum."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from postmortem.model.group import Group
from postmortem.model.wait import Source, Wait
from postmortem.normalise.line import Line
from postmortem.parse.frames import Frame

if TYPE_CHECKING:
    import pandas

_COLLECTIVE = ["source", "group", "seq"]
"""Each source has its own names for operations and sizes, so calls are compared within one."""
_AGREED = ["op", "size", "dtype"]


class Call(NamedTuple):
    """One rank's part in a collective."""

    source: Source
    group: Group
    seq: int | None
    op: str
    size: int | str | None
    """Elements or shapes. This and the type are None where members need not agree on them."""
    dtype: str | None
    rank: int
    state: str
    locate: Callable[[], tuple[Line, Frame | None]]
    """Gives its line and the user's call. A dump holds thousands of calls, and at most one is cited."""


def call_of(wait: Wait, group: Group) -> Call:
    name = wait.op.name if wait.op else ""
    return Call(wait.source, group, wait.seq, name, wait.size, None, wait.rank, "pending", lambda: (wait.at, wait.site))


class Calls:
    def __init__(self, rows: Callable[[], Iterable[Call]] = tuple, distinct: Iterable[tuple[object, ...]] = ()) -> None:
        """`distinct` holds the first six fields of the rows, in any order, and may leave out repeats.

        In most hangs it shows that all agree. That spares them pandas' import, and a table of millions of rows.
        """
        self._rows = rows
        variants = set(distinct)
        self.all_agree = len({variant[:3] for variant in variants}) == len(variants)

    @classmethod
    def of(cls, calls: list[Call]) -> "Calls":
        return cls(lambda: calls, (call[:6] for call in calls))

    @cached_property
    def _calls(self) -> list[Call]:
        return list(self._rows())

    @cached_property
    def table(self) -> "pandas.DataFrame":
        """A row for each call. Groups are numbered, and a missing SeqNum is 0."""
        import pandas

        table = pandas.DataFrame([call[:-1] for call in self._calls], columns=Call._fields[:-1], dtype=object)
        return table.assign(group=table["group"].factorize()[0], seq=[call.seq or 0 for call in self._calls])

    def disputes(self, source: Source) -> Iterator[list[Call]]:
        """For each group whose members disagree, their calls at the first SeqNum at which they do."""
        if self.all_agree:
            return
        collectives = self.table[self.table["source"] == source].groupby(_COLLECTIVE)
        variants = collectives[_AGREED].nunique()
        disputed = variants[(variants > 1).any(axis="columns")].reset_index()
        for group, seq in disputed.groupby("group")["seq"].min().items():
            yield [self._calls[row] for row in collectives.get_group((source, group, seq)).index]

    def repeats_elsewhere(self, call: Call) -> bool:
        """Whether a sibling group, one of the same size and description, made the same call at the same SeqNum."""
        table = self.table
        same = table[(table["source"] == call.source) & (table["seq"] == (call.seq or 0)) & (table["op"] == call.op)]
        kind = len(call.group.members), call.group.description, call.size, call.dtype
        others = (self._calls[row] for row in same.index)
        return any(
            (len(other.group.members), other.group.description, other.size, other.dtype) == kind
            and other.group is not call.group
            for other in others
        )
