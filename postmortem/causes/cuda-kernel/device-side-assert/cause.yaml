title: An assertion failed inside a GPU kernel
category: cuda-kernel
precision: general
action: fix
match:
  - text:
      - device-side assert triggered
      - cudaErrorAssert
      - CUDA_ERROR_ASSERT
      - Device-side assertion `
      - HSA_STATUS_ERROR_EXCEPTION
    sample:
      - "cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorAssert: device-side assert triggered"
      - "cupy_backends.cuda.api.driver.CUDADriverError: CUDA_ERROR_ASSERT: device-side assert triggered"
      - "route.hip:31: route: Device-side assertion `expert < n_experts' failed."
      - "Callback: Queue 0x7f2c00200000 aborting with error : HSA_STATUS_ERROR_EXCEPTION: An HSAIL operation resulted in a hardware exception. code: 0x1016"
  - text: "], thread: ["
    pattern: block. \[[\d,]+\], thread. \[[\d,]+\] Assertion
    sample: "route.cu:31: route: block: [0,0,0], thread: [3,0,0] Assertion `expert < n_experts` failed."
values:
  - "[Aa]ssertion `(?P<check>.{1,120}?)[`'] failed"
explains: [kernel-fault-xid, cuda-launch-failure,
  cuda-library-call-failed, cuda-library-out-of-memory, nccl-cuda-call-failed]
summary: "{who} failed an assertion inside a GPU kernel[[: `{check}`]]"
why: >
  A kernel rejected its input, most often an index or a class label that is out of range. The error surfaces at a
  later call, so the traceback may point at innocent code.
steps:
  - Find the kernel's own line, which holds `Assertion` and `failed`, in the standard error before the traceback.
  - Rerun with `CUDA_LAUNCH_BLOCKING=1`, or run the same batch on the CPU, where the error names the bad value.
  - Compare the largest token id, position and label with the sizes of the embeddings and of the output layer.
references:
  - https://pytorch.org/docs/stable/notes/cuda.html
example: {origin: synthetic, ranks: [1], cites: device-side assert, lookalike: illegal-memory-access}
