title: NCCL received a message of another size than it expected
category: collective-mismatch
scope: outside
confidence: medium
action: investigate
match:
  - text: "message truncated : receiving"
  - text: collective mismatch error
    pattern: local size
values:
  - receiving (?P<got>\d+) bytes instead of (?P<wanted>\d+)
explains: [nccl-system-error, nccl-internal-error, nccl-invalid-usage]
summary: "ranks disagreed about the size of an NCCL message[[: {got} bytes came instead of {wanted}]]"
why: >
  Either the ranks passed tensors of different sizes or called different collectives, or their NCCL settings differ so
  that they cut the same tensor differently.
steps:
  - Run with `TORCH_DISTRIBUTED_DEBUG=DETAIL`, which names the collective and the shapes that differ.
  - >-
    Make the NCCL version and every `NCCL_` variable the same on all nodes, above all `NCCL_PROTO`, `NCCL_ALGO` and
    `NCCL_BUFFSIZE`.
references:
  - https://github.com/NVIDIA/nccl/pull/605
example: {origin: synthetic, cites: "message truncated", lookalike: nccl-settings-differ}
