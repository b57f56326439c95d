"""What `watch` was asked to do."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    stall: float | None = None
    output: Path | None = None
    kill: bool = False
