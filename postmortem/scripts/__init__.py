"""The scripts behind `postmortem check`. They are read as text and run elsewhere, so torch is never imported here.

A *probe* tests this machine for a fault. A *repro* rebuilds a failure in a few lines, and then fixes it.
"""

import ast
import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

HOSTS = "hosts"
"""The check that postmortem directs itself, with a script on every host."""
JOB_REPLAY = "job-replay"
"""The check whose script is written from the logs."""
_FOLDER = Path(__file__).parent
_KIT_IMPORT = re.compile(r"^from postmortem\.scripts\.(\w+) import (?:\([^)]*\)|.*)\n", re.MULTILINE)
_OPTION = re.compile(r'add_argument\(\s*"--([\w-]+)"')


@dataclass(frozen=True)
class Script:
    name: str
    kind: Literal["probe", "repro"]
    path: Path

    @cached_property
    def _module(self) -> ast.Module:
        return ast.parse(self.path.read_text())

    def _constant(self, name: str, default: Any) -> Any:
        assignments = (node for node in self._module.body if isinstance(node, ast.Assign))
        return next((ast.literal_eval(n.value) for n in assignments if ast.unparse(n.targets[0]) == name), default)

    @property
    def title(self) -> str:
        return (ast.get_docstring(self._module) or "").partition("\n")[0]

    @property
    def options(self) -> list[str]:
        """The names of its options. Each gets the log's value of the same name, if there is one."""
        return _OPTION.findall(self.path.read_text())

    @property
    def causes(self) -> tuple[str, ...]:
        """What a repro's broken version must be diagnosed as."""
        return tuple(self._constant("CAUSES", ()))

    @property
    def gpus(self) -> int:
        """How many GPUs it asks SLURM for."""
        return int(self._constant("GPUS", 0))

    @property
    def spans_hosts(self) -> bool:
        """Whether several hosts run it together, and not each for itself."""
        return bool(self._constant("SPANS_HOSTS", False))

    def standalone(self) -> str:
        """The script with the helpers that it imports written into it."""
        source = _inline(self.path.read_text(), set())
        # The job's Python may be too old for today's annotations.
        return re.sub(r'\A("""[^\n]*"""\n)', r"\1\nfrom __future__ import annotations\n", source)


def _inline(source: str, done: set[str]) -> str:
    def helper(found: re.Match[str]) -> str:
        if found[1] in done:
            return ""
        done.add(found[1])
        text = _inline((_FOLDER / f"{found[1]}.py").read_text(), done).partition('"""\n')[2].strip()
        return f"# ---- helpers: {found[1]} ----\n{text}\n# ---- end of {found[1]} ----\n"

    return _KIT_IMPORT.sub(helper, source)


@cache
def scripts() -> dict[str, Script]:
    kinds: tuple[Literal["probe", "repro"], ...] = ("probe", "repro")
    found = ((kind, path) for kind in kinds for path in sorted((_FOLDER / f"{kind}s").glob("[a-z]*.py")))
    return {(name := path.stem.replace("_", "-")): Script(name, kind, path) for kind, path in found}
