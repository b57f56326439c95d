origin: synthetic
why: Two nodes share the file, and only the first one's launcher got to its summary. Nothing places rank 3.
verdict:
  cause: gpu-uncorrectable-ecc
  culprit_ranks: [3]
  culprit_hosts: []
  action: investigate
hosts:
  n1: [0]
never: [--exclude]
