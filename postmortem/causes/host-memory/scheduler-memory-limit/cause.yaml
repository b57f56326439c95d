title: The scheduler killed the job for using more memory than it asked for
category: host-memory
scope: outside
action: fix
match:
  - text: Exceeded job memory limit
  - text: Exceeded step memory limit
  - text: exceeded memory limit
    pattern: being killed
  - text: exceeded virtual memory limit
    pattern: being killed
  - text: "PBS: job killed: "
    pattern: "killed: p?v?mem"
  - text: "TERM_MEMLIMIT: job killed"
  - text: Cgroup mem limit exceeded
  - text: has gone over cgroup memory limit
explains: [cancelled, killed-by-sigkill, exited-without-error, loader-worker-killed]
summary: the job used more host memory than it had asked for, and the scheduler killed it
why: >
  The scheduler adds up the memory of all the job's processes on a node, loader workers included. Without a request, a
  small default applies.
steps:
  - 'Ask for more: `--mem` in SLURM, `-l mem=` in PBS, or `-M` and `-R "rusage[mem=…]"` in LSF.'
  - "Lower the DataLoader's `num_workers`: where memory is polled, pages that workers share can count once for each."
references:
  - https://github.com/SchedMD/slurm/blob/master/src/interfaces/jobacct_gather.c
example: {origin: synthetic, cites: memory limit, lookalike: time-limit}
