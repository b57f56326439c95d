title: UCX found no transport between two ranks
category: network
precision: vague
scope: outside
confidence: medium
action: fix
match:
  - text: no active messages transport
  - text: Failed to resolve UCX endpoint
  - text: ucp_ep_create
    pattern: "failed: Destination is unreachable"
explains: [lost-peer, nccl-system-error]
summary: UCX could not connect the ranks
why: >
  MPI or an NCCL plugin uses UCX, and none of its allowed transports and devices reaches the peer. It may have picked a
  container bridge, or the RDMA devices are not visible.
steps:
  - Unset `UCX_TLS` and `UCX_NET_DEVICES`, or set the latter to a device that `ucx_info -d` lists on every node.
  - In a container, pass in `/dev/infiniband` and use the host's network.
references:
  - https://github.com/openucx/ucx/issues/9908
  - https://github.com/openucx/ucx/issues/4742
example: {origin: synthetic, cites: "no active messages transport", lookalike: finished}
