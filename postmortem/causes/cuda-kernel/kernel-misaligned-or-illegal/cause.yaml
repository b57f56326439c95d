title: A GPU kernel used a misaligned address or an illegal instruction
category: cuda-kernel
action: investigate
match:
  - text: misaligned address
    pattern: (?i)cuda|hip|triton
    unless: Xid|NVRM
  - text: an illegal instruction was encountered
  - text: cudaErrorMisalignedAddress
  - text: cudaErrorIllegalInstruction
  - text: CUDA_ERROR_MISALIGNED_ADDRESS
  - text: CUDA_ERROR_ILLEGAL_INSTRUCTION
  - text: HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION
  - text: "CUDA error: invalid program counter"
  - text: "CUDA error: hardware stack error"
  - text: operation not supported on global/shared address space
values:
  - (?P<fault>misaligned address|illegal instruction|invalid program counter|hardware stack error)
explains: [kernel-fault-xid, cuda-library-call-failed, cuda-library-out-of-memory, nccl-cuda-call-failed]
summary: "{who} ran a GPU kernel that faulted[[: {fault}]]"
why: >
  Fast kernels assume aligned buffers and one GPU architecture. A slice that starts at an odd offset, or a kernel
  built for another architecture, breaks that assumption; so does an unstable GPU.
steps:
  - Rerun with `CUDA_LAUNCH_BLOCKING=1`, so that the traceback shows the real call.
  - Pass that call fresh copies (`x.clone()`) in place of slices, and pad sizes to a multiple of 8.
  - Rebuild extensions for this GPU, and clear the caches of Triton and Inductor.
  - "If it strikes only one GPU[[ of {hosts}]], look for Xids in `dmesg -T`."
references:
  - https://nvidia.github.io/cuda-python/cuda-bindings/latest/module/generated/runtime_v2/cuda.bindings._v2.runtime.Error.html
example: {origin: synthetic, ranks: [1], cites: misaligned address, lookalike: native-crash}
