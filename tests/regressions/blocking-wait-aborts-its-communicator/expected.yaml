origin: synthetic
why: The system error comes from the rank's own abort, after its timeout.
verdict:
  cause: straggling-rank
  culprit_ranks: [2]
never: [lost a connection]
