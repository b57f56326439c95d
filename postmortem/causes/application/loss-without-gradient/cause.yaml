title: The loss is not connected to any trainable parameter
category: application
scope: job
confidence: medium
action: fix
match:
  - text: does not require grad and does not have a grad_fn
    sample: "RuntimeError: element 0 of tensors does not require grad and does not have a grad_fn"
summary: the loss[[ at {site}]] is not connected to any trainable parameter
why: >
  Everything before it is frozen, detached or computed under `no_grad`. Re-entrant activation checkpointing also cuts
  the graph when a segment's inputs need no gradient, as with adapters on frozen embeddings.
steps:
  - >-
    With adapters and checkpointing, pass `use_reentrant=False`, or call `model.enable_input_require_grads()` in
    Transformers.
  - >-
    Check that some parameter has `requires_grad`, and that the loss does not pass through `.item()`, `.detach()` or
    `torch.tensor(x)`.
  - For a batch with nothing to learn from, return `output.sum() * 0` instead of a constant.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/utils/checkpoint.py
example: {origin: synthetic, cites: "grad_fn", lookalike: finished}
