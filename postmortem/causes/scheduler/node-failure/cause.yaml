title: SLURM lost one of the job's nodes
category: scheduler
scope: outside
action: retry
match:
  - finding: stop
    where: {reason: NODE FAILURE}
explains: [cancelled, killed-by-sigkill, exited-without-error, straggling-rank, stalled-host, collective-timeout]
summary: "SLURM ended the job because a node[[ ({hosts})]] stopped responding"
why: >
  The node crashed, or lost its network. The host in the `CANCELLED` line is only the one that reports it; srun's
  `Node failure on` names the one that failed.
steps:
  - "Resume[[ from {checkpoint}]]. SLURM has already taken the node out of service."
  - "If it is back and fails again, leave it out: `sbatch --exclude={hosts} JOB_SCRIPT`."
references:
  - https://github.com/SchedMD/slurm/blob/master/doc/man/man1/sbatch.1
example: {origin: synthetic, cites: Node failure on gpu7, lookalike: time-limit}
