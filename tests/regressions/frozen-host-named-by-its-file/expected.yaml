origin: synthetic
why: The frozen host prints no summary, but each file is named after its host.
verdict:
  cause: stalled-host
  culprit_ranks: [2, 3]
  culprit_hosts: [n2]
