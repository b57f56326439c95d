"""What a job printed that a cause may know."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from postmortem.normalise.line import Line
from postmortem.parse.frames import Fate, Frame, Link

Form = Literal["traceback", "message", "closing error", "record"]
"""A message holds a phrase that some cause looks for. A closing error is whatever looks like one in a file's last
lines. A record is any other event, which a cause asks for by name."""


@dataclass(slots=True, eq=False)
class Error:
    at: Line
    form: Form
    rank: int | None = None
    host: str | None = None
    """Where it was printed, if the logs show that and name no rank."""
    links: tuple[Link, ...] = ()
    """A traceback's exceptions: the origin first, then what wrapped or followed it."""
    fate: Fate = "caught"
    in_traceback: bool = False
    """Whether a message stands among the frames of a traceback that could not be read."""
    is_warning: bool = False
    reported_late: bool = False
    """Whether it is printed long after the fact, so that its place in the log says nothing."""
    fields: Mapping[str, object] | None = None
    """A record's."""

    @property
    def frames(self) -> tuple[Frame, ...]:
        """The whole stack, from the outermost wrapper down to the origin."""
        return tuple(frame for link in reversed(self.links) for frame in link.frames)

    @property
    def lines(self) -> list[Line]:
        return [line for link in self.links for line in link.lines] or [self.at]
