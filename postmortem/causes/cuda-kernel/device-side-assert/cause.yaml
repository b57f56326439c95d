title: An assertion failed inside a GPU kernel
category: cuda-kernel
precision: general
action: fix
match:
  - text: device-side assert triggered
  - text: cudaErrorAssert
  - text: CUDA_ERROR_ASSERT
  - text: "], thread: ["
    pattern: block. \[[\d,]+\], thread. \[[\d,]+\] Assertion
  - text: Device-side assertion `
  - text: HSA_STATUS_ERROR_EXCEPTION
values:
  - "[Aa]ssertion `(?P<check>.{1,120}?)[`'] failed"
explains: [kernel-fault-xid, cuda-launch-failure,
  cuda-library-call-failed, cuda-library-out-of-memory, nccl-cuda-call-failed]
summary: "{who} failed an assertion inside a GPU kernel[[: `{check}`]]"
why: >
  A kernel rejected its input, most often an index or a class label that is out of range. The error surfaces at a
  later call, so the traceback may point at innocent code.
steps:
  - Find the kernel's own line, ``Assertion `…` failed``, in the standard error before the traceback.
  - Rerun with `CUDA_LAUNCH_BLOCKING=1`, or run the same batch on the CPU, where the error names the bad value.
  - Compare the largest token id, position and label with the sizes of the embeddings and of the output layer.
references:
  - https://github.com/pytorch/pytorch/blob/main/aten/src/ATen/native/cuda/Loss.cu
example: {origin: synthetic, ranks: [1], cites: device-side assert, lookalike: illegal-memory-access}
