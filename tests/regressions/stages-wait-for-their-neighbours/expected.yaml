origin: synthetic
why: Only rank 1 receives from rank 0. Ranks 2 and 3 wait for the stage before theirs.
verdict:
  culprit_ranks: [0]
says: ['for rank 0, directly or through one another']
