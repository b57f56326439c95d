title: A node cannot reach the address that its peer advertised
category: network
scope: outside
action: fix
match:
  - text: No route to host
    pattern: &dialling "[Cc]onnect to \\S+<\\d+>|socket\\w+Connect|NCCL WARN|gloo/transport"
    unless: &harmless NCCL INFO|retrying|willRetry=1|ibv_|Read error
  - text: Network is unreachable
    pattern: *dialling
    unless: *harmless
  - text: Connection timed out
    pattern: "[Cc]onnect to \\S+<\\d+>|socket\\w+Connect|Call to connect|gloo/transport.* connect \\["
    unless: *harmless
  - text: "Connect: exceeded timeouts"
  - text: No interface found in the same subnet
values:
  - ([Cc]onnect to |connect \[|remote=\[)(?P<address>[\w.:%-]+)[<\]]
explains: [nccl-system-error, nccl-internal-error, nccl-connect-refused, gloo-mesh-failed]
summary: "ranks could not reach a peer[[ at {address}]]: the wrong interface was chosen, or a firewall is in the way"
why: >
  After the rendezvous, each rank advertises an address of its own and the others dial it on a random port. The first
  interface that is up may be a container bridge or a management port that leads nowhere.
steps:
  - "See which interface has {address} on the peer: `ip -br addr`."
  - On every node, set `NCCL_SOCKET_IFNAME` and `GLOO_SOCKET_IFNAME` to the interface that joins the nodes.
  - Allow all TCP ports between the nodes, not only the master's. Run containers with `--network=host`.
checks: [collective-replay, network-interface]
references:
  - https://docs.nvidia.com/deeplearning/nccl/user-guide/docs/troubleshooting/networking_troubleshooting.html
example: {origin: synthetic, cites: "No route to host", lookalike: finished}
