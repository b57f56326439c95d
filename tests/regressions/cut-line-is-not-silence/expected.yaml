origin: synthetic
why: Rank 2's timeout is cut off, so it waited too.
verdict:
  cause: collective-timeout
  culprit_ranks: []
says: [may have waited]
