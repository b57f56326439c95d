origin: synthetic
why: The summary omits the worker that torchrun ended. Its pid shows that the host had a fourth rank.
verdict:
  cause: straggling-rank
  culprit_ranks: [3]
  culprit_hosts: [n1]
hosts:
  n1: [0, 1, 2, 3]
