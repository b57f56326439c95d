origin: synthetic
why: A script that the job runs fails, and training goes on.
verdict:
  cause: straggling-rank
  culprit_ranks: [2]
