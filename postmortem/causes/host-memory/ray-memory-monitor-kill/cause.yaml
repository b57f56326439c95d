title: Ray killed a worker because the node was low on memory
category: host-memory
scope: outside
action: fix
match:
  - text: how to address the out of memory issue
  - text: killed due to the node running low on memory
    unless: will be retried
  - text: killed due to memory pressure (OOM)
  - exception: ^ray\..*OutOfMemoryError$
    unless: CUDA|HIP
  - text: RayOutOfMemoryError
    pattern: of the memory on node
values:
  - (?P<used>[\d.]+GB) / (?P<total>[\d.]+GB)
explains: [killed-by-sigkill, ray-worker-died]
summary: Ray's memory monitor killed a worker, because a node was running out of RAM[[ ({used} of {total})]]
why: >
  Ray kills workers when a node's memory passes a threshold, 95% by default, so that the kernel does not kill Ray
  itself. This is host memory, not the GPU's.
steps:
  - "Read `Top 10 memory users` in the message: the worker that was killed need not be the one that grew."
  - Offload less to the CPU, run fewer actors or loader workers on each node, or give the nodes more memory.
  - >-
    If use grows with each step, look for object references or batches that are kept. Raising
    `RAY_memory_usage_threshold` only delays the kill.
references:
  - https://docs.ray.io/en/latest/ray-core/scheduling/ray-oom-prevention.html
example: {origin: synthetic, cites: low on memory, lookalike: gpu-out-of-memory}
