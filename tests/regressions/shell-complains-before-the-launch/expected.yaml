origin: synthetic
why: The batch script stumbles, and then starts a job that trains.
verdict:
  cause: straggling-rank
  culprit_ranks: [2]
