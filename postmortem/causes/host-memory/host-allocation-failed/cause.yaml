title: The host refused an allocation of memory
category: host-memory
action: fix
match:
  - text: "DefaultCPUAllocator: can't allocate memory"
  - text: "DefaultCPUAllocator: not enough memory"
  - exception: (^|[.(])(_?Array|Arrow)?MemoryError\)?$
  - text: Unable to allocate
    pattern: for an array with shape
  - text: std::bad_alloc
    unless: (?i)cuda|rmm|thrust|out_of_memory|device
  - text: "[Errno 12]"
    pattern: ^[\w.]*(Error|Exception)\b
  - text: Cannot allocate memory
    pattern: ^[\w.]*(Error|Exception)\b.*(mmap|fork|os error 12|memory \(12\))
    unless: NCCL|ibv_|shared memory
  - text: "fork: Cannot allocate memory"
  - text: paging file is too small
  - text: memory allocation of
    pattern: of \d+ bytes failed
  - text: "OpenBLAS error: Memory allocation still failed"
  - text: Insufficient memory
    pattern: Failed to allocate \d+ bytes
values:
  - (?:allocate|mmap|allocation of) (?P<asked>[\d.]+ (bytes|[KMGTP]iB))
explains: [native-crash]
summary: "{who} ran out of host memory (RAM)[[, asking for {asked}]]"
why: >
  The system refused the request: RAM is used up, or a limit on address space or on mappings was reached. Every rank of
  a node holds its own copy of whatever it loads.
steps:
  - >-
    Check whether the size[[, {asked},]] is plausible[[ at {site}]]. A huge one comes from a wrong shape or an
    unintended broadcast.
  - >-
    Ask for more memory, lower the DataLoader's `num_workers`, and map or shard large files so that not every rank loads
    them whole.
  - If memory was free, check `ulimit -v` and `sysctl vm.overcommit_memory`; on Windows, enlarge the paging file.
  - "If a small `mmap` failed, `vm.max_map_count` was reached: clone the tensors that you keep from loader workers."
references:
  - https://github.com/deepspeedai/DeepSpeed/issues/3860
  - https://github.com/pytorch/pytorch/issues/92134
example: {origin: synthetic, ranks: [2], cites: DefaultCPUAllocator, lookalike: shared-library-not-found}
