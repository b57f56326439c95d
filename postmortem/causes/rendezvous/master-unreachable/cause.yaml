title: Workers could not connect to the master
category: rendezvous
precision: vague
scope: outside
action: fix
match:
  - text: The client socket has timed out after
  - text: The client socket has failed to connect to any network address
  - text: connect() timed out
    pattern: Original timeout was|(RuntimeError|TimeoutError):\sconnect\(\) timed out
  - text: TCP client failed to connect/validate to host
    unless: retrying
  - text: Ping failed, invalid value returned from server
  - exception: ^(RuntimeError|TimeoutError|ConnectionRefusedError)$|DistNetworkError$
    pattern: Connection (refused|timed out)|No route to host|Network is unreachable|Cannot assign requested address
    unless: gloo|NCCL
    frame: :(_create_c10d_store|_create_tcp_store|_(env|tcp)_rendezvous_handler)$|static_tcp_rendezvous\.py
values:
  - (connect to|address of) \((?P<master>[\w.:-]+), (?P<port>\d+)\)
explains: [rendezvous-store-lost]
summary: "Workers could not connect to the master[[ at {master}:{port}]], so the group never formed"
why: >
  Every process first connects to a store on the master. Either nothing listened there, because the master never started
  or had already died, or the address is wrong or blocked.
steps:
  - Read the first node's log. If it failed or started late, that is the cause.
  - "While the master waits, try it from another node: `nc -vz {master} {port}`."
  - >-
    Give every node the same `MASTER_ADDR` and port: the routable address of the node with `--node_rank 0`, never
    `localhost` when there are several nodes.
  - >-
    With `--rdzv_backend=c10d`, a node hosts the store only if it recognises the endpoint as itself. Use its exact
    `hostname`, or pass `--rdzv_conf is_host=1` there.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/elastic/rendezvous/c10d_rendezvous_backend.py
example: {origin: synthetic, cites: "client socket has timed out", lookalike: finished}
