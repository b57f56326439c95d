origin: synthetic
why: Rank 3 waits first in an all-to-all. The stack of its later all-reduce is printed first, after other ranks' lines.
verdict:
  culprit_ranks: [2]
  site: fit.py:35 (forward)
