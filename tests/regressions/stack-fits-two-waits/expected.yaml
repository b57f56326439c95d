origin: synthetic
why: Rank 3 waits in two all-reduces, and nothing tells which of its stacks is that of the call that rank 2 missed.
verdict:
  culprit_ranks: [2]
  site: null
