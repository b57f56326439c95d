origin: synthetic
why: A helper runs out of memory twice, and the job carries on until someone stops it.
verdict:
  cause: interrupted
  culprit_ranks: []
