origin: synthetic
why: In containers each host's torchrun has the same pid. The second report is no restart.
verdict:
  cause: straggling-rank
  culprit_ranks: [1]
says: ['"earlier_attempts":\[\]']
