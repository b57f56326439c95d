"""Name the first cause, and the guilty rank, in the logs of a failed distributed PyTorch job.

The names below are the whole public interface. Every submodule is private and may change.
"""

from postmortem.ingest.heap import without_collection

with without_collection(for_good=True):
    from postmortem.pipeline import analyze, analyze_text
    from postmortem.report.schema import Report
    from postmortem.util.errors import PostmortemError

__all__ = ["PostmortemError", "Report", "analyze", "analyze_text"]
