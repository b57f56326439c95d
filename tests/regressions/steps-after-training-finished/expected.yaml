origin: synthetic
why: A first stage finished, and a second one stopped short.
verdict:
  cause: no-failure-shown
  culprit_ranks: []
