origin: synthetic
why: Rank 2's own lines are missing, but it set off the dump signal, so it had timed out.
verdict:
  cause: collective-timeout
  culprit_ranks: []
