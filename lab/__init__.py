"""Run PyTorch's own ProcessGroupNCCL without a GPU, plant faults in it, and keep the logs. See docs/lab.md."""


class LabError(Exception):
    """A lab could not be built, or a job did not do what its scenario says."""
