title: A peer refused NCCL's connection
category: network
precision: vague
scope: outside
confidence: medium
action: investigate
match:
  - text: "> failed"
    pattern: &dialling "(?i)connect to (?P<address>[\\w.:%-]+)<\\d+> (failed|returned)"
    unless: NCCL INFO|retrying
  - text: "> returned"
    pattern: *dialling
    unless: NCCL INFO|retrying
  - text: "Connect: exceeded retries"
  - text: exceeded error retry count
    pattern: (?i)connect
  - text: after sleep for
    pattern: connect.* retrying \((\d+)/\1\)  # the last try
  - text: NCCL WARN Call to connect failed
explains: [lost-peer, nccl-system-error, nccl-internal-error]
summary: "NCCL could not connect to a peer[[ at {address}]]"
why: >
  Nothing accepted the connection. Either the address means another machine from here, as those of container bridges and
  link-local ones do, or a firewall rejects it, or that rank had already died.
steps:
  - Look for an earlier error on the peer[[, {address}]].
  - >-
    On every node, set `NCCL_SOCKET_IFNAME` to the interface that joins the nodes. `NCCL_DEBUG=INFO` shows the current
    choice after `Bootstrap`.
  - Allow all TCP ports between the nodes. Run containers with `--network=host`.
checks: [collective-replay]
references:
  - https://docs.nvidia.com/deeplearning/nccl/user-guide/docs/troubleshooting/networking_troubleshooting.html
  - https://github.com/NVIDIA/nccl/blob/master/src/misc/socket.cc
example: {origin: synthetic, cites: "Software caused connection abort", lookalike: gpu-out-of-memory}
