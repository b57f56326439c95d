title: A Triton kernel needs more on-chip resources than the GPU has
category: cuda-kernel
scope: job
confidence: medium
action: fix
match:
  - text: "out of resource: "
    exception: "."
    pattern: Hardware limit
  - text: ".OutOfResources: out of resource"
    unless: (?i)autotuning|ignoring|choice
values:
  - "Required: (?P<needed>\\d+),? ?Hardware limit: (?P<limit>\\d+)"
summary: "a Triton kernel needs more on-chip resources than the GPU has[[: {needed}, against a limit of {limit}]]"
why: >
  The kernel's tiles were sized for a GPU with more shared memory per multiprocessor. That is neither the GPU's main
  memory nor `/dev/shm`, so a smaller batch does not help.
steps:
  - Lower the kernel's `num_stages` or block sizes; for FlexAttention, pass them in `kernel_options`.
  - Use a smaller head dimension, or 16-bit inputs in place of float32.
  - Update the library, which may have settings for this GPU by now, or choose its other backend.
references:
  - https://github.com/state-spaces/mamba/issues/387
  - https://github.com/triton-lang/triton/issues/384
example: {origin: synthetic, cites: out of resource, lookalike: uncaught-exception}
