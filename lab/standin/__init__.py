"""The stand-in. Its Python files are copied into each lab, whose interpreter calls `compute_in_torch` as it starts."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType


class TorchLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        from . import kernels

        kernels.install()


class TorchFinder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target) if name == "torch" else None
        if spec and spec.origin:
            spec.loader = TorchLoader(name, spec.origin)
        return spec


def compute_in_torch() -> None:
    """Make kernels compute, if this process ever imports torch."""
    sys.meta_path.insert(0, TorchFinder())
