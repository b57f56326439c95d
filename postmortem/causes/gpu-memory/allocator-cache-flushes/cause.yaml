title: GPU memory is so tight that the allocator keeps flushing its cache
category: gpu-memory
role: contributing
action: fix
match:
  - text: pytorch allocator cache flushes since last step
summary: "GPU memory is nearly full, and the allocator's cache flushes slow the steps: lower the micro-batch size"
why: >
  When an allocation fails, PyTorch frees its cached blocks and tries again, which stalls the GPU. A slightly larger
  batch may run out of memory.
steps:
  - "Lower the micro-batch size, or turn on activation checkpointing."
  - "If the flushes remain, call `get_accelerator().empty_cache()` at the same point on all ranks."
references:
  - https://github.com/deepspeedai/DeepSpeed/blob/master/deepspeed/runtime/zero/stage3.py
example: {origin: synthetic, cites: "cache flushes", lookalike: no-failure-shown}
