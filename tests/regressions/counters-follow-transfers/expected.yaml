origin: synthetic
why: The default group has also done 500 sends. Ranks 1 and 3 have a call pending, and rank 2 has none.
verdict:
  cause: straggling-rank
  culprit_ranks: [2]
  confidence: high
