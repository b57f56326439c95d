title: A node did not answer, while the others did
category: straggler
confidence: medium
action: retry
match:
  - finding: silent_node
summary: "node {nodes} did not answer the snapshot, while the job's other nodes did"
why: >
  A node on which not even a new task starts has frozen, has lost its network, or hangs on a file system. Its ranks
  then keep all others waiting. It may also be that only its slurmd is down, or that postmortem is on a mount that hangs.
steps:
  - "Ask `scontrol show node {hosts}`, and tell your admins."
  - "Resubmit without it: `sbatch --exclude={hosts} JOB_SCRIPT`."
references:
  - https://github.com/SchedMD/slurm/blob/master/doc/html/troubleshoot.shtml
example: {origin: synthetic, cites: gpu02 did not answer, lookalike: no-failure-shown}
