title: The job used more host memory than it was given
category: host-memory
action: fix
match:
  - event: task_exit
    pattern: Out Of Memory$
    sample: "srun: error: gpu1: task 2: Out Of Memory"
  - event: cgroup_kill
    sample: "slurmstepd: error: Detected 1 oom_kill event in StepId=42.0. Some of the step tasks have been OOM Killed."
  - finding: memory_kill
    sample: "[8123.456789] Memory cgroup out of memory: Killed process 4711 (python) total-vm:9000000kB, anon-rss:8000000kB"
explains: [killed-by-sigkill, exited-without-error, cancelled, loader-worker-killed]
summary: "{who} ran out of host memory (RAM), and the kernel killed a process[[ ({name})]]"
why: >
  The OOM killer picks the largest process in the job's cgroup, or on the host, and that process prints nothing. The
  limit is shared, so the one that died need not be the one that grew.
steps:
  - >-
    Ask for more: `sbatch --mem=SIZE JOB_SCRIPT` (`--mem=0` is the whole node), or a higher memory limit for the
    container.
  - Lower the DataLoader's `num_workers` and `prefetch_factor`. Each worker of each rank holds its own batches.
  - "If it died while loading or saving a model, have one rank do that, or use sharded checkpoints."
  - If memory grows with each step, look for tensors or batches that are kept in a list.
references:
  - https://github.com/SchedMD/slurm/blob/master/doc/man/man5/cgroup.conf.5
example: {origin: synthetic, ranks: [2], cites: oom_kill, lookalike: killed-by-sigkill}
