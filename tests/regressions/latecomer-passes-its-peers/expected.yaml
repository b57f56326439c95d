origin: synthetic
why: Rank 3 got through the calls in which its peers had timed out. It skipped none, though it waits in none of them.
verdict:
  cause: rank-came-too-late
  culprit_ranks: [3]
says: ['reached ALLREDUCE #361']
never: [left out, left the common path]
