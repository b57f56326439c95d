origin: synthetic
why: A missing SeqNum is not a different one.
verdict:
  cause: collective-timeout
  culprit_ranks: []
