title: A cuBLAS, cuDNN or similar call failed without a clear reason
category: cuda-kernel
precision: vague
confidence: medium
action: investigate
match:
  - text: BLAS_STATUS_EXECUTION_FAILED
  - text: BLAS_STATUS_INTERNAL_ERROR
  - text: CUBLAS_STATUS_MAPPING_ERROR
  - text: CUBLAS_STATUS_INVALID_VALUE when calling
  - text: CUBLAS_STATUS_NOT_SUPPORTED when calling
    unless: Will attempt to recover
  - text: CUDNN_STATUS_EXECUTION_FAILED
    unless: Plan failed
  - text: CUDNN_STATUS_INTERNAL_ERROR
    unless: Plan failed
  - text: CUDNN_STATUS_MAPPING_ERROR
  - text: "cuFFT error: CUFFT_"
  - text: "cusolver error: CUSOLVER_STATUS_"
  - text: miopenStatusInternalError
  - text: miopenStatusUnknownError
values:
  - (?P<status>(CU|HIP)[A-Z]+_(STATUS_)?[A-Z_]+|miopenStatus\w+)
summary: "{who} had a GPU library call fail[[ with {status}]][[ at {site}]]"
why: >
  These libraries are often only the first to notice that an earlier kernel faulted, typically on an index out of
  range. They also fail when the GPU is nearly full, or when a copy of another version is loaded.
steps:
  - Rerun with `CUDA_LAUNCH_BLOCKING=1`, or run the batch on the CPU, to see whether an earlier operation fails.
  - Try a smaller batch.
  - Take other CUDA installations out of `LD_LIBRARY_PATH`, so that PyTorch loads its own libraries.
references:
  - https://github.com/inclusionAI/dInfer/issues/22
example: {origin: synthetic, ranks: [1], cites: CUBLAS_STATUS_EXECUTION_FAILED, lookalike: gpu-index-out-of-range}
