origin: synthetic
why: PyTorch 2.0's blocking wait prints a shape in place of sizes.
verdict:
  cause: mismatched-tensors
  culprit_ranks: [1]
