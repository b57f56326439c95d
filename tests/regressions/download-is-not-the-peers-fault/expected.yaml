origin: synthetic
why: The addresses in the other ranks' errors are those of victims.
verdict:
  category: network
  culprit_ranks: [3]
  culprit_hosts: []
