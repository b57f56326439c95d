origin: synthetic
why: Every rank lived to time out, so the process that was killed was none of theirs.
verdict:
  cause: collective-timeout
  culprit_ranks: []
