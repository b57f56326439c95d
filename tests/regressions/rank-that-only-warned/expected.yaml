origin: synthetic
why: Rank 2 printed nothing that has a meaning, but it printed.
verdict:
  cause: straggling-rank
  culprit_ranks: [2]
never: ['[Nn]o line']
