origin: synthetic
why: A syslog was appended to the job's output. Ranks 2 and 3 may have run on n21, but no line says so.
verdict:
  cause: gpu-fell-off-the-bus
  confidence: medium
  culprit_ranks: []
hosts:
  n1: [0, 1]
