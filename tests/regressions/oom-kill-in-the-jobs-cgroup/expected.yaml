origin: synthetic
why: The victim's name is no trainer's, but its cgroup is this job's.
verdict:
  category: host-memory
