"""Name the first cause, and the guilty rank, in the logs of a failed distributed PyTorch job.

The names below are the whole public interface. Every submodule is private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from postmortem.ingest.heap import without_collection

if TYPE_CHECKING:
    from postmortem.pipeline import analyze, analyze_text
    from postmortem.report.schema import Report
    from postmortem.util.errors import PostmortemError

__all__ = ["PostmortemError", "Report", "analyze", "analyze_text"]


def __getattr__(name: str) -> object:
    """They are imported on first use, so that `postmortem watch` starts its job without them."""
    if name == "__version__":
        return import_module("importlib.metadata").version("torch-postmortem")
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with without_collection(for_good=True):
        pipeline = import_module("postmortem.pipeline")
    globals().update({each: getattr(pipeline, each) for each in __all__})
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
