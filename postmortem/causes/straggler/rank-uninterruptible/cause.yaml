title: A rank is stuck in the kernel, in uninterruptible sleep
category: straggler
action: retry
match:
  - finding: held_up
    where: {working: false, hold: uninterruptible}
    sample: |
      {"postmortem_snapshot": 1, "host": "gpu1", "taken": 1777885951, "processes": [
        {"pid": 4711, "rank": 0, "samples": [{"usage": [1777885951, "S"], "threads": [{"frames": [
          {"name": "all_reduce", "filename": "torch/distributed/distributed_c10d.py"},
          {"name": "<module>", "filename": "train.py", "line": 52}]}]}]},
        {"pid": 4712, "rank": 1, "samples": [{"usage": [1777885951, "D"], "threads": [{"frames": [
          {"name": "<module>", "filename": "train.py", "line": 44}]}]}]}]}
  - event: worker_uninterruptible
    sample: "E0504 09:12:31.600000 4700 torch/distributed/elastic/agent/server/local_elastic_agent.py:540] [default] Worker pid=4712 stuck in uninterruptible sleep (D-state) for 301.0s (>= 300.0s); marking worker group UNHEALTHY and disabling restarts."
summary: "process {pid}[[, which is {blamed},]] is stuck in uninterruptible sleep[[ at {site}]][[, while {waiting}]]"
why: >
  A process in state D waits inside the kernel, mostly for a network file system or for the GPU's driver. No signal
  reaches it, not even SIGKILL, and the other ranks wait for it in their next collective.
steps:
  - "Read `dmesg -T`[[ on {hosts}]] for a server that does not respond, a hung task or an Xid, and tell your admins."
  - >-
    Resubmit without that host[[: `sbatch --exclude={hosts} JOB_SCRIPT`]]. The process stays until the kernel lets go of
    it.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/elastic/agent/server/local_elastic_agent.py
example: {origin: synthetic, cites: pid=4712 stuck, lookalike: no-failure-shown}
