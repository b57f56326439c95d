"""The folder that `watch` puts on a job's PYTHONPATH. It holds nothing else that a job could import."""
