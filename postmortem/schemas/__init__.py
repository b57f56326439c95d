"""The JSON Schemas of the report and of `cause.yaml`. `generate.py` writes them from the models."""

from enum import Enum
from pathlib import Path


class Schema(str, Enum):
    report = "report"
    cause = "cause"

    @property
    def path(self) -> Path:
        return Path(__file__).with_name(f"{self.value}.json")
