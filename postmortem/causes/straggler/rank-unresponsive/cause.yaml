title: A process does not answer NCCL's RAS
category: straggler
confidence: medium
action: investigate
match:
  - finding: unresponsive
summary: "the job has lost {processes}: NCCL's RAS gets no answer from there"
why: >
  Each process answers RAS from a thread that needs neither Python nor the GPU. One that does not answer has died, is
  stopped, or is cut off with its node. After a minute RAS calls it dead.
steps:
  - "See whether the process still exists on its node, and in which state: `ps -o pid,stat,wchan -p PID`."
  - Read that node's `dmesg -T` for an OOM kill or an Xid, and analyse it together with the job's logs.
references:
  - https://docs.nvidia.com/deeplearning/nccl/user-guide/docs/troubleshooting/ras.html
example: {origin: synthetic, ranks: [6], cites: "7203", lookalike: no-failure-shown}
