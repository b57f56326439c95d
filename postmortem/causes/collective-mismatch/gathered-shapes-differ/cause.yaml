title: Accelerate found that the ranks pass different shapes to one call
category: collective-mismatch
scope: outside
action: fix
match:
  - text: Cannot apply desired operation due to shape mismatches
    sample: "accelerate.utils.operations.DistributedOperationException: Cannot apply desired operation due to shape mismatches. All shapes across devices must be valid."
summary: the ranks passed tensors of different shapes to one collective[[ at {site}]]
why: >
  In debug mode Accelerate compares the shapes before it gathers, reduces or broadcasts, since NCCL would hang on them.
  Every rank raises this, so the one that printed it need not be the one that differs.
steps:
  - "Compare the ranks under `Input shapes`, below the error."
  - >-
    If a length follows each rank's batch, pad it first with `accelerator.pad_across_processes(x, dim=DIM)`, or reduce
    the tensor to a number before gathering it.
  - For lists and strings, use `gather_object`.
references:
  - https://huggingface.co/docs/accelerate/basic_tutorials/troubleshooting
example: {origin: synthetic, cites: shape mismatches, lookalike: tensor-shapes-do-not-fit}
