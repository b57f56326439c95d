origin: synthetic
why: Only an epoch was complete.
verdict:
  cause: no-failure-shown
  culprit_ranks: []
