title: A collective's buffers do not fit its input or its group
category: parallel-usage
scope: job
confidence: medium
action: fix
match:
  - text: invalid tensor size at index
  - text: invalid tensor type at index
  - text: invalid output tensor list
  - text: invalid input tensor list
  - text: must be equal to world_size times
  - text: must be the same size as output size times world
  - text: output tensor must have the same type as input
  - text: input and output tensors must have the same
    pattern: ProcessGroup|c10d
  - text: All tensor operands to scatter/gather must have
  - text: Tensor list input to scatter/gather must match
  - text: Split sizes doesn't match total dim 0
  - text: does not divide equally across group size
  - text: Number of tensor splits not equal to group size
  - text: Invalid function argument. Expected parameter
  - text: Invalid usage of tensors with different dtypes
  - text: must be specified on destination rank
  - text: must NOT be specified on non-
summary: a collective[[ at {site}]] was given tensors or lists that do not fit each other or the group
why: >
  Each rank checks its own arguments before it communicates. A gather needs one output per rank of the group, each with
  the input's type and the sender's shape, and split sizes must add up to the first dimension.
steps:
  - "Size the outputs from the group that you pass: `[torch.empty_like(x) for _ in range(dist.get_world_size(group))]`."
  - If shapes differ between ranks, gather the sizes first and pad. Use `all_gather_object` for what is not a tensor.
  - Pass `gather_list` only on the destination rank, and `scatter_list` only on the source.
  - If FSDP or ZeRO made the call, check that all parameters have one dtype.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/distributed_c10d.py
example: {origin: synthetic, cites: "world_size times", lookalike: uncaught-exception}
