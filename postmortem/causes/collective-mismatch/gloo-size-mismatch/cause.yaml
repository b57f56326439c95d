title: Gloo received more bytes than it expected
category: collective-mismatch
scope: outside
action: fix
match:
  - text: op.preamble.length <= op.nbytes
values:
  - 'nbytes\. (?P<received>\d+) vs (?P<expected>\d+)'
summary: "ranks passed tensors of different sizes to one collective[[ ({received} bytes arrived for {expected})]]"
why: >
  Gloo aborts the rank whose buffer is too small for what its peer sent. That rank need not be the one that is wrong.
steps:
  - "Run again with `TORCH_DISTRIBUTED_DEBUG=DETAIL`, which names the ranks and their shapes."
  - Look for a tensor whose shape depends on each rank's data, and pad it to a common shape.
references:
  - https://github.com/pytorch/gloo/blob/main/gloo/transport/tcp/pair.cc
example: {origin: synthetic, cites: 4096 vs 1024, lookalike: lost-peer}
