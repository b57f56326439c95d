title: The job's working folder does not exist on a node
category: storage
role: contributing
action: fix
match:
  - text: going to /tmp instead
    sample: "slurmstepd: error: couldn't chdir to `/home/ada/run': No such file or directory: going to /tmp instead"
values:
  - "chdir to `(?P<path>[^']+)'"
summary: "SLURM could not enter the working folder[[, {path},]] and started the tasks in /tmp, so relative paths may fail"
why: >
  The folder from which the job was submitted is not mounted on the node, or exists only inside a container. SLURM calls
  this an error, but goes on.
steps:
  - "Pass a folder that the nodes have: `sbatch --chdir=FOLDER JOB_SCRIPT`."
references:
  - https://github.com/SchedMD/slurm/blob/master/src/slurmd/slurmstepd/task.c
example: {origin: synthetic, cites: "couldn't chdir", lookalike: no-failure-shown}
