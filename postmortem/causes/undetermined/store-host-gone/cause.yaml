title: The process that hosts the job's store has ended
category: undetermined
role: consequence
precision: general
scope: outside
confidence: medium
explains: [lost-peer]
action: investigate
match:
  - event: store_gone
  - text: failed to send a keep-alive heartbeat
    unless: &after-an-exception '^[\w.()]*(Error|Exception|Interrupt)\b'
  - text: has failed to shutdown the rendezvous
    unless: *after-an-exception
  - text: Error waiting on exit barrier
    unless: *after-an-exception
  - text: recvValue failed on
    pattern: (?i)got 0 bytes|reset by peer
    unless: *after-an-exception
  - text: sendBytes failed on
    unless: *after-an-exception
  - text: failed to recv, got 0 bytes
  - text: Failed to send, sent 0 bytes
  - exception: Error$
    frame: 'elastic/agent/server/api\.py:_exit_barrier$'
  - exception: RendezvousConnectionError$
    frame: 'dynamic_rendezvous\.py:(num_nodes_waiting|_keep_alive|_close|shutdown)$'
values:
  - 'remote=\[(?:::ffff:)?(?P<master>[\w.-]+)\]'
summary: "the host of the job's store[[, {master},]] stopped answering, and these logs do not show why"
why: >
  The store lives in rank 0 or in the first node's launcher. Once that process ends, for whatever reason, every other
  node reports failed heartbeats and broken store connections.
steps:
  - "Analyse the first node's logs[[ ({master})]] together with these: it failed or finished first."
  - "If its log just stops, read its `dmesg -T`, and ask the scheduler whether the node failed."
  - "If it finished first, end the program with `dist.barrier()` and `dist.destroy_process_group()` on every rank."
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/elastic/rendezvous/dynamic_rendezvous.py
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/elastic/agent/server/api.py
example: {origin: synthetic, cites: "recvValue failed", lookalike: uncaught-exception}
