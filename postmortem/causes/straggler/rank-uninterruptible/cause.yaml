title: A rank is stuck in the kernel, in uninterruptible sleep
category: straggler
action: retry
match:
  - finding: held_up
    where: {working: false, hold: uninterruptible}
  - event: worker_uninterruptible
summary: "process {pid}[[, which is {blamed},]] is stuck in uninterruptible sleep[[ at {site}]][[, while {waiting}]]"
why: >
  A process in state D waits inside the kernel, mostly for a network file system or for the GPU's driver. No signal
  reaches it, not even SIGKILL, and the other ranks wait for it in their next collective.
steps:
  - "Read `dmesg -T`[[ on {hosts}]] for a server that does not respond, a hung task or an Xid, and tell your admins."
  - "Resubmit without that host[[: `sbatch --exclude={hosts} …`]]. The process stays until the kernel lets go of it."
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/elastic/agent/server/local_elastic_agent.py
example: {origin: synthetic, cites: pid=4712 stuck, lookalike: no-failure-shown}
