title: A GPU library could not allocate its workspace
category: gpu-memory
precision: general
confidence: medium
action: fix
match:
  - text: BLAS_STATUS_ALLOC_FAILED
  - text: CUBLAS_STATUS_NOT_INITIALIZED
    unless: Will attempt to recover
  - text: CUDNN_STATUS_ALLOC_FAILED
  - text: CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED
  - text: "cuDNN error: CUDNN_STATUS_NOT_INITIALIZED"
  - text: Unable to find a valid cuDNN algorithm
  - text: CUFFT_ALLOC_FAILED
  - text: when calling `cusolverDnCreate
  - text: miopenStatusAllocFailed
  - text: HSA_STATUS_ERROR_OUT_OF_RESOURCES
  - text: Failed to CUDA calloc
  - text: Failed to CUDA malloc
  - text: NVML_SUCCESS == r INTERNAL ASSERT FAILED
    pattern: CUDACachingAllocator
explains: [nccl-cuda-call-failed, cuda-library-call-failed]
summary: "{who} could not get GPU memory for a library's workspace[[ at {site}]], most likely because the GPU is full"
why: >
  cuBLAS, cuDNN and NCCL allocate memory of their own on first use, and report a full GPU in their own words. They fail
  in the same way after an earlier kernel has faulted, or when their version does not fit the driver.
steps:
  - "Check with `nvidia-smi`[[ on {hosts}]] that no other process holds the GPU, and try a smaller batch."
  - If memory is plentiful, rerun with `CUDA_LAUNCH_BLOCKING=1`, and check token ids and labels against their tables.
  - Take other CUDA installations out of `LD_LIBRARY_PATH`, so that PyTorch loads its own libraries.
checks: [gpu-memory]
references:
  - https://github.com/QwenLM/Qwen3/issues/873
  - https://github.com/NVIDIA/nccl/blob/master/src/include/alloc.h
example: {origin: synthetic, ranks: [1], cites: CUBLAS_STATUS_ALLOC_FAILED, lookalike: gpu-index-out-of-range}
