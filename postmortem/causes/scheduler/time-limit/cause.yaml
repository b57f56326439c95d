title: The job reached its time limit
category: scheduler
scope: outside
action: retry
match:
  - finding: stop
    where: {reason: TIME LIMIT}
    sample:
      - "slurmstepd: error: *** JOB 42 ON gpu1 CANCELLED AT 2026-03-09T14:00:00 DUE TO TIME LIMIT ***"
      - "[2026-03-09T14:00:00.120] error: *** STEP 42.0+1 ON gpu2 CANCELLED AT 2026-03-09T14:00:00 DUE TO TIME LIMIT ***"
  - text:
      - "PBS: job killed: walltime"
      - "TERM_RUNLIMIT: job killed"
      - this job is timed-out
      - "Job not requeued because: timed-out"
      - Job was active longer than specified deadline
      - active on the node longer than the specified deadline
    sample:
      - "=>> PBS: job killed: walltime 7230 exceeded limit 7200"
      - "TERM_RUNLIMIT: job killed after reaching LSF run time limit."
      - "submitit WARNING (2026-03-09 14:00:00,120) - Caught signal SIGUSR2 on gpu1: this job is timed-out."
      - "submitit.core.utils.UncompletedJobError: Job not requeued because: timed-out and not checkpointable."
      - "  Warning  DeadlineExceeded  12s  job-controller  Job was active longer than specified deadline"
      - "Message:      Pod was active on the node longer than the specified deadline"
  - text: "Job exceeded its walltime limit"
    sample: "Job exceeded its walltime limit. Job was aborted"
explains: [cancelled, killed-by-sigkill, exited-without-error]
summary: "the job reached its time limit[[ at step {step}]]"
why: >
  The scheduler sends SIGTERM at the limit and SIGKILL soon after. The errors that follow come from the teardown.
steps:
  - "Resume[[ from {checkpoint}]], or ask for more time with `sbatch --time=HH:MM:SS JOB_SCRIPT`."
  - With submitit the limit is `timeout_min`, and on Kubernetes `activeDeadlineSeconds`.
  - "To save before the end, ask for a warning with `#SBATCH --signal=USR1@300` and write a checkpoint on that signal."
references:
  - https://github.com/SchedMD/slurm/blob/master/doc/man/man1/sbatch.1
  - https://github.com/facebookincubator/submitit/blob/main/submitit/core/job_environment.py
example: {origin: synthetic, cites: TIME LIMIT, lookalike: straggling-rank}
