title: A kernel on an AMD GPU touched memory that it does not own
category: cuda-kernel
action: investigate
match:
  - text: Memory access fault by GPU
  - text: HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION
  - text: HSA_STATUS_ERROR_MEMORY_FAULT
values:
  - GPU node-(?P<node>\d+)
explains: [native-crash, amd-gpu-hang, illegal-memory-access]
summary: "{who} ran a kernel that touched invalid memory on an AMD GPU[[ (HSA node {node})]]"
why: >
  This is ROCm's illegal memory access, and the runtime aborts the process for it. The usual reasons are an index out
  of range, a bug in a kernel, and kernels built for another GPU architecture.
steps:
  - Rerun with `AMD_SERIALIZE_KERNEL=3 PYTHONFAULTHANDLER=1`, so that the Python stack shows the call at fault.
  - Check labels and token ids against their tables, by running the failing batch on the CPU.
  - Unset `HSA_OVERRIDE_GFX_VERSION` if it is set, and use a PyTorch that was built for this GPU.
references:
  - https://github.com/ROCm/legacy-rocm-build/issues/4554
example: {origin: synthetic, cites: Memory access fault, lookalike: amd-gpu-hang}
