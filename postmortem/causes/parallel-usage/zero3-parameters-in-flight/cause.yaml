title: ZeRO-3's prefetching lost track of the model's order of execution
category: parallel-usage
scope: job
confidence: medium
action: fix
match:
  - text: still have inflight params
  - text: Cannot partition a param in flight
  - text: INFLIGHT
    pattern: "'status': 'INFLIGHT'"
    exception: AssertionError|RuntimeError
  - text: tracing error at step
  - text: Cannot free a ZeRO-3 parameter
  - text: active_sub_modules
    pattern: '''active_sub_modules'': \{\d'
    exception: AssertionError
    unless: "'NOT_AVAILABLE'"
summary: ZeRO-3 found parameters still being gathered or in use when it came to release them
why: >
  ZeRO-3 records the order in which modules run, and prefetches by it. Switching between generation and training, or a
  path that depends on the data, leaves fetched parameters that nothing used.
steps:
  - Set `stage3_prefetch_bucket_size` to 0 to see whether prefetching is the cause.
  - Name blocks with conditional parts, such as mixtures of experts, in `deepspeed.utils.set_z3_leaf_modules`.
  - Try a newer DeepSpeed, or ZeRO stage 2 if the weights fit on one GPU.
references:
  - https://github.com/deepspeedai/DeepSpeed/blob/master/deepspeed/runtime/zero/partitioned_param_coordinator.py
example: {origin: synthetic, cites: "inflight params", lookalike: uncaught-exception}
