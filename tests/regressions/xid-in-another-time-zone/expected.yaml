origin: synthetic
why: The job stamps +05:30 and the kernel Z. The Xid falls into the second of the stall.
verdict:
  cause: gpu-fell-off-the-bus
  culprit_ranks: []
  culprit_hosts: [n2]
  action: drain
