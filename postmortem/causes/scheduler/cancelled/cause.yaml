title: Something outside told the job to stop
category: scheduler
precision: last-resort
scope: outside
confidence: medium
action: investigate
match:
  - finding: stop
  - finding: death
    where: {signal: [SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU]}
summary: "the job was stopped from outside[[ at step {step}]]; the logs do not say by whom"
why: >
  `scancel`, `kill`, a container's shutdown and an eviction all send the same signal. So does srun when another task
  has failed, in which case that task's log holds the cause.
steps:
  - "Ask who did it: `sacct -j JOB --format=State%30` shows `CANCELLED by UID`; on Kubernetes, `kubectl describe pod`."
  - If the job had other nodes, analyse their logs together with this one.
references:
  - https://github.com/SchedMD/slurm/blob/master/doc/man/man1/scancel.1
example: {origin: synthetic, cites: CANCELLED, lookalike: uncaught-exception}
