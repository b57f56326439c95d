"""What `snapshot` and `watch` leave behind, as the stages that read it must know it."""

OWN_LINE = "[postmortem] "
"""Stands before each line that `watch` prints into a job's output. Its report quotes errors, which are not new ones."""

POINTER = "The evidence is in "
"""Followed by a folder, in such a line."""

SET_ASIDE = "earlier.postmortem"
"""The folder for the evidence of stalls that are over. It is read only if it is named."""

GATHERED = ("snapshot-*.json", "trace_*", "ras-*.json", "ras-*.txt", "kernel-*.log")
"""The files that hold what no log of the job does."""
