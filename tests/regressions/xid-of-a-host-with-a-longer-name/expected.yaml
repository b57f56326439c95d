origin: synthetic
why: n21 is not n2.
verdict:
  cause: collective-timeout
  culprit_ranks: []
  culprit_hosts: []
