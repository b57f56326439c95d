title: A rank's GPU never got to a collective that the rank had issued
category: straggler
action: investigate
match:
  - finding: straggler
    where: {doing: kernel}
summary: "{who} issued {op}, but its GPU never started it: an earlier kernel has not ended, and {waiters} waited"
why: >
  The host only queues work for the GPU. This rank queued the collective like the others, so its Python code is not what
  is stuck. A kernel ahead of it in the stream never ended: an endless loop or a deadlock in a custom or compiled kernel,
  or a GPU that hung.
steps:
  - "Read `dmesg -T`[[ on {hosts}]] for an Xid at the time of the last step, and analyse it together with these logs."
  - "Look at the kernels launched just before[[ {site}]], above all custom, Triton and attention kernels."
  - "Run again with `CUDA_LAUNCH_BLOCKING=1`: the rank then stops in that kernel's launch, where `py-spy dump` shows it."
  - If it follows one GPU, suspect that GPU. If it follows one batch, suspect the kernel.
checks: [gpu-health]
example: {origin: synthetic, ranks: [2], cites: "last started work: 807", lookalike: collective-timeout}
