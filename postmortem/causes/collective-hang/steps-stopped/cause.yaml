title: The steps stopped long ago, and nothing failed
category: collective-hang
confidence: medium
scope: outside
action: investigate
match:
  - finding: idle
summary: "the job seems to hang: it has logged no step for {silence}[[, since step {step}]][[, at a pace of {pace} a step]]"
why: >
  Some waits have no watchdog: Gloo's and NCCL's with a long timeout, a DataLoader, a lock, a dead file system. The job
  then sits idle until someone ends it.
steps:
  - when: [not snapshot]
    do: >-
      If it still runs, take its stacks: `postmortem snapshot --pid PID --output DIR` with the launcher's PID, or
      `--job ID` under SLURM.
  - include: evidence
  - "If it is gone, something killed it without a word: ask `sacct -j JOB` and the node's `dmesg -T`."
checks: [hosts]
references:
  - https://github.com/benfred/py-spy
example: {origin: synthetic, cites: step 5/500, lookalike: no-failure-shown}
