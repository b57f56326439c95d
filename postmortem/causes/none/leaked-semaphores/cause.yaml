title: Python's resource tracker cleaned up after a process
category: none
role: noise
action: none
match:
  - text: to clean up at shutdown
    pattern: leaked
  - text: "UserWarning: resource_tracker:"
summary: "Python's resource tracker cleaned up after a process"
why: >
  The tracker outlives the job's processes and removes the semaphores and shared memory that they left. It speaks after
  any abrupt end, and after many clean ones.
steps:
  - "Ignore it. If the job died, the reason stands above it, or in `dmesg -T`."
references:
  - https://github.com/python/cpython/blob/main/Lib/multiprocessing/resource_tracker.py
example: {origin: synthetic, cites: "leaked semaphore", lookalike: uncaught-exception}
