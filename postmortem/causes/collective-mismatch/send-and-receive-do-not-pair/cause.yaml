title: All ranks wait to receive, or all wait to send
category: collective-mismatch
confidence: medium
action: fix
match:
  - finding: deadlock
    where: {direction: [send, recv]}
summary: "{members} are in a deadlock: all wait in {direction}[[ at {site}]], so none gets to the matching call"
why: >
  `send` and `recv` block until the peer makes the matching call. In a ring or an exchange where every rank starts with
  the same one, no rank ever reaches the other.
steps:
  - Post both transfers at once with `dist.batch_isend_irecv`, and then wait for them.
  - Or let even ranks send first and odd ranks receive first.
  - In a pipeline, check that all stages expect the same number of micro-batches.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/distributed_c10d.py
example: {origin: synthetic, cites: OpType=RECV, lookalike: collective-timeout}
