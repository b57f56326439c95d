title: An inner FSDP module ran before its root
category: parallel-usage
scope: job
action: fix
match:
  - text:
      - Non-root FSDP instance's
      - has already been lazily initialized
      - requires a single root module
    sample:
      - "AssertionError: Non-root FSDP instance's `_is_root` should not have been set yet or should have been set to `False`"
      - "RuntimeError: FSDP state has already been lazily initialized for layers.0"
      - "RuntimeError: FSDP requires a single root module but got (RMSNorm(), Linear())"
values:
  - lazily initialized for (?P<module>[\w.]*\w)
summary: an inner FSDP module[[, {module},]] was used before the root module, and took itself for the root
why: >
  FSDP takes the first sharded module that runs for the root. Calling a layer, `generate` or `state_dict` on the inner
  model first leaves the real root unable to start.
steps:
  - Run one forward pass through the outermost wrapped model before anything uses its parts.
  - >-
    Use the object that `FSDP(model)` or `accelerator.prepare` returned, and wrap only once. With FSDP2, call
    `fully_shard` on the whole model last.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/fsdp/_runtime_utils.py
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/fsdp/_fully_shard/_fsdp_state.py
example: {origin: synthetic, cites: "Non-root FSDP", lookalike: uncaught-exception}
