origin: synthetic
why: Rank 2's node is gone ten minutes before the other times out.
verdict:
  cause: gpu-out-of-memory
  culprit_ranks: [2]
says: [reported dead.*time out]
