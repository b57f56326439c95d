title: The job reached its time limit
category: scheduler
scope: outside
action: retry
match:
  - finding: stop
    where: {reason: TIME LIMIT}
  - text: "PBS: job killed: walltime"
  - text: "TERM_RUNLIMIT: job killed"
  - text: this job is timed-out
  - text: "Job not requeued because: timed-out"
  - text: Job was active longer than specified deadline
  - text: active on the node longer than the specified deadline
explains: [cancelled, killed-by-sigkill, exited-without-error]
summary: "the job reached its time limit[[ at step {step}]]"
why: >
  The scheduler sends SIGTERM at the limit and SIGKILL soon after. The errors that follow come from the teardown.
steps:
  - "Resume[[ from {checkpoint}]], or ask for more time with `sbatch --time=…`."
  - With submitit the limit is `timeout_min`, and on Kubernetes `activeDeadlineSeconds`.
  - "To save before the end, ask for a warning with `#SBATCH --signal=USR1@300` and write a checkpoint on that signal."
references:
  - https://github.com/SchedMD/slurm/blob/master/doc/man/man1/sbatch.1
  - https://github.com/facebookincubator/submitit/blob/main/submitit/core/job_environment.py
example: {origin: synthetic, cites: TIME LIMIT, lookalike: straggling-rank}
