title: SLURM could not start the job or its tasks
category: scheduler
scope: outside
confidence: medium
action: fix
match:
  - text: Unable to create step for job
    unless: already completing|has expired
  - text: "srun: error: Unable to allocate resources"
  - text: "srun: error: Invalid "
  - text: "srun: unrecognized option"
  - text: "srun: fatal: "
  - text: Batch job submission failed
  - text: Task launch for
    pattern: failed on node
  - text: Application launch failed
  - text: Unable to confirm allocation for job
values:
  - '(?:for job \d+|resources|failed|on node [\w.-]+): (?P<detail>[^:]+)$'
  - 'srun: (?:error: (?=Invalid)|fatal: |(?=unrecognized))(?P<detail>.+)'
  - failed on node (?P<node>[\w.-]+)
explains: [cancelled, exited-without-error]
summary: "SLURM could not start the job or its tasks[[: {detail}]]"
why: >
  The program never ran. The request is malformed or asks for more than the allocation or the partition has, or else
  SLURM could not reach one of its daemons.
steps:
  - "Compare srun's nodes, tasks, CPUs, GPUs and memory with the allocation: `scontrol show job JOB`."
  - If you submitted from inside another job, unset the inherited `SLURM_*` variables first.
  - If the reason is a timeout, a credential or a connection, resubmit[[ with `--exclude={node}`]], and tell the admins.
references:
  - https://github.com/SchedMD/slurm/blob/master/src/srun/launch.c
  - https://github.com/SchedMD/slurm/blob/master/src/api/step_launch.c
example: {origin: synthetic, cites: Unable to create step, lookalike: uncaught-exception}
