title: A GPU kernel died with an unspecified launch failure
category: cuda-kernel
precision: general
confidence: medium
action: investigate
match:
  - text: unspecified launch failure
  - text: cudaErrorLaunchFailure
  - text: CUDA_ERROR_LAUNCH_FAILED
  - text: hipErrorLaunchFailure
explains: [kernel-fault-xid, cuda-library-call-failed, cuda-library-out-of-memory, nccl-cuda-call-failed]
summary: "{who} lost a GPU kernel to an unspecified launch failure"
why: >
  A kernel was stopped while it ran. A bad pointer does that, as does a kernel that traps on purpose after waiting too
  long for a peer, and so does a GPU that is failing.
steps:
  - "Run `dmesg -T | grep -i xid`[[ on {hosts}]]. Xids 13, 31 and 43 point at the program, most others at the machine."
  - If it recurs at the same step on other GPUs, rerun with `CUDA_LAUNCH_BLOCKING=1` to find the kernel.
checks: [gpu-health]
references:
  - https://developer.download.nvidia.com/compute/DevZone/docs/html/C/doc/html/group__CUDART__TYPES_g3f51e3575c2178246db0a94a430e0038.html
example: {origin: synthetic, ranks: [1], cites: launch failure, lookalike: gpu-fell-off-the-bus}
