title: The container went over its memory limit
category: host-memory
scope: outside
action: fix
match:
  - text: OOMKilled
    unless: (?i)OOMKilled\W*(false|0\b)|\b(if|may|might|check|avoid|prevent|not|no)\b
  - text: Container killed due to memory usage
explains: [cancelled, killed-by-sigkill, exited-without-error, loader-worker-killed]
summary: the container went over its memory limit and was killed (OOMKilled)
why: >
  The limit covers all ranks and loader workers in the container, and files in a memory-backed `/dev/shm`. `free` shows
  the host's memory, not this limit.
steps:
  - Raise `resources.limits.memory`, and the request with it.
  - >-
    Lower the DataLoader's `num_workers` and `prefetch_factor`. If it died while loading or saving a model, use sharded
    checkpoints.
  - Watch `kubectl top pod` for steady growth, which means a leak.
references:
  - https://docs.redhat.com/en/documentation/red_hat_openshift/4.21/optimize-nodes_cluster_resource_configure_oom
example: {origin: synthetic, cites: OOMKilled, lookalike: cancelled}
