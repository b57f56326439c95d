origin: synthetic
why: Ranks 0 and 1 catch the error and exit. Only rank 2 got to the end.
verdict:
  cause: rank-finished-early
  culprit_ranks: [2]
