title: SLURM could not kill the processes of a step
category: scheduler
scope: outside
confidence: medium
action: investigate
match:
  - finding: stop
    where: {reason: JOB NOT ENDING WITH SIGNALS}
explains: [cancelled]
summary: SLURM tried to end the job, and some of its processes[[ on {hosts}]] survived even SIGKILL
why: >
  A process that is blocked in the kernel, on a network file system or in the GPU driver, cannot be killed. That
  happened during the teardown, but the same block may be why the job had to be ended.
steps:
  - "Ask why the job was ended: `sacct -j JOB --format=JobID,State%30,ExitCode`."
  - >-
    SLURM drains the node in the `STEPD TERMINATED ON` line. Ask the admins to look there for processes in state D, and
    for file system or `Xid` errors in `dmesg -T`.
  - Resume[[ from {checkpoint}]].
references:
  - https://github.com/SchedMD/slurm/blob/master/src/slurmd/slurmstepd/step_terminate_monitor.c
example: {origin: synthetic, cites: NOT ENDING, lookalike: time-limit}
