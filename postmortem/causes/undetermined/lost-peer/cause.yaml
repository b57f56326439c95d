title: Ranks lost their connections to a peer whose own end the logs do not show
category: undetermined
role: consequence
confidence: medium
action: investigate
match:
  - finding: lost_peer
  - text: Connection closed by peer
  - text: Connection reset by peer
  - text: Connection closed by remote peer
  - text: ncclRemoteError
  - text: remote process exited or there was a network error
  - text: NCCL communicator was aborted
  - text: NCCL communicator encountered error set by ProcessGroupNCCL
  - text: Broken pipe
  - text: Socket closed
    pattern: &gloo gloo[/\\]transport
  - text: Socket unexpectedly closed
    pattern: *gloo
  - text: forcibly closed by the remote host
  - text: lost communication with a remote daemon
    unless: '^[\w.()]*(Error|Exception|Interrupt)\b'
  - exception: ^(EOFError|BrokenPipeError|ConnectionResetError|ConnectionRefusedError)$
    frame: multiprocess(ing)?/(connection|managers|reduction|resource_sharer|queues)\.py:\w+\Z
summary: "the logs hold only victims: ranks lost their connections[[ to {peer}]], and nothing shows why"
why: >
  A connection closes when the process at its other end dies. That process, or its host, holds the cause, unless it
  was a victim too.
steps:
  - "Several hosts name {peer}. Read that machine's logs and its `dmesg -T`."
  - "Rank {ranks} alone reports no error, so it probably went first."
  - Analyse the logs of all nodes together. A process that the OOM killer ends prints nothing, so add `dmesg -T`.
references:
  - https://github.com/pytorch/gloo/blob/main/gloo/transport/tcp/pair.cc
example: {origin: synthetic, cites: Connection closed, lookalike: uncaught-exception}
