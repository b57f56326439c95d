title: DeepSpeed's ZeRO stage does not go with another option
category: parallel-usage
scope: job
action: fix
match:
  - text: no_sync context manager is incompatible
  - text: ZeRO-2 and ZeRO-3 are incompatible with pipeline
  - text: ZeRO-Offload with a client provided optimizer
  - text: You are using an untested ZeRO Optimizer
  - text: is not compatible with ZeRO
    exception: Error
  - text: requires an optimizer
    pattern: zero stage \d
  - text: fp16 modes cannot be simultaneously enabled
  - text: MoE not supported with Stage 3
  - text: ZeRO inference only makes sense with ZeRO Stage 3
  - text: instance with multiple models when using DeepSpeed
summary: "DeepSpeed refused a combination of options[[: {exception}]]"
why: >
  ZeRO takes over the optimizer's state, from stage 2 the gradients, and at stage 3 the weights. Features that need to
  own one of those cannot be combined with it.
steps:
  - "For `no_sync`, upgrade Accelerate and Transformers, or drop the context: DeepSpeed accumulates gradients itself."
  - >-
    For an optimizer, name one in the DeepSpeed file, or use `DeepSpeedCPUAdam` when offloading.
    `"zero_allow_untested_optimizer": true` admits others.
  - >-
    Otherwise turn off one of the two options in the message. Pipeline parallelism needs stage 0 or 1, and a model that
    only infers needs stage 0 or 3.
references:
  - https://github.com/deepspeedai/DeepSpeed/blob/master/deepspeed/runtime/engine.py
example: {origin: synthetic, cites: "no_sync context", lookalike: finished}
