"""Load the knowledge base: the bundled causes, and a site's own on top."""

import json
import os
import pickle
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import get_args

from pydantic import VERSION, ValidationError

from postmortem.knowledge.cause import TESTED, Category, Cause, Clause, Step
from postmortem.scan.literals import Literal
from postmortem.util.cache import remembered
from postmortem.util.errors import PostmortemError

BUNDLED = Path(__file__).parent.parent / "causes"
ENVIRONMENT_VARIABLE = "POSTMORTEM_CAUSES"

Wording = tuple[Cause, Clause, str]
"""A clause with one of its phrases, or with an empty one if it has none."""


class Knowledge:
    def __init__(self, causes: Iterable[Cause]) -> None:
        self.causes = {cause.id: cause for cause in sorted(causes, key=lambda cause: cause.id)}
        self.by_phrase: dict[Literal, list[Wording]] = defaultdict(list)
        self.by_event: dict[str, list[Wording]] = defaultdict(list)
        self.by_finding: dict[str, list[Wording]] = defaultdict(list)
        self.for_tracebacks: list[Wording] = []
        for cause in self.causes.values():
            for clause in cause.match:
                for phrase in clause.text or [""]:
                    self._index_for(clause, phrase).append((cause, clause, phrase))

    def _index_for(self, clause: Clause, phrase: str) -> list[Wording]:
        if clause.event:
            return self.by_event[clause.event]
        if clause.finding:
            return self.by_finding[clause.finding]
        if phrase and not (clause.exception or clause.frame):
            return self.by_phrase[Literal(phrase, ignore_case=True)]
        return self.for_tracebacks

    @property
    def phrases(self) -> list[Literal]:
        return list(self.by_phrase)


def load_knowledge(folders: Iterable[str | os.PathLike[str]] = ()) -> Knowledge:
    """A later folder overrides an earlier one's cause of the same name. Raises PostmortemError for a faulty cause."""
    from_environment = filter(None, os.environ.get(ENVIRONMENT_VARIABLE, "").split(os.pathsep))
    causes = dict(bundled_causes())
    paths = [path for folder in [*from_environment, *folders] for path in _files_in(Path(folder))]
    own = {(cause := _read_cause(path)).id: (cause, path) for path in paths}
    causes |= {name: cause for name, (cause, _) in own.items()}
    for cause, path in own.values():
        if unknown := set(cause.explains) - causes.keys():
            raise PostmortemError(f"{path}: explains: there is no cause {min(unknown)!r}")
    return Knowledge(causes.values())


@cache
def bundled_causes() -> dict[str, Cause]:
    paths = _files_in(BUNDLED)

    def build() -> bytes:
        return pickle.dumps({(cause := _read_cause(path, TESTED)).id: cause for path in paths})

    contents = (part for path in paths for part in (path.parent.name.encode(), path.read_bytes()))
    sources = [VERSION.encode(), Path(__file__).with_name("cause.py").read_bytes(), *contents]
    causes: dict[str, Cause] = pickle.loads(remembered("causes", sources, build))
    return causes


@cache
def shared_steps() -> dict[str, list[Step]]:
    """The lists that causes include, by name."""
    contents = {path.stem: path.read_bytes() for path in sorted((BUNDLED / "shared").glob("*.yaml"))}

    def build() -> bytes:
        return json.dumps({name: _parse_yaml(content) for name, content in contents.items()}).encode()

    lists = json.loads(remembered("steps", contents.values(), build))
    return {name: [Step.model_construct(**step) for step in steps] for name, steps in lists.items()}


def _parse_yaml(content: bytes) -> object:
    import yaml

    return yaml.load(content, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def _files_in(folder: Path) -> list[Path]:
    """A folder holds causes, directly or under their categories, or is one."""
    patterns = ["cause.yaml", "*/cause.yaml", *(f"{category}/*/cause.yaml" for category in get_args(Category))]
    if paths := sorted((path for pattern in patterns for path in folder.glob(pattern)), key=str):
        return paths
    raise PostmortemError(f"{folder}: no causes here; each needs a folder of its own with a cause.yaml")


def _read_cause(path: Path, context: str | None = None) -> Cause:
    import yaml

    try:
        content = _parse_yaml(path.read_bytes())
        if not isinstance(content, dict):
            raise PostmortemError(f"{path}: must be a mapping of fields")
        return Cause.model_validate({"id": path.absolute().parent.name} | content, context=context)
    except (OSError, yaml.YAMLError) as error:
        raise PostmortemError(f"{path}: {' '.join(str(error).split())}") from error
    except ValidationError as error:
        first = error.errors()[0]
        parts = [".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")]
        raise PostmortemError(f"{path}: {': '.join(filter(None, parts))}") from error
