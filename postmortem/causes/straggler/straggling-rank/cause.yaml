title: A rank never reached a collective that the others entered
category: straggler
action: investigate
match:
  - finding: straggler
summary: "{who} {absence} {op}, in which {waiters} waited[[, after the line {after}]]"
why: >
  A collective ends only when every member of its group has called it. The ranks that print a timeout are the ones
  that did call it. The one that they wait for is stuck or slow elsewhere, most often in data loading, in file I/O or
  in a branch that only it takes, and prints nothing because nothing failed there.
steps:
  - include: held
  - include: evidence
  - when: [not on-gpu]
    do: "See what {who} did last: `{show}`."
  - include: likely
  - when: [not on-gpu, not has-stack]
    do: "If it happens again, have its stack taken: start the job with `postmortem watch --` in front."
  - when: [not one-host, not saving, not evaluating, not preparing-data, not generating, not skipping]
    do: "If one host is at fault each time, leave it out: `sbatch --exclude={hosts} JOB_SCRIPT`."
checks: [gpu-health, straggler]
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp
example: {origin: synthetic, ranks: [2], cites: SeqNum=808, lookalike: collective-timeout}
