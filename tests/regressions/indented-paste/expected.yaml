origin: synthetic
why: A forum indents what is pasted.
verdict:
  cause: mismatched-collective
  culprit_ranks: [1]
