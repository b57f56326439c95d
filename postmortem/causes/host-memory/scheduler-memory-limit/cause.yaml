title: The scheduler killed the job for using more memory than it asked for
category: host-memory
scope: outside
action: fix
match:
  - text:
      - Exceeded job memory limit
      - Exceeded step memory limit
      - "TERM_MEMLIMIT: job killed"
      - Cgroup mem limit exceeded
      - has gone over cgroup memory limit
    sample:
      - "slurmstepd: error: Exceeded job memory limit"
      - "slurmstepd: error: Exceeded step memory limit at some point."
      - "TERM_MEMLIMIT: job killed after reaching LSF memory usage limit."
      - "Cgroup mem limit exceeded: oom-kill:constraint=CONSTRAINT_MEMCG"
      - Job has gone over cgroup memory limit of 16384 megabytes.
  - text: [exceeded memory limit, exceeded virtual memory limit]
    pattern: being killed
    sample:
      - "slurmstepd: error: StepId=42.0 exceeded memory limit (17301504 > 16777216), being killed"
      - "slurmstepd: error: StepId=42.0 exceeded virtual memory limit (17301504 > 16777216), being killed"
  - text: "PBS: job killed: "
    pattern: "killed: p?v?mem"
    sample: "=>> PBS: job killed: mem 17301504kb exceeded limit 16777216kb"
explains: [cancelled, killed-by-sigkill, exited-without-error, loader-worker-killed]
summary: the job used more host memory than it had asked for, and the scheduler killed it
why: >
  The scheduler adds up the memory of all the job's processes on a node, loader workers included. Without a request, a
  small default applies.
steps:
  - 'Ask for more: `--mem` in SLURM, `-l mem=` in PBS, or `-M` and `-R "rusage[mem=SIZE]"` in LSF.'
  - "Lower the DataLoader's `num_workers`: where memory is polled, pages that workers share can count once for each."
references:
  - https://github.com/SchedMD/slurm/blob/master/src/interfaces/jobacct_gather.c
example: {origin: synthetic, cites: memory limit, lookalike: time-limit}
