title: A GPU ran out of memory
category: gpu-memory
action: fix
match:
  - text: CUDA out of memory
  - text: HIP out of memory
  - text: XPU out of memory
  - text: NPU out of memory
  - text: "CUDA error: out of memory"
  - text: "HIP error: out of memory"
  - text: "CUDA driver error: out of memory"
  - text: "Triton Error [CUDA]: out of memory"
  - text: "cuda runtime error (2) : out of memory"
  - text: cudaErrorMemoryAllocation
  - text: CUDA_ERROR_OUT_OF_MEMORY
    exception: "."
  - text: hipErrorOutOfMemory
  - text: would exceed allowed memory
    pattern: Allocation on device
  - text: cupy.cuda.memory.OutOfMemoryError
  - exception: ^torch\.(cuda\.)?OutOfMemoryError$
    unless: "out of resource: "
values:
  - Tried to allocate (?P<asked>[\d.]+ \w+)
  - (?P<free>[\d.]+ \w+) (is )?free
  - (?P<cached>[\d.]+ GiB) is reserved by PyTorch but unallocated
explains: [ray-task-out-of-gpu-memory, cuda-graph-capture-failed,
  cuda-library-call-failed, cuda-library-out-of-memory, nccl-cuda-call-failed]
summary: "{who} ran out of GPU memory[[, asking for {asked}]][[ with {free} free]]"
why: >
  Weights, gradients, optimizer state and activations together exceed the GPU. When only one rank fails, it drew a
  longer batch or does extra work, such as evaluating or gathering a checkpoint.
steps:
  - Lower the micro-batch size or the longest sequence, and make up for it with gradient accumulation.
  - Turn on activation checkpointing, or shard the optimizer and weights with FSDP or ZeRO.
  - "{cached} was reserved but unused. Try `PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True`."
  - >-
    Check with `nvidia-smi`[[ on {hosts}]] that no other process holds that GPU. Other ranks do, on GPU 0, if they load
    a checkpoint without `map_location` or never call `torch.cuda.set_device`.
checks: [gpu-memory, out-of-memory]
references:
  - https://github.com/pytorch/pytorch/blob/main/c10/cuda/CUDACachingAllocator.cpp
example: {origin: synthetic, ranks: [2], cites: CUDA out of memory, lookalike: finished}
