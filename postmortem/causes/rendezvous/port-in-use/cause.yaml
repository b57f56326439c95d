title: The rendezvous port is already in use
category: rendezvous
scope: outside
action: fix
match:
  # The store's own log lines prove nothing: an agent that finds the port taken may go on as a client.
  - text: Address already in use
    pattern: (RuntimeError|Dist\w*Error|what\(\)):.*(?i:address already in use)
    unless: "Errno \\d+|gloo/transport"
  - text: "name: EADDRINUSE"
    unless: \[c10d\]
  - text: Only one usage of each socket address
    pattern: (RuntimeError|Dist\w*Error|what\(\)):.*socket
  - text: "Error: The server socket has failed to listen"
    pattern: "(errno|system error): (98|48|10048)"
  - text: Address already in use
    frame: torch/distributed/(elastic|rendezvous)|torch/distributed/distributed_c10d\.py:init_process_group
  - text: Tried to launch distributed communication on port
values:
  - (port:? `?|\]:|\d\.\d+:)(?P<port>\d{2,5})\b
explains: [master-unreachable, ranks-missing-at-start]
summary: "the job could not open its rendezvous port[[ {port}]]: another process holds it"
why: >
  The master listens on one TCP port, 29500 unless told otherwise. Another job on that machine, a leftover of the last
  run, or a second launcher of this job got there first.
steps:
  - "See who holds it: `ss -ltnp 'sport = :{port}'` on the master's node."
  - >-
    Pick a port per job, with `--master_port` (torchrun, deepspeed) or `--main_process_port` (accelerate). On a single
    node, `torchrun --standalone` finds a free one.
  - >-
    Start one launcher per node (`--ntasks-per-node=1`), and do not spawn workers again from a script that torchrun
    started.
checks: [master-port]
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/rendezvous.py
example: {origin: synthetic, cites: "EADDRINUSE", lookalike: finished}
