origin: synthetic
why: In PyTorch 2.3 the signal ends the idle rank first, with SIGABRT like a waiter.
verdict:
  cause: straggling-rank
  culprit_ranks: [0]
  confidence: high
