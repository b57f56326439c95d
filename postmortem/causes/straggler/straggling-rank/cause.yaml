title: A rank never reached a collective that the others entered
category: straggler
action: investigate
match:
  - finding: straggler
summary: "{who} {absence} {op}, in which {waiters} waited"
why: >
  A collective ends only when every member of its group has called it. The ranks that print a timeout are the ones
  that did call it. The one that they wait for is stuck or slow elsewhere, most often in data loading, in file I/O or
  in a branch that only it takes, and prints nothing because nothing failed there.
steps:
  - "Read the last lines of {who}: look for data loading, file access, or code that only some ranks run."
  - "If it happens again, take the stack before the timeout ends the job: `py-spy dump --pid PID`[[ on {hosts}]]."
  - "If one host is at fault each time, leave it out: `sbatch --exclude={hosts} …`."
  - A longer timeout helps only if the rank is slow. It does nothing for a rank that will never come.
checks: [straggler]
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp
example: {origin: synthetic, ranks: [2], cites: SeqNum=808, lookalike: collective-timeout}
