title: A collective timed out, and no rank stands out
category: collective-hang
confidence: medium
action: investigate
match:
  - finding: hang
summary: "{waiters} waited in {op} until it timed out[[, after the line {after}]], and no rank stands out"
why: >
  Either the logs lack the rank that never came, or every member did come. In that case the suspects are the network, a
  GPU that hung in an earlier kernel, and a mismatch that the watchdog cannot print, such as another dtype or root.
steps:
  - include: evidence
  - include: likely
  - when: [not all-entered]
    do: Analyse the logs of all ranks together, with each host's `dmesg -T` output.
  - "Resubmit once[[ from {checkpoint}]]. A hang at the same step again is the program's; one elsewhere is the cluster's."
checks: [collective-replay, hosts]
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp
example: {origin: synthetic, cites: SeqNum=808, lookalike: straggling-rank}
