title: A parameter was used while it was still sharded
category: parallel-usage
scope: job
confidence: medium
action: fix
match:
  - text: "'weight' must be 2-D"
  - text: weight should have at least three dimensions
  - text: but its data is not allocated yet
    unless: FakeTensor
  - text: out of bounds for storage of size 0
  - text: mat2 must be a matrix, got 1-D tensor
  - text: size mismatch, got
    pattern: vec \(0\)|, ?\d+x\d+, ?0$
  - text: shape in current model is torch.Size([0])
  - text: with shape torch.Size([0]) from checkpoint
  - text: NOT_AVAILABLE
    pattern: "'status': 'NOT_AVAILABLE'"
    exception: AssertionError|RuntimeError
    unless: inflight params
explains: [state-dict-mismatch]
summary: a weight was flat or empty where it was used[[, at {site}]], as it is while FSDP or ZeRO-3 keeps it sharded
why: >
  FSDP and ZeRO-3 gather a module's weights only for that module's own call. Between calls they are flat or empty, which
  is what `generate`, a direct use of a layer, a copy of the model or a plain save or load then sees.
steps:
  - >-
    Call the wrapped model itself. For anything else, gather first on all ranks, with `FSDP.summon_full_params(model)`
    or `deepspeed.zero.GatheredParameters(params)`.
  - Hand teacher, reference and reward models to the framework too, or build them outside `deepspeed.zero.Init`.
  - Save and load through the framework's checkpoint functions. A plain `state_dict()` under ZeRO-3 holds empty tensors.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/fsdp/fully_sharded_data_parallel.py
  - https://github.com/deepspeedai/DeepSpeed/blob/master/deepspeed/runtime/zero/partition_parameters.py
example: {origin: synthetic, cites: "must be 2-D", lookalike: uncaught-exception}
