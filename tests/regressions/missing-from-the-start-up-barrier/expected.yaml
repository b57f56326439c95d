origin: synthetic
why: Six of eight came. Five report, and rank 0 hosts the store.
verdict:
  cause: ranks-missing-at-start
  culprit_ranks: [4, 5]
