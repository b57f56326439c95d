origin: synthetic
why: Both ranks of n2 lack a module, and no other rank does.
verdict:
  category: environment
  culprit_ranks: [2, 3]
  culprit_hosts: [n2]
says: [Only the processes of n2]
