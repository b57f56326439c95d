origin: synthetic
why: Rank 0 hosts the store, and exits first.
verdict:
  cause: finished
  culprit_ranks: []
