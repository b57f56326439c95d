title: Ranks passed different sizes or types to one collective
category: collective-mismatch
action: fix
match:
  - finding: divergence
    where: {aspect: [size, dtype]}
explains: [gloo-size-mismatch]
summary: "the ranks diverged: {sides}"
why: >
  NCCL does not compare sizes or types: it hangs, or corrupts the data. Either the tensor's shape depends on each
  rank's data, or the ranks are in different calls of the same kind, such as a gradient bucket against a barrier, which
  shows as an all-reduce of one element.
steps:
  - If one side has a single element, that rank is in a barrier or a metric. Find why it left the training step early.
  - "Otherwise pad the tensor[[ at {site}]] to a common shape, or exchange the sizes first."
  - Check that every rank builds the same model and uses the same parameters in each step.
checks: [mismatched-collective]
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/csrc/distributed/c10d/ProcessGroupWrapper.cpp
example: {origin: synthetic, ranks: [2], cites: NumelIn=4096, lookalike: collective-timeout}
