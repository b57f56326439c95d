title: An inner FSDP module ran before its root
category: parallel-usage
scope: job
action: fix
match:
  - text: Non-root FSDP instance's
  - text: has already been lazily initialized
  - text: requires a single root module
values:
  - lazily initialized for (?P<module>[\w.]*\w)
summary: an inner FSDP module[[, {module},]] was used before the root module, and took itself for the root
why: >
  FSDP takes the first sharded module that runs for the root. Calling a layer, `generate` or `state_dict` on the inner
  model first leaves the real root unable to start.
steps:
  - Run one forward pass through the outermost wrapped model before anything uses its parts.
  - >-
    Use the object that `FSDP(...)` or `accelerator.prepare` returned, and wrap only once. With FSDP2, call
    `fully_shard` on the whole model last.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/fsdp/_runtime_utils.py
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/fsdp/_fully_shard/_fsdp_state.py
example: {origin: synthetic, cites: "Non-root FSDP", lookalike: uncaught-exception}
