"""A value together with how it is known, so that a guess never has the type of a fact."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from postmortem.normalise.line import Line

T = TypeVar("T")
Basis = Literal["stated", "derived", "guessed"]
"""A line says so; it follows from lines that do; or it is only what jobs usually look like."""


@dataclass(frozen=True, slots=True)
class Known(Generic[T]):
    value: T
    basis: Basis = "stated"
    at: Line | None = None
    """The line that shows it."""


def fact(known: Known[T] | None) -> T | None:
    """The value, unless it is unknown or a guess."""
    return known.value if known and known.basis != "guessed" else None
