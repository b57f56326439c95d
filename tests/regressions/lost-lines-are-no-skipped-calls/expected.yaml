origin: synthetic
why: The launcher ended rank 2 after its first line. It may have waited in both groups that seem to lack it.
verdict:
  cause: collective-timeout
  culprit_ranks: []
