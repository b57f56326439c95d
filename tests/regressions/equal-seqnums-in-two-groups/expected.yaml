origin: synthetic
why: Each rank's two first lines stand before both counter lines. Only its peers' calls show which is which.
verdict:
  cause: straggling-rank
  culprit_ranks: [3]
says: ['joined ALLREDUCE #4 \(group 4\), in which rank 1 waited']
