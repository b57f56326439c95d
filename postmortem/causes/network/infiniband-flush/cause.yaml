title: InfiniBand requests were flushed after an earlier error
category: network
role: consequence
scope: outside
confidence: medium
action: investigate
match:
  - event: peer_error
    where: {status: 5}
  - text: Got completion with error 5,
  - text: IBV_WC_WR_FLUSH_ERR
    unless: '^[\w.()]*(Error|Exception|Interrupt)\b'
summary: >-
  an InfiniBand connection[[ to {peer}]] had already failed (status 5), and the first error is not in these logs
why: >
  Once a connection has failed, the adapter returns all its pending requests as flushed. The first error, at this end or
  at the other, tells whether the fabric failed or the peer died.
steps:
  - "Analyse the logs of all nodes[[, above all of {peer},]] for a completion with another status, or a rank that died."
  - "If it happens at the first collective, have PCIe ACS turned off and the server's firmware updated."
  - "Test the path between the two hosts with `ib_write_bw`."
references:
  - https://github.com/NVIDIA/nccl/issues/1353
  - https://github.com/open-mpi/ompi/issues/95
example: {origin: synthetic, cites: "with error 5", lookalike: uncaught-exception}
