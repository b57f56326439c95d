title: The host could not pin any more memory
category: host-memory
confidence: medium
action: fix
match:
  - text: "CUDA error: out of memory"
    exception: Error$
    frame: deepspeed/.*:pin_memory\Z
  - text: "CUDA error: invalid argument"
    exception: Error$
    frame: deepspeed/.*:pin_memory\Z
  - text: "CUDA error: OS call failed"
    exception: Error$
    frame: deepspeed/.*:pin_memory\Z
  - text: cudaHostAlloc
    pattern: (?i)out of memory|ErrorMemoryAllocation|OS call failed
  - text: cudaMallocHost
    pattern: (?i)out of memory|ErrorMemoryAllocation|OS call failed
  - text: cudaHostRegister
    pattern: (?i)out of memory|ErrorMemoryAllocation|OS call failed
  - text: CachingHostAllocator
    pattern: (?i)out of memory|ErrorMemoryAllocation|OS call failed
  - text: Failed to CUDA host alloc
summary: "{who} could not allocate pinned (page-locked) host memory"
why: >
  CUDA reports this as its own error, but what ran short is RAM that can be locked. Offloading pins gigabytes for every
  rank, and WSL allows far less than the machine has.
steps:
  - 'Set `"pin_memory": false` under `offload_optimizer` and `offload_param`, or wherever the program pins memory.'
  - Ask for more host memory, or offload less.
references:
  - https://github.com/deepspeedai/DeepSpeed/issues/2977
  - https://github.com/deepspeedai/DeepSpeed/issues/7150
example: {origin: synthetic, ranks: [1], cites: out of memory, lookalike: gpu-out-of-memory}
