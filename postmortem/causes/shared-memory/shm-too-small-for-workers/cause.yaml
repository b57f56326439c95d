title: /dev/shm is too small for the DataLoader's workers
category: shared-memory
scope: job
action: fix
match:
  - text: Unexpected bus error encountered in worker
  - text: "is killed by signal: Bus error"
  - text: workers are out of shared memory
  - text: unable to write to file </torch_
  - text: unable to resize file </torch_
  - text: unable to allocate shared memory(shm)
  - text: No space left on device
    pattern: /dev/shm|</torch_|/psm_
    unless: nccl-
  - text: No space left on device
    frame: multiprocessing/(synchronize|shared_memory|heap)\.py:\w+\s*\Z
explains: [bus-error, lost-peer]
summary: "/dev/shm ran out of space[[ on {hosts}]] while processes were passing data through it"
why: >
  Loader workers hand every batch over through `/dev/shm`, which must hold `num_workers` times `prefetch_factor` batches
  for each rank. A container gets only 64 MB unless it asks for more.
steps:
  - Watch `df -h /dev/shm` inside the job.
  - >-
    Give it more: `--shm-size=16g` or `--ipc=host` for Docker; on Kubernetes, an `emptyDir` with `medium: Memory`
    mounted at `/dev/shm`.
  - Otherwise lower `num_workers` or `prefetch_factor`. With `num_workers=0` the loader needs none.
  - If it fills slowly, something keeps batches alive. Store a `.clone()` of what you keep.
checks: [shared-memory]
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/utils/data/_utils/signal_handling.py
example: {origin: synthetic, cites: "Bus error", lookalike: uncaught-exception}
