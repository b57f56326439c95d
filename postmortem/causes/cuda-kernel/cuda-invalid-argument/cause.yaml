title: CUDA rejected a call's arguments
category: cuda-kernel
precision: vague
confidence: low
action: investigate
match:
  - text: "CUDA error: invalid argument"
  - text: "HIP error: invalid argument"
  - text: "CUDA driver error: invalid argument"
  - text: "Triton Error [CUDA]: invalid argument"
summary: "{who} made a GPU call that the driver rejected as invalid[[ at {site}]]"
why: >
  Most often a kernel asked for more shared memory or a larger grid than this GPU allows. Pinning more host memory
  than the system permits gives the same error.
steps:
  - Rerun with `CUDA_LAUNCH_BLOCKING=1`, and print the shapes and devices of the failing call's tensors.
  - If the call is in an extension, check that it supports this GPU. If it pins memory, try without pinning.
references:
  - https://nvidia.github.io/cuda-python/cuda-bindings/latest/module/generated/runtime_v2/cuda.bindings._v2.runtime.Error.html
example: {origin: synthetic, ranks: [1], cites: invalid argument, lookalike: kernel-launch-too-large}
